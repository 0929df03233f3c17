use wasm_bindgen::prelude::*;

use super::emitter::RawEmitter;
use super::{RawEngine, duration, option};
use crate::bindings::edge::to_js;
use crate::definition::check;
use crate::error::Result;
use crate::event::Setting;
use crate::playback::{Command, InstanceId};

#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(js_name = defineParameter)]
    pub fn define_parameter(&mut self, name: &str, value: &JsValue) -> Result<()> {
        let setting = required_setting(name, value)?;
        (self.0).change_mixer(|mixer| mixer.define_parameter(name, setting));
        Ok(())
    }

    #[wasm_bindgen(js_name = setParameter)]
    pub fn set_parameter(&mut self, name: &str, value: &JsValue, seconds: f64) -> Result<()> {
        let setting = required_setting(name, value)?;
        (self.0).set_parameter(
            None,
            name,
            Some(setting),
            duration(SUBJECT, "duration", seconds)?,
        );
        Ok(())
    }

    /// Each of its instances must then be given to `followParameters`.
    #[wasm_bindgen(js_name = setEmitterParameter)]
    pub fn set_emitter_parameter(
        &mut self,
        emitter: &RawEmitter,
        name: &str,
        value: &JsValue,
        seconds: f64,
    ) -> Result<()> {
        let (setting, duration) = (
            setting(name, value)?,
            duration(SUBJECT, "duration", seconds)?,
        );
        (self.0).set_parameter(Some(&emitter.0), name, setting, duration);
        Ok(())
    }

    #[wasm_bindgen(js_name = followParameters)]
    pub fn follow_parameters(&mut self, id: f64) {
        self.0.follow_parameters(InstanceId::from_number(id));
    }

    #[wasm_bindgen(js_name = setInstanceParameter)]
    pub fn set_instance_parameter(
        &mut self,
        id: f64,
        name: &str,
        value: &JsValue,
        seconds: f64,
    ) -> Result<()> {
        let (setting, duration) = (
            setting(name, value)?,
            duration(SUBJECT, "duration", seconds)?,
        );
        self.command(id, Command::SetParameter(name, setting.as_ref(), duration));
        Ok(())
    }

    /// Where it has got to.
    pub fn parameter(&self, name: &str) -> JsValue {
        match self.0.mixer().parameter(name) {
            Some(Setting { number, name: None }) => number.value_at(self.0.moment().now).into(),
            Some(named) => to_js(named),
            None => 0.into(),
        }
    }
}

const SUBJECT: &str = "parameter";
const NOT_A_VALUE: &str = "must be a finite number, or a name";

/// `None` for null.
fn setting(name: &str, value: &JsValue) -> Result<Option<Setting>> {
    match value.as_f64() {
        Some(number) if number.is_finite() => Ok(Some(Setting::of(number))),
        _ if value.is_null() || value.is_undefined() => Ok(None),
        _ => {
            let text = value.as_string();
            option(SUBJECT, check::require(text.is_some(), name, NOT_A_VALUE))?;
            Ok(text.as_deref().map(Setting::named))
        }
    }
}

fn required_setting(name: &str, value: &JsValue) -> Result<Setting> {
    option(SUBJECT, check::named("name", name))?;
    let setting = setting(name, value)?;
    option(
        SUBJECT,
        check::require(setting.is_some(), name, NOT_A_VALUE),
    )?;
    Ok(setting.unwrap_or(Setting::of(0.0)))
}
