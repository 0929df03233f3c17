//! The nodes between a voice's sources and its bus.

use js_sys::Reflect;
use wasm_bindgen::JsValue;
use web_sys::{AudioNode, BaseAudioContext, PannerNode, PanningModelType, StereoPannerNode};

use super::direct;
use super::inserts::Inserts;
use super::param::{Gain, Param};
use crate::playback::{Change, Panning};
use crate::space::Vector;

/// An HRTF panner slides from its last direction for about 45 ms, which would misplace an attack.
/// So it is reused only for a sound within about 10 degrees of that direction.
const SAME_DIRECTION: f64 = 0.985;

/// Level, then fade, then panner. The first two are apart so that neither disturbs the other.
pub struct Strip {
    pub level: Gain,
    pub fade: Gain,
    panner: Panner,
    pub inserts: Inserts,
    pub bus: Option<usize>,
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
    pub fn new(context: &BaseAudioContext, panning: &Panning) -> Option<Self> {
        let panner = match panning {
            Panning::None => Panner::None,
            Panning::EqualPower(_) => {
                let node = StereoPannerNode::new(context).ok()?;
                let pan = Param::new(node.pan(), 0.0);
                Panner::EqualPower(node, pan)
            }
            Panning::Hrtf(..) => {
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
            inserts: Inserts::default(),
            bus: None,
        };
        direct::connect(&strip.level.node, &strip.fade.node);
        if !matches!(panning, Panning::None) {
            // Given stereo, one panner adds the channels together and the other keeps them apart.
            strip.level.fix_channels(1);
            direct::connect(&strip.fade.node, strip.output());
        }
        Some(strip)
    }

    pub fn input(&self) -> &AudioNode {
        self.inserts.input().unwrap_or(&self.level.node)
    }

    pub fn channels(&self) -> u32 {
        if matches!(self.panner, Panner::None) {
            2
        } else {
            1
        }
    }

    pub fn output(&self) -> &AudioNode {
        match &self.panner {
            Panner::None => &self.fade.node,
            Panner::EqualPower(node, _) => node,
            Panner::Hrtf { node, .. } => node,
        }
    }

    pub fn set_panning(&mut self, panning: &Panning, change: Change) {
        match (&mut self.panner, *panning) {
            (Panner::EqualPower(_, param), Panning::EqualPower(pan)) => param.set(pan, change),
            (
                Panner::Hrtf {
                    node,
                    position,
                    direction,
                },
                Panning::Hrtf(listener, source),
            ) => {
                *direction = listener.direction_to(source);
                if position.replace(source) != Some(source) {
                    node.set_position(source.x, source.y, source.z);
                }
            }
            _ => {}
        }
    }

    pub fn suits(&self, panning: &Panning) -> bool {
        match (&self.panner, *panning) {
            (Panner::None, Panning::None) | (Panner::EqualPower(..), Panning::EqualPower(_)) => {
                true
            }
            (Panner::Hrtf { direction, .. }, Panning::Hrtf(listener, source)) => {
                direction.dot(listener.direction_to(source)) > SAME_DIRECTION
            }
            _ => false,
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
