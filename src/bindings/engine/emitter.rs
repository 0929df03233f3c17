use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::option;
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

    /// Puts it at the origin, and gives the address of its x, y and z. JavaScript writes there,
    /// because a call for each of thousands of emitters would cost as much as the rest of a frame.
    pub fn place(&self) -> *mut f64 {
        self.0.is_placed.set(true);
        self.0.position.as_ptr().cast()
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
