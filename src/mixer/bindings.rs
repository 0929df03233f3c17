//! What makes one bus follow numbers: bound parameters, and the weights of pushed snapshots.

use super::Owner;
use crate::definition::{AnimationCurve, Effect, EqFilterType};
use crate::event::{Corners, Glide};
use crate::units::{AudioTime, Decibels};

/// A fade in decibels has to start from somewhere short of silence.
const QUIETEST_FADED: f64 = -80.0;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Target {
    Volume,
    /// As `Volume`, in decibels.
    Gain,
    Send(usize),
    Effect {
        id: String,
        field: String,
    },
}

#[derive(Debug)]
pub(super) struct BusBinding {
    pub owner: Owner,
    /// Empty for a snapshot, whose input is its weight.
    pub parameter: String,
    pub target: Target,
    pub curve: AnimationCurve,
    pub input: Glide,
    /// For a snapshot that is fading away.
    pub ends_at: AudioTime,
}

#[derive(Debug, Default)]
pub(super) struct BusBindings {
    pub all: Vec<BusBinding>,
    /// Its envelopes must be planned again.
    pub have_changed: bool,
}

impl BusBinding {
    pub fn new(owner: Owner, parameter: String, target: Target, curve: AnimationCurve) -> Self {
        Self {
            owner,
            parameter,
            target,
            curve,
            input: Glide::resting_at(0.0),
            ends_at: AudioTime::NEVER,
        }
    }

    pub fn of_snapshot(owner: Owner, gain: f64) -> Self {
        let points = [(0.0, 0.0), (1.0, gain.max(QUIETEST_FADED)), (1.0, gain)];
        let count = if gain < QUIETEST_FADED { 3 } else { 2 };
        let curve = AnimationCurve::through(points.into_iter().take(count));
        Self::new(owner, String::new(), Target::Gain, curve)
    }

    /// The linear factor, for a target that is one.
    pub fn volume_at(&self, time: AudioTime) -> f64 {
        let input = self.input.value_at(time);
        match self.target {
            Target::Gain => Decibels(self.curve.evaluate(input)).volume(),
            _ => self.curve.volume_at(input),
        }
    }

    pub fn scales_fader(&self) -> bool {
        matches!(self.target, Target::Volume | Target::Gain)
    }
}

impl BusBindings {
    /// Replaces any binding of the same parameter to the same target.
    pub fn add(&mut self, binding: BusBinding) {
        if !binding.parameter.is_empty() {
            self.remove(&|old| old.parameter == binding.parameter && old.target == binding.target);
        }
        self.all.push(binding);
        self.have_changed = true;
    }

    pub fn remove(&mut self, is_unwanted: &dyn Fn(&BusBinding) -> bool) {
        let count = self.all.len();
        self.all.retain(|binding| !is_unwanted(binding));
        self.have_changed |= self.all.len() != count;
    }

    pub fn read(&mut self, read: &dyn Fn(&str) -> Glide) {
        for binding in &mut self.all {
            if !binding.parameter.is_empty() {
                let input = read(&binding.parameter);
                self.have_changed |= std::mem::replace(&mut binding.input, input) != input;
            }
        }
    }

    /// The product of those that scale the fader, or else the send to `send`.
    pub fn volume_at(&self, send: Option<usize>, time: AudioTime) -> f64 {
        let mut volume = 1.0;
        for binding in &self.all {
            if send.map_or(binding.scales_fader(), |bus| {
                binding.target == Target::Send(bus)
            }) {
                volume *= binding.volume_at(time);
            }
        }
        volume
    }

    /// The effects, with their bound fields as they are at `time`. Of several bindings of one
    /// field the latest wins, except that a low-pass or a high-pass takes the tightest.
    pub fn effects_at(&self, effects: &[Effect], time: AudioTime) -> Vec<Effect> {
        let mut bound = effects.to_vec();
        for effect in &mut bound {
            let mut has_bound_cutoff = false;
            for binding in &self.all {
                let Target::Effect { id, field } = &binding.target else {
                    continue;
                };
                if effect.id() != Some(id) {
                    continue;
                }
                let mut value = binding.curve.bounded_at(binding.input.value_at(time));
                if let (Effect::Eq(eq), "frequency") = (&*effect, field.as_str())
                    && std::mem::replace(&mut has_bound_cutoff, true)
                {
                    value = match eq.filter_type {
                        EqFilterType::Lowpass => value.min(eq.frequency.0),
                        EqFilterType::Highpass => value.max(eq.frequency.0),
                        _ => value,
                    };
                }
                if let Some(changed) = effect.with(field, value) {
                    *effect = changed;
                }
            }
        }
        bound
    }

    pub fn corners_after(&self, from: AudioTime) -> Corners {
        let mut corners = Corners::after(from);
        for binding in &self.all {
            corners.add_curve(&binding.input, &binding.curve);
        }
        corners
    }
}
