//! The path of one sole through a clip.

use super::body::{Body, Foot};
use super::geometry::{Vector, least_by, lowest};
use super::rig::{Motion, Point};

/// Seconds either side over which a velocity is taken: enough to calm motion capture's jitter.
const SMOOTHING: f64 = 1.0 / 80.0;

// For a foot with no mesh, in legs.
/// The most that its lowest joint stands above the floor.
const THICKEST_SOLE: f64 = 0.15;
/// How far below an ankle, and below a toe joint, the floor is when nothing else says.
const UNDER_ANKLE: f64 = 0.08;
const UNDER_TOE: f64 = 0.02;
/// How far the heel sticks out behind the ankle, as a share of the way from ankle to toe.
const HEEL: f64 = 0.35;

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
        made = sole_under_joints(body, foot, motion, up);
        &made
    } else {
        &foot.sole
    };
    let in_legs = 1.0 / body.leg;
    (0..motion.samples())
        .filter_map(|sample| {
            let places: Vec<Vector> = sole.iter().map(|point| motion.place(sample, point)).collect();
            let bottom = least_by(0..sole.len(), |&point| places[point].dot(up))?;
            Some(Sample {
                place: places[bottom] * in_legs,
                velocity: motion.velocity(sample, &sole[bottom], SMOOTHING) * in_legs,
                centre: Vector::mean(places.into_iter()) * in_legs,
            })
        })
        .collect()
}

/// Gives a bare skeleton a heel and a ball, under its joints where the foot lies flattest. The
/// joints alone are late: an ankle goes on sinking after its heel has landed.
fn sole_under_joints(body: &Body, foot: &Foot, motion: &Motion, up: Vector) -> Vec<Point> {
    let heights = |sample| {
        foot.joints
            .iter()
            .map(move |&joint| motion.origin(sample, joint).dot(up))
    };
    let flat = least_by(0..motion.samples(), |&sample| heights(sample).sum()).unwrap_or(0);
    let bottom = lowest(heights(flat));
    let usual = if foot.joints.len() > 1 {
        UNDER_TOE
    } else {
        UNDER_ANKLE
    };
    let near = |&floor: &f64| (0.0..THICKEST_SOLE * body.leg).contains(&(bottom - floor));
    let floor = body
        .floors
        .iter()
        .copied()
        .find(near)
        .unwrap_or(bottom - usual * body.leg);

    let ankle = motion.origin(flat, foot.bone);
    let toe = foot
        .joints
        .get(1)
        .map_or(ankle, |&toe| motion.origin(flat, toe));
    let under = |joint: usize, place: Vector| {
        let on_floor = place.across(up) + up * floor;
        Point::fixed(joint, motion.transform(flat, joint).to_local(on_floor))
    };
    let toes = foot.joints[1..]
        .iter()
        .map(|&joint| under(joint, motion.origin(flat, joint)));
    toes.chain([under(foot.bone, ankle + (ankle - toe) * HEEL)])
        .collect()
}
