//! A clip as sampled poses.

use super::geometry::{Transform, Vector};
use super::rig::Point;

/// One clip, sampled evenly from its very start to its very end, for some of the nodes.
#[derive(Debug)]
pub struct Motion {
    pub duration: f64,
    /// Sorted.
    nodes: Vec<usize>,
    transforms: Vec<Transform>,
}

impl Motion {
    /// `transforms` holds those of `nodes` for each sample in turn.
    pub fn new(duration: f64, nodes: Vec<usize>, transforms: Vec<Transform>) -> Self {
        Self {
            duration,
            nodes,
            transforms,
        }
    }

    pub fn samples(&self) -> usize {
        self.transforms.len() / self.nodes.len().max(1)
    }

    /// How many samples after the first have the very same pose.
    pub fn held_samples(&self) -> usize {
        let mut poses = self.transforms.chunks(self.nodes.len().max(1));
        let first = poses.next();
        poses.take_while(|&pose| Some(pose) == first).count()
    }

    /// Three samples are always left.
    pub fn without_first(&self, samples: usize) -> Self {
        let samples = samples.min(self.samples().saturating_sub(3));
        Self {
            duration: self.duration * (1.0 - samples as f64 / (self.samples() - 1) as f64),
            nodes: self.nodes.clone(),
            transforms: self.transforms[samples * self.nodes.len()..].to_vec(),
        }
    }

    /// Seconds between samples.
    pub fn interval(&self) -> f64 {
        self.duration / (self.samples() - 1) as f64
    }

    /// The whole samples, at least one, in `seconds`.
    pub fn span(&self, seconds: f64) -> usize {
        ((seconds / self.interval()).round() as usize).clamp(1, self.samples())
    }

    pub fn transform(&self, sample: usize, node: usize) -> Transform {
        let column = self.nodes.partition_point(|&other| other < node);
        self.transforms[sample * self.nodes.len() + column]
    }

    pub fn origin(&self, sample: usize, node: usize) -> Vector {
        self.transform(sample, node).origin()
    }

    pub fn place(&self, sample: usize, point: &Point) -> Vector {
        point.at(|node| self.transform(sample, node))
    }

    /// The mean velocity of `point` from `reach` seconds before `sample` to as long after.
    pub fn velocity(&self, sample: usize, point: &Point, reach: f64) -> Vector {
        let from = sample.saturating_sub(self.span(reach));
        let to = (sample + self.span(reach)).min(self.samples() - 1);
        let seconds = (to - from) as f64 * self.interval();
        (self.place(to, point) - self.place(from, point)) * (1.0 / seconds)
    }
}
