//! What measuring needs to know of a rig: its feet, their names, and how long its legs are.

use super::bare;
use super::geometry::{Vector, least_by, lowest, median, quantile};
use super::names::{self, Side};
use super::rig::{Point, Pose, Rig};
use super::settings::Settings;
use super::survey::Survey;
use crate::error::Result;

/// The leg of a rig that has no hips or never stands, in heights of the rig.
const USUAL_LEG: f64 = 0.35;
/// A standing biped's hips are at least this high, as a share of their distance from its ankles.
const SPLAYED: f64 = 0.8;

#[derive(Debug)]
pub struct Foot {
    pub name: String,
    pub bone: usize,
    /// Its outermost vertices, or stand-ins for them. When empty, each clip makes its own.
    pub sole: Vec<Point>,
    /// Its bone and those below.
    pub joints: Vec<usize>,
}

#[derive(Debug)]
pub struct Body {
    pub feet: Vec<Foot>,
    pub hips: usize,
    /// The hips' height when it stands: the unit of every length in measuring.
    pub leg: f64,
    /// The way it faces in its first clip, or +z.
    pub forwards: Vector,
    /// Places at which a floor is to be expected: the rig's origin, and under the rest pose.
    pub floors: Vec<Vector>,
    /// The nodes over the hips, one of which may be tilted with the floor.
    pub frames: Vec<usize>,
}

impl Body {
    /// `clips` holds a few poses of each clip.
    pub fn new(rig: &Rig, clips: &[Vec<Pose>], settings: &Settings) -> Result<Self> {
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
            feet.extend(survey.feet().into_iter().map(|bone| foot("", bone)));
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
        let mut body = Self {
            hips: survey.hips,
            leg: Some(median(legs))
                .filter(|&leg| leg > 0.4 * USUAL_LEG * survey.height)
                .unwrap_or(USUAL_LEG * survey.height),
            forwards: stance.forwards,
            floors: [rig.rest[0].origin()].into_iter().chain(standing).collect(),
            frames: rig.ancestry(survey.hips).skip(1).collect(),
            feet,
        };
        bare::add_resting_soles(&mut body, rig);
        Ok(body)
    }
}

/// How far the hips get from the sole when the leg is nearly at its straightest.
fn leg_length(foot: &Foot, hips: usize, poses: &[&Pose], biped: bool) -> f64 {
    let drop = |pose: &&Pose| {
        let sole = foot.sole.iter().map(|point| point.at(|node| pose[node]).y);
        let joints = foot.joints.iter().map(|&joint| pose[joint].origin().y);
        let drop = pose[hips].origin().y - lowest(sole.chain(joints));
        // A clip file may never show its legs under it, as in a swim.
        let reach = (pose[hips].origin() - pose[foot.bone].origin()).length();
        if biped {
            drop.max(SPLAYED * reach)
        } else {
            drop
        }
    };
    quantile(poses.iter().map(drop), 0.9).unwrap_or(0.0)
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
            (usual(&|pose| pose[toe].origin()) - place).unit()
        };
        let forwards = match &sides {
            Some(sides) => {
                let signed = places
                    .iter()
                    .zip(sides)
                    .map(|(&place, &side)| place * if side == Side::Left { 1.0 } else { -1.0 });
                Vector::mean(signed).unit().cross(Vector::UP)
            }
            None => Vector::mean(feet.iter().zip(&places).map(pointing)),
        };
        let forwards = if forwards.length() > 0.5 {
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
