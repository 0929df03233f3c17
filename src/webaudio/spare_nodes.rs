use web_sys::{AudioNode, BaseAudioContext};

use super::direct;
use super::param::Gain;
use super::strip::Strip;
use crate::playback::Panning;

/// Nodes that wait to be used again. A spare strip stays connected to its bus, so that a trigger
/// makes one node: its source.
pub struct SpareNodes {
    capacity: usize,
    /// The longest idle first.
    strips: Vec<Strip>,
    gains: Vec<Gain>,
}

impl SpareNodes {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            strips: Vec::new(),
            gains: Vec::new(),
        }
    }

    pub fn take_strip(
        &mut self,
        context: &BaseAudioContext,
        panning: &Panning,
        (bus, bus_input): (usize, &AudioNode),
        must_be_new: bool,
    ) -> Option<Strip> {
        let (strips, bus) = (&mut self.strips, Some(bus));
        let on_bus = (strips.iter()).rposition(|strip| strip.bus == bus && strip.suits(panning));
        let mut strip =
            match on_bus.or_else(|| strips.iter().position(|strip| strip.suits(panning))) {
                Some(index) if !must_be_new => strips.remove(index),
                _ => Strip::new(context, panning)?,
            };
        if strip.bus != bus {
            if std::mem::replace(&mut strip.bus, bus).is_some() {
                let _ = strip.output().disconnect();
            }
            direct::connect(strip.output(), bus_input);
        }
        Some(strip)
    }

    pub fn return_strip(&mut self, strip: Strip) {
        self.strips.push(strip);
        if self.strips.len() > self.capacity {
            let _ = self.strips.remove(0).output().disconnect();
        }
    }

    /// A gain for one layer of a voice whose layers differ.
    pub fn take_gain(&mut self, context: &BaseAudioContext, must_be_new: bool) -> Option<Gain> {
        self.gains
            .pop_if(|_| !must_be_new)
            .or_else(|| Gain::new(context))
    }

    pub fn return_gain(&mut self, gain: Gain) {
        let _ = gain.node.disconnect();
        if self.gains.len() < self.capacity {
            self.gains.push(gain);
        }
    }
}
