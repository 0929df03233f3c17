//! Writing to AudioParams, in ways that every browser has.

use web_sys::{AudioParam, BaseAudioContext, ChannelCountMode, GainNode};

use super::direct;
use crate::mixer::{Envelope, Point, Rewrite};
use crate::playback::Change;
use crate::units::{AudioTime, Seconds};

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

    /// Mixes whatever comes in up or down to this many channels.
    pub fn fix_channels(&self, count: u32) {
        self.node.set_channel_count(count);
        self.node.set_channel_count_mode(ChannelCountMode::Explicit);
    }
}

/// Remembers where it rests, so that a node that is used again is written only if it must be.
pub struct Param {
    param: AudioParam,
    /// `None` once it has been given a glide or a ramp.
    resting_at: Option<f64>,
    is_unwritten: bool,
    /// By how much its ramps are written ahead of their times.
    pub early: Seconds,
}

impl Param {
    pub fn new(param: AudioParam, value: f64) -> Self {
        Self {
            param,
            resting_at: Some(value),
            is_unwritten: true,
            early: Seconds::ZERO,
        }
    }

    pub fn set(&mut self, value: f64, change: Change) {
        match change {
            Change::Jump(_) if self.resting_at == Some(value) => self.is_unwritten = false,
            Change::Jump(now) => {
                if self.resting_at.replace(value).is_none() {
                    direct::cancel_from(&self.param, 0.0);
                }
                self.write_from(value, now);
            }
            Change::Glide(start, time_constant) => {
                (self.resting_at, self.is_unwritten) = (None, false);
                direct::set_target(&self.param, narrow(value), start.0, time_constant.0);
            }
        }
    }

    /// Writes an envelope's plan, if it has changed.
    pub fn follow(&mut self, envelope: &mut Envelope, now: AudioTime) {
        if let Some(rewrite) = envelope.take_rewrite(now) {
            self.rewrite(rewrite);
        }
    }

    pub fn rewrite(&mut self, rewrite: Rewrite) {
        self.resting_at = None;
        // Cancelling removes a ramp in progress whole, so its first part is written again. That
        // stands in for cancelAndHoldAtTime, which Firefox lacks.
        let mut ramps = rewrite.interrupts_ramp;
        let early = self.early;
        let time_of = |point: &Point| (point.time - early).max(AudioTime::ZERO);
        direct::cancel_from(&self.param, time_of(&rewrite.points[0]).0);
        for point in rewrite.points {
            match std::mem::replace(&mut ramps, true) {
                true => direct::ramp_to(&self.param, narrow(point.value), time_of(point).0),
                false => self.write_from(point.value, time_of(point)),
            }
        }
    }

    fn write_from(&mut self, value: f64, time: AudioTime) {
        // Until its first event a parameter has its own value, which no rounding can make late.
        if std::mem::take(&mut self.is_unwritten) {
            self.param.set_value(narrow(value));
        }
        direct::set_value(&self.param, narrow(value), time.0);
    }
}

fn narrow(value: f64) -> f32 {
    (if value.is_nan() {
        0.0
    } else {
        value.min(LOUDEST)
    }) as f32
}
