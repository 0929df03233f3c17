//! Finds the ends of the limbs that a rig stands on, from its shape and a few poses of each clip.

use super::geometry::{Vector, highest, least_by, lowest, median, quantile};
use super::names;
use super::rig::{Node, Point, Pose, Rig};

// In heights of the rig.
/// A part that comes this near the floor may be a foot.
const LOW: f64 = 0.12;
/// One that nothing else speaks for must come this near, or twice that if it is a joint.
const SOLE: f64 = 0.04;
/// Parts that stay this near each other, and are no pair, belong to one leg.
const SAME_LEG: f64 = 0.15;
/// Hips are at least this high.
const HIPS: f64 = 0.15;
/// A branch of the skeleton that is this long is a limb, and not a toe.
const LIMB: f64 = 0.35;

/// The cosine of 45°: how nearly hips are over the middle of their feet, even on all fours.
const OVER: f64 = 0.7;
/// A joint that carries more than this share of all the joints is the root or the trunk.
const TRUNK: f64 = 0.8;
/// The least share of a clip for which a running body is on the ground.
const GROUNDED: f64 = 0.25;
/// A joint with no track must carry twice as much as one with a track, to be taken for the hips.
const UNANIMATED: f64 = 0.5;
/// One pose in this many is enough to find the hips.
const HIP_POSES: usize = 7;

pub struct Survey<'a> {
    pub rig: &'a Rig,
    clips: &'a [Vec<Pose>],
    /// What stands for each node: vertices or, with no mesh, its own origin.
    pub points: Vec<Vec<Point>>,
    pub meshed: bool,
    pub height: f64,
    pub hips: usize,
}

struct Limb {
    bone: usize,
    /// Its lowest node, and how near the floor that comes.
    tip: usize,
    low: f64,
}

impl<'a> Survey<'a> {
    pub fn new(rig: &'a Rig, clips: &'a [Vec<Pose>]) -> Self {
        let count = rig.nodes.len();
        let is_joint = |node: usize| rig.joint_over(node) == Some(node);
        let total = (0..count).filter(|&node| is_joint(node)).count();
        // A root bone lies on the floor, and is no more a foot than the file's own root is.
        let carried = |node: usize| rig.subtree(node).filter(|&node| is_joint(node)).count();
        let outer = |node: usize| is_joint(node) && carried(node) as f64 <= TRUNK * total as f64;
        let joints = (0..count)
            .map(|node| Vec::from_iter(outer(node).then(|| Point::fixed(node, Vector::default()))));
        let mut survey = Self {
            rig,
            clips,
            points: joints.collect(),
            meshed: false,
            height: 0.0,
            hips: 0,
        };

        // A mesh that is only a prop, or only a head, says nothing of the feet.
        let (bottom, top) = extent(&survey.points, &rig.rest);
        let parts = rig.hulls.iter().filter(|hull| !hull.is_empty()).count();
        let reaches_down = extent(&rig.hulls, &rig.rest).0 <= bottom + 2.0 * LOW * (top - bottom);
        if parts >= 2 && (reaches_down || bottom >= top) {
            (survey.points, survey.meshed) = (rig.hulls.clone(), true);
        }

        let span = |pose: &Pose| {
            let (bottom, top) = extent(&survey.points, pose);
            top - bottom
        };
        let standing = median(clips.iter().map(|poses| highest(poses.iter().map(span))));
        survey.height = standing.max(span(&rig.rest));
        survey.hips = survey.find_hips();
        survey
    }

    /// The joint, clear of the floor, that carries the most.
    fn find_hips(&self) -> usize {
        let poses = || self.poses().step_by(HIP_POSES).chain([&self.rig.rest]);
        let floors: Vec<f64> = poses().map(|pose| extent(&self.points, pose).0).collect();
        let raised = |&node: &usize| {
            let heights = poses()
                .zip(&floors)
                .map(|(pose, floor)| pose[node].origin().y - floor);
            self.rig.joint_over(node) == Some(node) && median(heights) > HIPS * self.height
        };
        // A root bone is above the feet in a swim or a fall, but not at rest.
        let floor = extent(&self.points, &self.rig.rest).0;
        let rests_raised =
            |&node: &usize| self.rig.rest[node].origin().y - floor > HIPS * self.height;
        let smallness = |&node: &usize| {
            // Hips move in most clips, but not in one that only waves a hand.
            let animated = self.rig.nodes[node].animated;
            let credit = if animated { 1.0 } else { UNANIMATED };
            -credit * self.rig.subtree(node).len() as f64
        };
        let candidates: Vec<usize> = (0..self.rig.nodes.len()).filter(raised).collect();
        least_by(candidates.iter().copied().filter(rests_raised), smallness)
            .or(least_by(candidates.iter().copied(), smallness))
            .unwrap_or(0)
    }

