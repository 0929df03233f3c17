//! The nodes between a voice's sources and its bus, and the pool that reuses them.

use js_sys::Reflect;
use wasm_bindgen::JsValue;
use web_sys::{AudioNode, BaseAudioContext, PannerNode, PanningModelType, StereoPannerNode};

use super::param::{Gain, Param};
use crate::definition::PanningModel;
use crate::voice::{Listener, Vector};

/// An HRTF panner slides from its last direction for about 45 ms, which would misplace an attack.
/// So it is reused only for a sound within about 10 degrees of that direction.
const SAME_DIRECTION: f64 = 0.985;

/// Under a degree, the least turn that an ear can tell.
const PAN_STEP: f64 = 0.008;

/// Level, then fade, then panner. The first two are apart so that neither disturbs the other.
pub struct Strip {
    pub level: Gain,
    pub fade: Gain,
    panner: Panner,
    bus: Option<usize>,
}

enum Panner {
    None,
    /// The same law as PannerNode's "equalpower", for one smooth parameter instead of twelve.
    EqualPower(StereoPannerNode, Param),
    Hrtf {
        node: PannerNode,
        position: Option<Vector>,
        direction: Vector,
    },
}

impl Strip {
    fn new(context: &BaseAudioContext, model: PanningModel) -> Option<Self> {
        let panner = match model {
            PanningModel::None => Panner::None,
            PanningModel::EqualPower => {
                let node = StereoPannerNode::new(context).ok()?;
                let pan = Param::new(node.pan(), 0.0);
                Panner::EqualPower(node, pan)
            }
            PanningModel::Hrtf => {
                let node = context.create_panner().ok()?;
                node.set_panning_model(PanningModelType::Hrtf);
                // Distance is applied by `level`, from the event's own curve.
                node.set_rolloff_factor(0.0);
                use_block_rate(&node, &["position", "orientation"]);
                Panner::Hrtf {
                    node,
                    position: None,
                    direction: Vector::default(),
                }
            }
        };
        let strip = Self {
            level: Gain::new(context)?,
            fade: Gain::new(context)?,
            panner,
            bus: None,
        };
        let _ = strip.level.node.connect_with_audio_node(&strip.fade.node);
        if model != PanningModel::None {
            let _ = strip.fade.node.connect_with_audio_node(strip.output());
        }
        Some(strip)
    }

    pub fn model(&self) -> PanningModel {
        match self.panner {
            Panner::None => PanningModel::None,
            Panner::EqualPower(..) => PanningModel::EqualPower,
            Panner::Hrtf { .. } => PanningModel::Hrtf,
        }
    }

    fn output(&self) -> &AudioNode {
        match &self.panner {
            Panner::None => &self.fade.node,
            Panner::EqualPower(node, _) => node,
            Panner::Hrtf { node, .. } => node,
        }
    }

    pub fn place(&mut self, listener: &Listener, source: Vector, now: f64, sounding: bool) {
        match &mut self.panner {
            Panner::None => {}
            Panner::EqualPower(_, pan) if sounding => {
                pan.drift(listener.pan_of(source), now, PAN_STEP)
            }
            Panner::EqualPower(_, pan) => pan.jump(listener.pan_of(source), now),
            Panner::Hrtf {
                node,
                position,
                direction,
            } => {
                *direction = listener.direction_to(source);
                // HRTF panners cross-fade between directions by themselves.
                if position.replace(source) != Some(source) {
                    node.set_position(source.x, source.y, source.z);
                }
            }
        }
    }

    fn suits(&self, model: PanningModel, listener: &Listener, source: Vector) -> bool {
        match self.panner {
            _ if self.model() != model => false,
            Panner::Hrtf { direction, .. } => {
                direction.dot(listener.direction_to(source)) > SAME_DIRECTION
            }
            _ => true,
        }
    }
}

/// Idle strips stay connected to their bus, so that a trigger makes one node: its source.
pub struct Pool {
    capacity: usize,
    strips: Vec<Strip>,
    gains: Vec<Gain>,
}

/// What a voice needs of a strip.
pub struct Fitting<'a> {
    pub model: PanningModel,
    pub bus: usize,
    pub listener: &'a Listener,
    pub position: Vector,
}

impl Pool {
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
        fitting: &Fitting,
        bus_input: &AudioNode,
    ) -> Option<Strip> {
        let suits = |strip: &Strip| strip.suits(fitting.model, fitting.listener, fitting.position);
        let bus = Some(fitting.bus);
        let found = self
            .strips
            .iter()
            .rposition(|strip| strip.bus == bus && suits(strip));
        let mut strip = match found.or_else(|| self.strips.iter().position(suits)) {
            Some(index) => self.strips.remove(index),
            None => Strip::new(context, fitting.model)?,
        };
        if strip.bus != bus {
            if std::mem::replace(&mut strip.bus, bus).is_some() {
                let _ = strip.output().disconnect();
            }
            let _ = strip.output().connect_with_audio_node(bus_input);
        }
        Some(strip)
    }

    pub fn return_strip(&mut self, strip: Strip) {
        self.strips.push(strip);
        if self.strips.len() > self.capacity {
            let _ = self.strips.remove(0).output().disconnect();
        }
    }

    /// A gain for one layer of a voice that has several.
    pub fn take_gain(&mut self, context: &BaseAudioContext) -> Option<Gain> {
        self.gains.pop().or_else(|| Gain::new(context))
    }

    pub fn return_gain(&mut self, gain: Gain) {
        let _ = gain.node.disconnect();
        if self.gains.len() < self.capacity {
            self.gains.push(gain);
        }
    }
}

/// A moving PannerNode costs Chromium eight times as much unless every parameter of the panner
/// and the listener is k-rate. Firefox has neither the setting nor the listener's parameters.
pub fn use_block_rate(owner: &JsValue, vectors: &[&str]) {
    for vector in vectors {
        for axis in ["X", "Y", "Z"] {
            if let Ok(param) = Reflect::get(owner, &[vector, axis].concat().into()) {
                let _ = Reflect::set(&param, &"automationRate".into(), &"k-rate".into());
            }
        }
    }
}
