//! What bindings come to, and when that changes course.

use super::glide::Glide;
use super::graph::{Bound, ClipGraph};
use super::parameters::Setting;
use super::resolve::Reading;
use crate::definition::{AnimationCurve, BindingTarget};
use crate::units::{AudioTime, Seconds};

/// A curve's step is spread over this, so that it does not click.
const STEP: Seconds = Seconds(0.0025);
/// Between corners, a value is followed in straight pieces no shorter than this, and this many.
const SHORTEST_PIECE: Seconds = Seconds(0.005);
const MOST_PIECES: usize = 32;
const MOST_PIECES_IN_ALL: usize = 256;

impl Bound {
    /// Adds it to what the others of its target have come to.
    pub fn combine(&self, so_far: f64, inputs: &[Setting], time: AudioTime) -> f64 {
        let input = inputs[self.input].number.value_at(time);
        let value = || self.curve.bounded_at(input);
        match self.target {
            BindingTarget::Volume | BindingTarget::Send => so_far * self.curve.volume_at(input),
            BindingTarget::Pitch | BindingTarget::Pan => so_far + value(),
            BindingTarget::Lowpass => so_far.min(value()),
            BindingTarget::Highpass => so_far.max(value()),
        }
    }
}

impl ClipGraph {
    /// `own`, with what the bindings of `target` at and above a clip make of it.
    pub fn bound(&self, node: usize, target: BindingTarget, mut own: f64, reading: Reading) -> f64 {
        for &index in &self.nodes[node].above.bindings {
            if self.bindings[index].target == target {
                own = self.bindings[index].combine(own, reading.0, reading.1);
            }
        }
        own
    }
}

/// The moments after `from` at which some gliding values change course.
#[derive(Debug)]
pub struct Corners {
    from: AudioTime,
    times: Vec<AudioTime>,
}

impl Corners {
    pub fn after(from: AudioTime) -> Self {
        let times = Vec::new();
        Self { from, times }
    }

    pub fn add(&mut self, time: AudioTime) {
        let place = self.times.partition_point(|&known| known < time);
        if time > self.from && self.times.get(place) != Some(&time) {
            self.times.insert(place, time);
        }
    }

    pub fn add_glide(&mut self, glide: &Glide) {
        self.add(glide.span.start);
        self.add(glide.span.end);
    }

    /// For a glide that is read through a curve.
    pub fn add_curve(&mut self, glide: &Glide, curve: &AnimationCurve) {
        if glide.span.end <= self.from {
            return;
        }
        let mut previous = f64::NAN;
        for key in &curve.keys {
            let time = glide.time_of(key.time);
            self.add(time);
            if std::mem::replace(&mut previous, key.time) == key.time {
                self.add(time - STEP);
                self.add(time + STEP);
            }
        }
    }

    /// Visits `from`, and then enough moments that straight lines between them follow the values.
    /// It stops when `visit` returns false.
    pub fn visit(&self, visit: &mut dyn FnMut(AudioTime) -> bool) {
        let most = (MOST_PIECES_IN_ALL / (self.times.len() + 1)).clamp(1, MOST_PIECES);
        let (mut last, mut goes_on) = (self.from, visit(self.from));
        for &corner in &self.times {
            let pieces = (((corner - last) / SHORTEST_PIECE) as usize).clamp(1, most);
            for left in (0..pieces).rev() {
                let time = corner - (corner - last) * (left as f64 / pieces as f64);
                goes_on = goes_on && visit(time);
            }
            last = corner;
        }
    }
}
