//! Writing to AudioParams without clicks, in ways that every browser has.

use web_sys::{AudioParam, BaseAudioContext, GainNode};

use super::direct;
use crate::mixer::Envelope;

/// Time constants, in seconds. Movement arrives once a frame, and must be smoothed over that.
pub const CONTROL_GLIDE: f64 = 0.006;
pub const MOVEMENT_GLIDE: f64 = 0.02;

/// Sums of checked gains can still be absurd.
const LOUDEST: f64 = 1e6;

/// A gain node with its parameter, which costs a call into JavaScript to look up.
pub struct Gain {
    pub node: GainNode,
    pub param: Param,
}

impl Gain {
    pub fn new(context: &BaseAudioContext) -> Option<Self> {
        let node = context.create_gain().ok()?;
        let param = Param::new(node.gain(), 1.0);
        Some(Self { node, param })
    }
}

/// Remembers what it was last told, because every write is queued for the audio thread.
pub struct Param {
    param: AudioParam,
    written: f64,
    /// What `drift` was last given.
    latest: f64,
    automated: bool,
}

impl Param {
    pub fn new(param: AudioParam, value: f64) -> Self {
        Self {
            param,
            written: value,
            latest: value,
            automated: false,
        }
    }

    /// For a node that nothing is sounding through.
    pub fn jump(&mut self, value: f64, now: f64) {
        if self.automated {
            let _ = self.param.cancel_scheduled_values(0.0);
        }
        if std::mem::take(&mut self.automated) || value != self.written {
            self.written = value;
            direct::set_value(&self.param, value.min(LOUDEST) as f32, now);
        }
    }

    /// Glides from wherever it is. A change too small to hear (0.02 dB) is not written.
    pub fn glide(&mut self, value: f64, now: f64, time_constant: f64) {
        if (value - self.written).abs() > self.written.abs() * 0.002 {
            (self.written, self.automated) = (value, true);
            direct::set_target(&self.param, value.min(LOUDEST) as f32, now, time_constant);
        }
    }

    /// For a value that is given on every frame. While it keeps changing, it is written only in
    /// steps of over `step`; once it holds still, it is written as it is.
    pub fn drift(&mut self, value: f64, now: f64, step: f64) {
        let holds_still = std::mem::replace(&mut self.latest, value) == value;
        if holds_still || (value - self.written).abs() > step {
            self.glide(value, now, MOVEMENT_GLIDE);
        }
    }

    /// Writes an envelope's plan, if it has changed.
    pub fn follow(&mut self, envelope: &mut Envelope) {
        let Some((points, mut ramping)) = envelope.take_change() else {
            return;
        };
        self.automated = true;
        // Cancelling removes a ramp in progress whole, so its first part is written again. That
        // stands in for cancelAndHoldAtTime, which Firefox lacks.
        let _ = self.param.cancel_scheduled_values(points[0].time);
        for point in points {
            let value = point.value.min(LOUDEST) as f32;
            let _ = if ramping {
                self.param.linear_ramp_to_value_at_time(value, point.time)
            } else {
                self.param.set_value_at_time(value, point.time)
            };
            ramping = true;
        }
    }
}
