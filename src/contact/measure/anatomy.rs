//! Makes a rig's [`Body`]: names its feet, and measures its legs.

use super::bare;
use super::body::{Body, Foot};
use super::feet;
use super::geometry::{Vector, least_by, lowest, median, quantile};
use super::limits::DOWN;
use super::names::{self, Side};
use super::rig::{Pose, Rig};
use super::settings::Settings;
use super::survey::Survey;
use crate::error::Result;

/// The leg of a rig that has no hips or never stands, in heights of the rig.
const USUAL_LEG: f64 = 0.35;
/// Hips that are lower than this, in the same unit, are not held up by the legs.
const SHORTEST_LEG: f64 = 0.14;
/// A standing biped's hips are at least this high, as a share of their distance from its ankles.
const SPLAYED: f64 = 0.8;
/// The share of poses in which a leg is shorter than it counts as: all but a jump's stretch.
const STRAIGHT: f64 = 0.9;
/// Toes show the way forwards when the mean of their directions is this long, of a possible 1.
const AGREED: f64 = 0.5;
/// A spider's body is nearly on the floor, so its legs count as this share of their reach.
const SPRAWLED: f64 = 0.4;
/// Toes, or the middle of four feet, this far from the ankles or the hips show the way forwards.
/// It is a share of how far they are below them, and a hoof has less.
const POINTING: f64 = 0.25;

/// `clips` holds a few poses of each clip.
pub fn body_of(rig: &Rig, clips: &[Vec<Pose>], settings: &Settings) -> Result<Body> {
    let survey = Survey::new(rig, clips);
    let foot = |name: &str, bone: usize| {
        let hulls = rig.hulls[rig.subtree(bone)]
            .iter()
            .filter(|_| survey.meshed);
        Foot {
            name: name.to_owned(),
            bone,
            sole: hulls.flatten().copied().collect(),
            joints: rig.subtree(bone).collect(),
        }
    };
    let mut feet = Vec::new();
    for (name, bone) in &settings.bones {
        feet.push(foot(name, rig.find(bone)?));
    }
    let unnamed = feet.is_empty();
    if unnamed {
        feet.extend(feet::find(&survey).into_iter().map(|bone| foot("", bone)));
    }

    let poses: Vec<&Pose> = clips.iter().flatten().chain([&rig.rest]).collect();
    let stance = Stance::new(rig, &feet, survey.hips, &poses);
    if unnamed {
        stance.name(&mut feet);
    }
    let legs = feet
        .iter()
        .map(|foot| leg_length(foot, survey.hips, &poses, feet.len() == 2));
    let soles = feet.iter().flat_map(|foot| &foot.sole);
    let standing = least_by(
        soles.map(|point| point.at(|node| rig.rest[node])),
        |place| place.y,
    );
    let mut body = Body {
        hips: survey.hips,
        leg: Some(median(legs))
            .filter(|&leg| leg > SHORTEST_LEG * survey.height)
            .unwrap_or(USUAL_LEG * survey.height),
        forwards: stance.forwards,
        floors: [rig.rest[0].origin()].into_iter().chain(standing).collect(),
        grounded: false,
        frames: rig.ancestry(survey.hips).skip(1).collect(),
        feet,
    };
    bare::add_resting_soles(&mut body, rig);
    // A rest pose in mid-stride has one foot up.
    let rests = |foot: &Foot| {
        let sole = foot
            .sole
            .iter()
            .map(|point| point.at(|node| rig.rest[node]).y);
        (lowest(sole) - body.floors[0].y).abs() < DOWN * body.leg
    };
    body.grounded = body.feet.iter().all(rests);
    Ok(body)
}

/// How far the hips get from the sole when the leg is nearly at its straightest.
fn leg_length(foot: &Foot, hips: usize, poses: &[&Pose], biped: bool) -> f64 {
    let drop = |pose: &&Pose| {
        let sole = foot.sole.iter().map(|point| point.at(|node| pose[node]).y);
        let joints = foot.joints.iter().map(|&joint| pose[joint].origin().y);
        let drop = pose[hips].origin().y - lowest(sole.chain(joints));
        // A clip file may never show its legs under it, as in a swim.
        let reach = (pose[hips].origin() - pose[foot.bone].origin()).length();
        drop.max(reach * if biped { SPLAYED } else { SPRAWLED })
    };
    quantile(poses.iter().map(drop), STRAIGHT).unwrap_or(0.0)
}

