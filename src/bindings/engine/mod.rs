//! The runtime's exports for definitions and the engine.

mod definitions;
mod emitter;
mod instances;
mod mixer;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AudioNode, BaseAudioContext};

use crate::bindings::edge::to_js;
use crate::definition::check::Checked;
use crate::error::Result;
use crate::voice::Vector;
use crate::webaudio::{Budget, CompiledEvent, Engine, Gate, Host, Stats};

#[wasm_bindgen]
pub struct RawEngine(Engine);

/// Freed when JavaScript collects it, which follows the definition that it was made from.
#[wasm_bindgen]
pub struct RawEvent(Rc<CompiledEvent>);

#[wasm_bindgen]
impl RawEvent {
    /// The `SampleFile` of each sample.
    pub fn files(&self) -> js_sys::Array {
        self.0.files()
    }
}

#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, voices: usize, hrtf_voices: usize, seed: Option<f64>) -> Self {
        // Without entropy the picks are merely the same on each run.
        let seed = seed.map_or_else(|| getrandom::u64().unwrap_or(0) as i64, |seed| seed as i64);
        Self(Engine::new(
            host,
            Budget {
                voices,
                hrtf_voices,
            },
            seed,
        ))
    }

    pub fn connect(
        &mut self,
        context: BaseAudioContext,
        destination: &AudioNode,
        offline: bool,
    ) -> Result<()> {
        self.0.connect(context, destination, offline)
    }

    pub fn compile(&mut self, event: &JsValue) -> Result<RawEvent> {
        Ok(RawEvent(Rc::new(
            self.0.compile(definitions::read_event(event)?),
        )))
    }

    #[wasm_bindgen(js_name = filesChanged)]
    pub fn files_changed(&mut self) {
        self.0.files_changed();
    }

    #[wasm_bindgen(js_name = setGate)]
    pub fn set_gate(&mut self, gate: &str) {
        self.0.set_gate(match gate {
            "open" => Gate::Open,
            "opening" => Gate::Opening,
            _ => Gate::Locked,
        });
    }

    #[wasm_bindgen(js_name = moveListener)]
    pub fn move_listener(&mut self, x: f64, y: f64, z: f64) {
        let position = &mut self.0.listener.position;
        *position = Vector::checked(x, y, z).unwrap_or(*position);
    }

    #[wasm_bindgen(js_name = turnListener)]
    pub fn turn_listener(&mut self, x: f64, y: f64, z: f64, up_x: f64, up_y: f64, up_z: f64) {
        self.0.listener.turn(
            Vector { x, y, z },
            Vector {
                x: up_x,
                y: up_y,
                z: up_z,
            },
        );
    }

    /// `by_frame` tells the game's own calls from those of the idle timer.
    pub fn update(&mut self, by_frame: bool) -> bool {
        if by_frame {
            self.0.note_frame();
        }
        self.0.update()
    }

    pub fn latency(&self) -> f64 {
        self.0.latency()
    }

    #[wasm_bindgen(js_name = lookAhead)]
    pub fn look_ahead(&self) -> f64 {
        self.0.look_ahead()
    }

    pub fn stats(&mut self) -> Result<JsValue> {
        Ok(to_js(&self.0.stats()))
    }

    #[wasm_bindgen(js_name = fadeAway)]
    pub fn fade_away(&mut self) -> f64 {
        self.0.fade_away()
    }

    pub fn disconnect(&mut self) {
        self.0.disconnect();
    }
}

#[wasm_bindgen(js_name = idleEngineStats)]
pub fn idle_engine_stats() -> Result<JsValue> {
    Ok(to_js(&Stats::default()))
}

/// `subject` names the call that was given the value.
fn option(subject: &str, checked: Checked) -> Result<()> {
    checked.map_err(|fault| fault.into_error("invalid-option", subject))
}
