//! The path of one sole through a clip.

use super::bare;
use super::body::{Body, Foot};
use super::geometry::{Vector, least_by};
use super::motion::Motion;

/// Seconds either side over which a velocity is taken: enough to calm motion capture's jitter.
const SMOOTHING: f64 = 1.0 / 80.0;

/// The lowest point of the sole at one moment, in legs.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub place: Vector,
    /// Of that one point, so that a rolling foot is as still as a flat one.
    pub velocity: Vector,
    /// The middle of the whole foot, which does not hop from heel to toe.
    pub centre: Vector,
}

pub fn trace(body: &Body, foot: &Foot, motion: &Motion, up: Vector) -> Vec<Sample> {
    let made;
    let sole = if foot.sole.is_empty() {
        made = bare::sole_in_motion(body, foot, motion, up);
        &made
    } else {
        &foot.sole
    };
    let in_legs = 1.0 / body.leg;
    (0..motion.samples())
        .filter_map(|sample| {
            let places: Vec<Vector> = sole
                .iter()
                .map(|point| motion.place(sample, point))
                .collect();
            let bottom = least_by(0..sole.len(), |&point| places[point].dot(up))?;
            Some(Sample {
                place: places[bottom] * in_legs,
                velocity: motion.velocity(sample, &sole[bottom], SMOOTHING) * in_legs,
                centre: Vector::mean(places.into_iter()) * in_legs,
            })
        })
        .collect()
}