/// Where the feet usually are, seen from above.
struct Stance {
    places: Vec<Vector>,
    forwards: Vector,
    sides: Option<Vec<Side>>,
}

impl Stance {
    fn new(rig: &Rig, feet: &[Foot], hips: usize, poses: &[&Pose]) -> Self {
        // Measured in the hips' frame, so that a clip that turns does not smear it.
        let reference = poses[0];
        let usual = |place: &dyn Fn(&Pose) -> Vector| {
            let local = poses.iter().map(|pose| pose[hips].to_local(place(pose)));
            reference[hips]
                .to_world(Vector::mean(local))
                .across(Vector::UP)
        };
        let places: Vec<Vector> = feet
            .iter()
            .map(|foot| usual(&|pose| pose[foot.bone].origin()))
            .collect();

        let sides: Option<Vec<Side>> = feet
            .iter()
            .map(|foot| names::side(&rig.nodes[foot.bone].name))
            .collect();
        let on_left = |sides: &Vec<Side>| sides.iter().filter(|&&side| side == Side::Left).count();
        let sides = sides.filter(|sides| on_left(sides) * 2 == sides.len());
        let pointing = |(foot, &place): (&Foot, &Vector)| {
            let toe = foot.joints.last().copied().unwrap_or(foot.bone);
            let ahead = usual(&|pose| pose[toe].origin()) - place;
            let length = (reference[toe].origin() - reference[foot.bone].origin()).length();
            ahead.unit() * f64::from(ahead.length() > 2.0 * POINTING * length)
        };
        // A quadruped's skeleton starts at its hind end.
        let off_hips = Vector::mean(places.iter().copied()) - usual(&|pose| pose[hips].origin());
        let hip_height = reference[hips].origin().y
            - lowest(feet.iter().map(|foot| reference[foot.bone].origin().y));
        let forwards = match &sides {
            Some(sides) => {
                let signed = places
                    .iter()
                    .zip(sides)
                    .map(|(&place, &side)| place * if side == Side::Left { 1.0 } else { -1.0 });
                Vector::mean(signed).unit().cross(Vector::UP)
            }
            None if feet.len() == 4 && off_hips.length() > POINTING * hip_height => off_hips.unit(),
            None => Vector::mean(feet.iter().zip(&places).map(pointing)),
        };
        let forwards = if forwards.length() > AGREED {
            forwards.unit()
        } else {
            Vector::new(0.0, 0.0, 1.0)
        };
        Self {
            places,
            forwards,
            sides,
        }
    }

    /// Names the feet, and sorts them from the front and the left.
    fn name(&self, feet: &mut [Foot]) {
        let count = feet.len();
        let leftwards = Vector::UP.cross(self.forwards);
        let rank = |foot: usize, axis: Vector, among: &dyn Fn(usize) -> bool| {
            let key = |foot: usize| (self.places[foot].dot(axis), foot);
            (0..count)
                .filter(|&other| among(other) && key(other) > key(foot))
                .count()
        };
        let is_left = |foot: usize| match &self.sides {
            Some(sides) => sides[foot] == Side::Left,
            None => rank(foot, leftwards, &|_| true) < count / 2,
        };
        for (index, foot) in feet.iter_mut().enumerate() {
            let left = is_left(index);
            let row = rank(index, self.forwards, &|other| is_left(other) == left);
            let (side, suffix) = if left {
                ("left", "Left")
            } else {
                ("right", "Right")
            };
            foot.name = match (count, row) {
                (1, _) => "foot".to_owned(),
                (2, _) => side.to_owned(),
                (4, 0) => format!("front{suffix}"),
                (4, _) => format!("hind{suffix}"),
                _ => format!("{side}{}", row + 1),
            };
        }
        feet.sort_by(|a, b| a.name.cmp(&b.name));
    }
}
