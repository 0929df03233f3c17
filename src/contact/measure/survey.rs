//! Finds the ends of the limbs that a rig stands on, from its shape and a few poses of each clip.

use super::geometry::{Vector, highest, least_by, lowest, median};
use super::names::{self, Side};
use super::rig::{Point, Pose, Rig};

// In heights of the rig.
/// A part that comes this near the floor may be a foot.
const LOW: f64 = 0.12;
/// One that nothing else speaks for must come this near, or twice that if it is a joint.
const SOLE: f64 = 0.04;
/// Parts that stay this near each other, and are no pair, belong to one leg.
const SAME_LEG: f64 = 0.15;
/// Hips are at least this high.
const HIPS: f64 = 0.15;

pub struct Survey<'a> {
    rig: &'a Rig,
    clips: &'a [Vec<Pose>],
    /// What stands for each node: vertices or, with no mesh, its own origin.
    points: Vec<Vec<Point>>,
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
        let outer = |node: usize| is_joint(node) && carried(node) * 5 <= total * 4;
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
        let poses = || {
            self.clips
                .iter()
                .flatten()
                .step_by(7)
                .chain([&self.rig.rest])
        };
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
            let credit = if self.rig.nodes[node].animated {
                1.0
            } else {
                0.5
            };
            -credit * self.rig.subtree(node).len() as f64
        };
        let candidates: Vec<usize> = (0..self.rig.nodes.len()).filter(raised).collect();
        least_by(candidates.iter().copied().filter(rests_raised), smallness)
            .or(least_by(candidates.iter().copied(), smallness))
            .unwrap_or(0)
    }

    /// The bone of each foot.
    pub fn feet(&self) -> Vec<usize> {
        let (lowest, named) = (self.lowest_limbs(), self.named_feet());
        let within = |foot: &usize| {
            lowest
                .iter()
                .any(|limb| self.rig.subtree(*foot).contains(limb))
        };
        // A rig that is only ever seen swimming or lying down does not stand on its feet.
        if named.is_empty() || named.iter().any(within) {
            lowest
        } else {
            named
        }
    }

    /// Left and right bones that are called feet. Those that hang from the hips come before IK
    /// controls, which must at least move.
    fn named_feet(&self) -> Vec<usize> {
        let nodes = &self.rig.nodes;
        let called = |node: usize| {
            names::says_foot(&nodes[node].name)
                && self
                    .rig
                    .subtree(node)
                    .any(|part| !self.points[part].is_empty())
        };
        let tops = (0..nodes.len())
            .filter(|&node| called(node) && !self.rig.ancestry(node).skip(1).any(called));
        let (legs, mut loose): (Vec<usize>, Vec<usize>) =
            tops.partition(|node| self.rig.subtree(self.hips).contains(node));
        loose.retain(|&node| nodes[node].animated);
        let paired = |feet: &Vec<usize>| {
            let on = |side| {
                let sides = feet.iter().map(|&foot| names::side(&nodes[foot].name));
                sides.filter(|&other| other == Some(side)).count()
            };
            !feet.is_empty()
                && [Side::Left, Side::Right].map(|side| 2 * on(side)) == [feet.len(); 2]
        };
        [legs, loose].into_iter().find(paired).unwrap_or_default()
    }

    fn lowest_limbs(&self) -> Vec<usize> {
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
        let per_clip: Vec<_> = self
            .clips
            .iter()
            .map(|poses| self.lows(poses, &pool))
            .collect();
        let moving: Vec<f64> = (0..self.rig.nodes.len())
            .map(|node| median(per_clip.iter().map(|lows| lows[node])))
            .collect();
        // The rest pose knows nothing of falls and crawls, but may be mid-stride or lying down.
        let stands = resting.len() >= 2
            && resting.len().is_multiple_of(2)
            && resting
                .iter()
                .all(|limb| moving[limb.tip] < LOW && self.has_twin(limb, &resting));
        if stands { resting } else { self.limbs(&moving) }
    }

    /// How near each node comes to being the lowest thing in any of `poses`.
    fn lows(&self, poses: &[Pose], pool: &std::ops::Range<usize>) -> Vec<f64> {
        let mut lows = vec![f64::INFINITY; self.points.len()];
        for pose in poses {
            let bottoms: Vec<f64> = (0..lows.len())
                .map(|node| self.bottom(node, pose).y)
                .collect();
            let floor = lowest(bottoms.iter().copied());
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
        let is_low = |node: usize| lows[node] < LOW;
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
                let near = if self.meshed { SOLE } else { 2.0 * SOLE };
                let grounded = limb.low < near || names::says_limb(name);
                names::says_foot(name) || (grounded && self.has_twin(limb, &limbs))
            })
            .collect();
        if likely.iter().filter(|&&likely| likely).count() >= 2 {
            let mut likely = likely.into_iter();
            limbs.retain(|_| likely.next() == Some(true));
        }
        limbs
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
        a.bone != b.bone && depth(a) == depth(b)
    }

    fn has_twin(&self, limb: &Limb, limbs: &[Limb]) -> bool {
        limbs.iter().any(|other| self.twins(limb, other))
    }

    fn together(&self, a: &Limb, b: &Limb) -> bool {
        let apart = |pose| {
            let middle = |limb: &Limb| self.middle(limb.tip, pose);
            (middle(a) - middle(b)).across(Vector::UP).length()
        };
        median(
            self.clips
                .iter()
                .flatten()
                .chain([&self.rig.rest])
                .map(apart),
        ) < SAME_LEG * self.height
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
