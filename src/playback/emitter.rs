use std::cell::{Cell, RefCell};

use crate::event::{Glide, History, Settings};
use crate::mixer::Mixer;
use crate::space::{Speedometer, Vector};

/// What an emitter's instances share. They keep it alive, so they can outlast the emitter.
#[repr(C)]
pub struct Emitter {
    pub position: Cell<Vector>,
    /// Of any length. With none, its cones do nothing.
    pub direction: Cell<Vector>,
    pub speedometer: RefCell<Speedometer>,
    /// Until it is, its sounds are wherever the listener is.
    pub is_placed: Cell<bool>,
    pub volume: Cell<f64>,
    pub occlusion: Cell<f64>,
    pub parameters: RefCell<Settings>,
    pub history: RefCell<History>,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            position: Cell::default(),
            direction: Cell::default(),
            speedometer: RefCell::default(),
            is_placed: Cell::new(false),
            volume: Cell::new(1.0),
            occlusion: Cell::new(0.0),
            parameters: RefCell::default(),
            history: RefCell::default(),
        }
    }
}

impl Emitter {
    /// Its own value, or else the global one.
    pub(super) fn parameter(&self, name: &str, mixer: &Mixer) -> Glide {
        let own = self.parameters.borrow();
        let setting = own.get(name).or_else(|| mixer.parameter(name));
        setting.map_or(Glide::resting_at(0.0), |setting| setting.number)
    }
}