    /// How near the floor a foot comes. A joint is further from it than a mesh is.
    pub fn sole(&self) -> f64 {
        if self.meshed { SOLE } else { 2.0 * SOLE }
    }

    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.clips.iter().flatten().chain([&self.rig.rest])
    }

    /// Whether the hips are over these bones, as they are over the feet that they stand on.
    pub fn carry(&self, bones: &[usize], pose: &Pose) -> bool {
        let middle = Vector::mean(bones.iter().map(|&bone| {
            let parts = self.rig.subtree(bone).map(|part| self.bottom(part, pose));
            least_by(parts, |place| place.y).unwrap_or_default()
        }));
        let towards_hips = pose[self.hips].origin() - middle;
        bones.len() >= 2 && towards_hips.y > HIPS * self.height && towards_hips.unit().y > OVER
    }

    /// The bones at the ends of the limbs that come nearest to the floor.
    pub fn lowest_limbs(&self) -> Vec<usize> {
        let bones = |limbs: Vec<Limb>| limbs.iter().map(|limb| limb.bone).collect();
        // With no mesh to tell them apart, legs hang from the hips and IK controls don't.
        if !self.meshed {
            let legs = self.feet_among(self.rig.subtree(self.hips));
            if legs.iter().filter(|leg| leg.low < SOLE).count() >= 2 {
                return bones(legs);
            }
        }
        bones(self.feet_among(0..self.rig.nodes.len()))
    }

    fn feet_among(&self, pool: std::ops::Range<usize>) -> Vec<Limb> {
        let resting = self.limbs(&self.lows(std::slice::from_ref(&self.rig.rest), &pool));
        if self.clips.is_empty() {
            return resting;
        }
        let moving = self.usual_lows(&pool);
        // The rest pose knows nothing of falls and crawls, but may be mid-stride or lying down.
        let paired = |limbs: &[Limb]| {
            limbs.len() >= 2
                && limbs.len().is_multiple_of(2)
                && limbs.iter().all(|limb| self.has_twin(limb, limbs))
        };
        let used = self.limbs(&moving);
        let bones = |limbs: &[Limb]| Vec::from_iter(limbs.iter().map(|limb| limb.bone));
        let carry = |limbs: &[Limb], pose: &Pose| self.carry(&bones(limbs), pose);
        let still_used = resting.iter().all(|limb| moving[limb.tip] < LOW);
        let only_at_rest = carry(&resting, &self.rig.rest)
            && !self.clips.iter().flatten().all(|pose| carry(&used, pose));
        if paired(&resting) && (still_used || only_at_rest) {
            resting
        } else {
            used
        }
    }

    /// The lows of the median clip.
    pub fn usual_lows(&self, pool: &std::ops::Range<usize>) -> Vec<f64> {
        let mut per_clip = Vec::from_iter(self.clips.iter().map(|poses| self.lows(poses, pool)));
        if per_clip.is_empty() {
            per_clip.push(self.lows(std::slice::from_ref(&self.rig.rest), pool));
        }
        (0..self.rig.nodes.len())
            .map(|node| median(per_clip.iter().map(|lows| lows[node])))
            .collect()
    }

    /// How near each node comes to being the lowest thing in any of `poses`.
    fn lows(&self, poses: &[Pose], pool: &std::ops::Range<usize>) -> Vec<f64> {
        let mut lows = vec![f64::INFINITY; self.points.len()];
        // While the body is in the air, a hand may be the lowest thing, and is still no foot.
        let floors = poses.iter().map(|pose| extent(&self.points, pose).0);
        let ground = quantile(floors, GROUNDED).unwrap_or(0.0);
        for pose in poses {
            let bottoms: Vec<f64> = (0..lows.len())
                .map(|node| self.bottom(node, pose).y)
                .collect();
            let floor = lowest(bottoms.iter().copied()).min(ground);
            for node in pool.clone() {
                lows[node] = lows[node].min((bottoms[node] - floor) / self.height);
            }
        }
        for trunk in self.rig.ancestry(self.hips) {
            lows[trunk] = f64::INFINITY;
        }
        lows
    }

    fn bottom(&self, node: usize, pose: &Pose) -> Vector {
        let places = self.points[node]
            .iter()
            .map(|point| point.at(|node| pose[node]));
        least_by(places, |place| place.y).unwrap_or(Vector::new(0.0, f64::INFINITY, 0.0))
    }

    /// Groups the low nodes into limbs, and weeds out tails, hems and knees.
    fn limbs(&self, lows: &[f64]) -> Vec<Limb> {
        let trunk = self.trunk(lows);
        let is_low = |node: usize| lows[node] < LOW && !trunk[node];
        let tops = (0..lows.len())
            .filter(|&node| is_low(node) && !self.rig.ancestry(node).skip(1).any(is_low));
        let mut found: Vec<Limb> = tops.filter_map(|top| self.limb(top, lows)).collect();
        found.sort_by(|a, b| a.low.total_cmp(&b.low));

        let mut limbs: Vec<Limb> = Vec::new();
        for limb in found {
            if !limbs
                .iter()
                .any(|kept| !self.twins(kept, &limb) && self.together(kept, &limb))
            {
                limbs.push(limb);
            }
        }
        let likely: Vec<bool> = (limbs.iter())
            .map(|limb| {
                let name = &self.rig.nodes[limb.bone].name;
                let grounded = limb.low < self.sole() || names::says_limb(name);
                names::says_foot(name) || (grounded && self.has_twin(limb, &limbs))
            })
            .collect();
        if likely.iter().filter(|&&likely| likely).count() >= 2 {
            let mut likely = likely.into_iter();
            limbs.retain(|_| likely.next() == Some(true));
        }
        limbs
    }

    /// The nodes from which several limbs reach the floor. A spider's are as low as its feet.
    fn trunk(&self, lows: &[f64]) -> Vec<bool> {
        let Rig { nodes, rest, .. } = self.rig;
        // The longest way along the bones from each node to a low one, and how many are limbs.
        let mut reach: Vec<Option<f64>> =
            lows.iter().map(|&low| (low < LOW).then_some(0.0)).collect();
        let mut limbs = vec![0; nodes.len()];
        for (node, Node { parent, .. }) in nodes.iter().enumerate().rev() {
            if let (Some(parent), Some(length)) = (*parent, reach[node]) {
                let length = length + (rest[node].origin() - rest[parent].origin()).length();
                reach[parent] = Some(length.max(reach[parent].unwrap_or(0.0)));
                let forks = limbs[node] >= 2;
                limbs[parent] += if forks {
                    2
                } else {
                    usize::from(length > LIMB * self.height)
                };
            }
        }
        limbs.iter().map(|&limbs| limbs >= 2).collect()
    }

    /// A short leg is low all the way up. Its foot is the first bone that reaches the sole.
    fn limb(&self, top: usize, lows: &[f64]) -> Option<Limb> {
        let tip = least_by(self.rig.subtree(top), |&node| lows[node])?;
        let reach = if self.meshed { lows[tip] + SOLE } else { LOW };
        let chain = self
            .rig
            .ancestry(tip)
            .filter(|&node| node >= top && lows[node] < reach);
        let named = chain
            .clone()
            .filter(|&node| names::says_foot(&self.rig.nodes[node].name));
        let bone = named.last().or(chain.last())?;
        Some(Limb {
            bone,
            tip,
            low: lows[tip],
        })
    }

    fn twins(&self, a: &Limb, b: &Limb) -> bool {
        let depth = |limb: &Limb| self.rig.ancestry(limb.bone).count();
        let size = |limb: &Limb| self.rig.subtree(limb.bone).len();
        let side = |limb: &Limb| names::side(&self.rig.nodes[limb.bone].name);
        let opposite = side(a).zip(side(b)).is_some_and(|(a, b)| a != b);
        a.bone != b.bone && depth(a) == depth(b) && (opposite || size(a) == size(b))
    }

    fn has_twin(&self, limb: &Limb, limbs: &[Limb]) -> bool {
        limbs.iter().any(|other| self.twins(limb, other))
    }

    fn together(&self, a: &Limb, b: &Limb) -> bool {
        let apart = |pose| {
            let middle = |limb: &Limb| self.middle(limb.tip, pose);
            (middle(a) - middle(b)).across(Vector::UP).length()
        };
        median(self.poses().map(apart)) < SAME_LEG * self.height
    }

    fn middle(&self, node: usize, pose: &Pose) -> Vector {
        Vector::mean(
            self.points[node]
                .iter()
                .map(|point| point.at(|node| pose[node])),
        )
    }
}

/// The lowest and highest of the points.
fn extent(points: &[Vec<Point>], pose: &Pose) -> (f64, f64) {
    let heights = points
        .iter()
        .flatten()
        .map(|point| point.at(|node| pose[node]).y);
    heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), y| {
        (low.min(y), high.max(y))
    })
}
