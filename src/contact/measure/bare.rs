//! Gives a skeleton with no mesh a heel and a ball, under its joints in a pose where the foot lies
//! flat. The joints alone are late: an ankle goes on sinking after its heel has landed.

use super::body::{Body, Foot};
use super::geometry::{Transform, Vector, highest, least_by, lowest, quantile};
use super::motion::Motion;
use super::rig::{Point, Rig};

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

/// Seconds either side over which a foot's turning is measured: longer than a marker's jitter.
const TURNING: f64 = 0.04;
/// The share of a clip for which even a running foot lies flat.
const FLAT: f64 = 0.08;

/// Does nothing unless the rest pose stands on the floor. Many clip files rest in the middle of a
/// stride, and motion capture with its legs splayed round the origin.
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
    let grounded = (-LEVEL..THICKEST_SOLE).contains(&(bottom - height(0)));
    let level = highest(ankles()) - lowest(ankles()) < LEVEL;
    if !grounded || !level || height(body.hips) - bottom < STANDING {
        return;
    }
    for index in 0..body.feet.len() {
        if body.feet[index].sole.is_empty() {
            body.feet[index].sole = sole(body, &body.feet[index], up, |node| rig.rest[node]);
        }
    }
}

/// Takes the foot to be flat where it is low and has stopped turning.
pub fn sole_in_motion(body: &Body, foot: &Foot, motion: &Motion, up: Vector) -> Vec<Point> {
    let (last, reach) = (motion.samples() - 1, motion.span(TURNING));
    let tilt = |sample: usize| {
        let foot = motion.transform(sample, foot.bone);
        foot.to_local(foot.origin() + up).unit()
    };
    // A radian of turning counts as a leg of height.
    let unrest = |sample: usize| {
        let turn = tilt((sample + reach).min(last)) - tilt(sample.saturating_sub(reach));
        turn.length() + motion.origin(sample, foot.bone).dot(up) / body.leg
    };
    let limit = quantile((0..=last).map(unrest), FLAT).unwrap_or(0.0);
    let calm: Vec<usize> = (0..=last).filter(|&at| unrest(at) <= limit).collect();
    let usual = Vector::mean(calm.iter().map(|&sample| tilt(sample)));
    let flat = least_by(calm.into_iter(), |&at| (tilt(at) - usual).length()).unwrap_or(0);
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
    // The tips of the toes are left out: few captures follow them.
    let toes = (foot.joints[1..].iter())
        .take(foot.joints.len().saturating_sub(2).max(1))
        .map(|&joint| under(joint, flat(joint).origin()));
    toes.chain([under(foot.bone, ankle + (ankle - toe) * HEEL)])
        .collect()
}
