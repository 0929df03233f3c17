//! How fast the ground slides under a clip that walks on the spot. Under root motion it doesn't.

use super::geometry::{Vector, median, quantile, weighted_median};
use super::ground::{DOWN, GRIP_SPEED};
use super::path::Sample;

/// The velocity of the soles while they are low. `floor` is the rig's own, if they reach it, and
/// `drift` the hips' mean velocity.
pub fn on_floor(
    paths: &[Vec<Sample>],
    up: Vector,
    floor: Option<f64>,
    forwards: Vector,
    drift: Vector,
) -> Vector {
    let mut votes: Vec<(Vector, f64)> = Vec::new();
    for path in paths {
        let height = |index: usize| path[index].place.dot(up);
        let bottom = quantile((0..path.len()).map(height), 0.05).unwrap_or(0.0);
        let bottom = bottom.max(floor.unwrap_or(bottom));
        for (index, sample) in path.iter().enumerate() {
            let above = (height(index) - bottom).max(0.0) / DOWN;
            votes.push((sample.velocity.across(up), 1.0 / (1.0 + above.powi(4))));
        }
    }

    // Stiff legs swing as low forwards as backwards. Most walking is forwards, so backwards wins.
    let ahead = |velocity: Vector| (velocity - drift).dot(forwards);
    let share = |keeps: &dyn Fn(f64) -> bool| -> f64 {
        votes
            .iter()
            .filter(|vote| keeps(ahead(vote.0)))
            .map(|vote| vote.1)
            .sum()
    };
    let third = share(&|_| true) / 3.0;
    let (fore, back) = (
        share(&|speed| speed > GRIP_SPEED),
        share(&|speed| speed < -GRIP_SPEED),
    );
    if back > third && fore > third && fore < 1.2 * back {
        votes.retain(|vote| ahead(vote.0) < 0.0);
    }
    let part =
        |of: fn(Vector) -> f64| weighted_median(votes.iter().map(|vote| (of(vote.0), vote.1)));
    Vector::new(part(|v| v.x), part(|v| v.y), part(|v| v.z))
}

/// The velocity of the soles for most of the clip, however high they are.
pub fn usual(paths: &[Vec<Sample>]) -> Vector {
    let part =
        |of: fn(Vector) -> f64| median(paths.iter().flatten().map(|sample| of(sample.velocity)));
    Vector::new(part(|v| v.x), part(|v| v.y), part(|v| v.z))
}
