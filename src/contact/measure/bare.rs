//! Gives a skeleton with no mesh a heel and a ball, under its joints in a pose where the foot lies
//! flat. The joints alone are late: an ankle goes on sinking after its heel has landed.

use super::body::{Body, Foot};
use super::geometry::{Transform, Vector, highest, least_by, lowest};
use super::rig::{Motion, Point, Rig};

// In legs.
/// The most that a foot's lowest joint stands above the floor.
const THICKEST_SOLE: f64 = 0.15;
/// How far below an ankle, and below a toe joint, the floor is when nothing else says.
const UNDER_ANKLE: f64 = 0.08;
const UNDER_TOE: f64 = 0.02;
/// A rig stands at rest when its ankles are this level, and its hips this far over its feet.
const LEVEL: f64 = 0.01;
const STANDING: f64 = 0.85;

/// How far the heel sticks out behind the ankle, as a share of the way from ankle to toe.
const HEEL: f64 = 0.35;

/// Does nothing unless the rest pose stands: many clip files rest in the middle of a stride.
pub fn add_resting_soles(body: &mut Body, rig: &Rig) {
    let [x, y, z, _] = rig.rest[body.frames.first().copied().unwrap_or(0)].0;
    let axes = [x, y, z]
        .into_iter()
        .map(|axis| axis.unit() * axis.y.signum());
    let up = least_by(axes, |axis| -axis.y).unwrap_or(Vector::UP);
    let height = |node: usize| rig.rest[node].origin().dot(up) / body.leg;
    let ankles = || body.feet.iter().map(|foot| height(foot.bone));
    let bottom = lowest(
        body.feet
            .iter()
            .flat_map(|foot| &foot.joints)
            .map(|&joint| height(joint)),
    );
    if highest(ankles()) - lowest(ankles()) > LEVEL || height(body.hips) - bottom < STANDING {
        return;
    }
    for index in 0..body.feet.len() {
        if body.feet[index].sole.is_empty() {
            body.feet[index].sole = sole(body, &body.feet[index], up, |node| rig.rest[node]);
        }
    }
}

/// Takes the foot to be flat where its joints are lowest.
pub fn sole_in_motion(body: &Body, foot: &Foot, motion: &Motion, up: Vector) -> Vec<Point> {
    let heights = |&sample: &usize| -> f64 {
        foot.joints
            .iter()
            .map(|&joint| motion.origin(sample, joint).dot(up))
            .sum()
    };
    let flat = least_by(0..motion.samples(), heights).unwrap_or(0);
    sole(body, foot, up, |node| motion.transform(flat, node))
}

fn sole(body: &Body, foot: &Foot, up: Vector, flat: impl Fn(usize) -> Transform) -> Vec<Point> {
    let bottom = lowest(
        foot.joints
            .iter()
            .map(|&joint| flat(joint).origin().dot(up)),
    );
    let usual = if foot.joints.len() > 1 {
        UNDER_TOE
    } else {
        UNDER_ANKLE
    };
    let floor = (body.floors.iter().map(|place| place.dot(up)))
        .find(|floor| (0.0..THICKEST_SOLE * body.leg).contains(&(bottom - floor)))
        .unwrap_or(bottom - usual * body.leg);

    let ankle = flat(foot.bone).origin();
    let toe = foot.joints.get(1).map_or(ankle, |&toe| flat(toe).origin());
    let under = |joint: usize, place: Vector| {
        Point::fixed(joint, flat(joint).to_local(place.across(up) + up * floor))
    };
    let toes = foot.joints[1..]
        .iter()
        .map(|&joint| under(joint, flat(joint).origin()));
    toes.chain([under(foot.bone, ankle + (ankle - toe) * HEEL)])
        .collect()
}
