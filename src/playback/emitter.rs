use std::cell::{Cell, RefCell};

use crate::definition::Parameters;
use crate::event::History;
use crate::mixer::Mixer;
use crate::space::Vector;

/// What an emitter's instances share. They keep it alive, so they can outlast the emitter.
pub struct Emitter {
    pub position: Cell<Vector>,
    /// Until it is, its sounds are wherever the listener is.
    pub is_placed: Cell<bool>,
    pub volume: Cell<f64>,
    pub parameters: RefCell<Parameters>,
    pub history: RefCell<History>,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            position: Cell::default(),
            is_placed: Cell::new(false),
            volume: Cell::new(1.0),
            parameters: RefCell::default(),
            history: RefCell::default(),
        }
    }
}

impl Emitter {
    /// Its own value, or else the global one.
    pub(super) fn parameter(&self, name: &str, mixer: &Mixer) -> f64 {
        let own = self.parameters.borrow().get(name);
        own.unwrap_or_else(|| mixer.parameter(name))
    }
}
