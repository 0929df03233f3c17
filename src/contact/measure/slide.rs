//! How fast the ground slides under a clip that walks on the spot. Under root motion it doesn't.

use super::geometry::{Vector, highest, least_by, lowest, quantile, weighted_median};
use super::limits::{DOWN, GRIP_SPEED, RISER};
use super::path::Sample;

/// The share of a foot's samples that lie under its floor, by noise or by sinking.
const SUNKEN: f64 = 0.05;
/// A sole at this height counts half as much as one on the floor. A low swing is higher.
const LOW: f64 = DOWN / 2.0;
/// With this share of the low soles going each way, either could be the stance.
const CONTESTED: f64 = 0.3;
/// Walking backwards is rarer than walking forwards or standing, by at least this factor.
const LIKELIER: f64 = 1.3;
/// Velocities agree when they differ by less than this share of the walking speed.
const STEADY: f64 = 0.25;
/// The least share of its time that a climbing foot spends on a tread.
const RESTING: f64 = 0.3;
/// Stairs must suit this many times more samples than a floor does.
const BETTER: f64 = 1.5;
/// The sine of 55°. Feet that move more steeply than any stairs are treading water.
const STEEPEST: f64 = 0.82;
/// Velocities that are compared with each other, which bounds the work on a long clip.
const COMPARED: usize = 400;

/// The velocity of the soles while they bear weight. `floor` is the rig's own, if they reach it,
/// `drift` the hips' mean velocity, and `interval` the seconds between samples.
pub fn find(
    paths: &[Vec<Sample>],
    up: Vector,
    floor: Option<f64>,
    forwards: Vector,
    drift: Vector,
    interval: f64,
) -> Vector {
    let flat = on_floor(paths, up, floor, forwards, drift);

    // On stairs, height says nothing of which soles bear weight. But those all move alike.
    let all = paths.iter().flat_map(|path| path.iter().enumerate());
    let samples: Vec<_> = all.clone().step_by(all.count() / COMPARED + 1).collect();
    let near = |slide: Vector| {
        let samples = samples.iter();
        // A swing may be as steady as a stance, but it rises and falls.
        samples.filter(move |(_, Sample { velocity, .. })| {
            agrees(*velocity, slide, drift) && (*velocity - slide).dot(up).abs() < GRIP_SPEED
        })
    };
    let share = |slide: Vector| near(slide).count() as f64 / samples.len() as f64;
    let velocities = samples.iter().map(|(_, sample)| sample.velocity);
    let commonest = least_by(velocities, |&slide| -share(slide)).unwrap_or(flat);
    let stairs = Vector::mean(near(commonest).map(|(_, sample)| sample.velocity));

    let level =
        |&(at, sample): &(usize, &Sample)| (sample.place - stairs * (at as f64 * interval)).dot(up);
    let climbs = highest(near(stairs).map(level)) - lowest(near(stairs).map(level)) > RISER;
    let climbable = stairs.length() < GRIP_SPEED || stairs.unit().dot(up).abs() < STEEPEST;
    if climbs && climbable && share(stairs) > RESTING.max(BETTER * share(flat)) {
        stairs
    } else {
        flat
    }
}

fn agrees(velocity: Vector, slide: Vector, drift: Vector) -> bool {
    (velocity - slide).length() < GRIP_SPEED.max(STEADY * (drift - slide).length())
}

/// The velocity of the soles while they are low.
fn on_floor(
    paths: &[Vec<Sample>],
    up: Vector,
    floor: Option<f64>,
    forwards: Vector,
    drift: Vector,
) -> Vector {
    let mut votes: Vec<(Vector, f64)> = Vec::new();
    for path in paths {
        let height = |index: usize| path[index].place.dot(up);
        let bottom = quantile((0..path.len()).map(height), SUNKEN).unwrap_or(0.0);
        let bottom = bottom.max(floor.unwrap_or(bottom));
        for (index, sample) in path.iter().enumerate() {
            let above = (height(index) - bottom).max(0.0) / LOW;
            votes.push((sample.velocity.across(up), 1.0 / (1.0 + above.powi(4))));
        }
    }

    let middle = |votes: &[(Vector, f64)]| {
        let part = |of: fn(Vector) -> f64| {
            weighted_median(votes.iter().map(|&(v, weight)| (of(v), weight)))
        };
        Vector::new(part(|v| v.x), part(|v| v.y), part(|v| v.z))
    };
    // A swing may be as low as the stance. Of the two ways, the stance is the steadier.
    let going = |way: f64| {
        let goes = |vote: &&(Vector, f64)| way * (vote.0 - drift).dot(forwards) > GRIP_SPEED;
        Vec::from_iter(votes.iter().filter(goes).copied())
    };
    let weight = |votes: &[(Vector, f64)]| votes.iter().map(|vote| vote.1).sum::<f64>();
    let ways = [going(1.0), going(-1.0)];
    if ways
        .iter()
        .any(|way| weight(way) < CONTESTED * weight(&votes))
    {
        return middle(&votes);
    }
    let [fore, back] = ways.map(|votes| middle(&votes));
    let support = |&(slide, odds): &(Vector, f64)| {
        let agreeing = votes
            .iter()
            .filter(|vote| agrees(vote.0, slide, drift.across(up)));
        odds * agreeing.map(|vote| vote.1).sum::<f64>()
    };
    let slides = [(middle(&votes), LIKELIER), (back, LIKELIER), (fore, 1.0)];
    least_by(slides.into_iter(), |slide| -support(slide)).map_or(back, |slide| slide.0)
}
