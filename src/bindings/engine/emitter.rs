use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::option;
use super::space::set_vector;
use crate::bindings::edge::{from_js, to_js};
use crate::definition::check;
use crate::error::Result;
use crate::playback::Emitter;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawEmitter(pub(super) Rc<Emitter>);

#[wasm_bindgen]
impl RawEmitter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts it at the origin, and gives the address of its position, which its direction follows.
    /// JavaScript writes there, because a call for each of thousands of emitters would cost as much as the rest of a frame.
    pub fn place(&self) -> *mut f64 {
        self.0.is_placed.set(true);
        self.0.position.as_ptr().cast()
    }

    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&self, is_given: bool, x: f64, y: f64, z: f64) {
        set_vector(
            &mut self.0.speedometer.borrow_mut().given,
            is_given,
            (x, y, z),
        );
    }

    /// The address of a parameter's number, or 0. It holds until that parameter is next set by a
    /// call, and JavaScript writes there as it does a position.
    #[wasm_bindgen(js_name = addressOf)]
    pub fn address_of(&self, name: &str) -> *mut f64 {
        let mut parameters = self.0.parameters.borrow_mut();
        (parameters.get_mut(name)).map_or(std::ptr::null_mut(), |each| &raw mut each.number.to)
    }

    #[wasm_bindgen(js_name = setVolume)]
    pub fn set_volume(&self, volume: f64) -> Result<()> {
        option("emitter", check::volume("volume", volume))?;
        self.0.volume.set(volume);
        Ok(())
    }

    #[wasm_bindgen(js_name = setOcclusion)]
    pub fn set_occlusion(&self, occlusion: f64) -> Result<()> {
        option("emitter", check::between("occlusion", occlusion, 0, 1))?;
        self.0.occlusion.set(occlusion);
        Ok(())
    }

    pub fn history(&self) -> Result<JsValue> {
        Ok(to_js(&*self.0.history.borrow()))
    }

    #[wasm_bindgen(js_name = setHistory)]
    pub fn set_history(&self, history: &JsValue) -> Result<()> {
        self.0
            .history
            .replace(from_js(history, "invalid-option", "history")?);
        Ok(())
    }
}
