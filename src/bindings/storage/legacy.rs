use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::bindings::edge::to_value;
use crate::bindings::serde_edge::{from_js, to_js};
use crate::data::{Fault, Value};
use crate::error::Result;
use crate::storage::legacy::{
    self, Converter, INVALID, Record, Settings, SoundController, SoundEmitter, SoundTrack, Strings,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordOptions {
    version: Option<u32>,
    strings: Option<Strings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DatasetOptions {
    strings: Option<Strings>,
}

#[wasm_bindgen(js_name = emitterFromJSON)]
pub fn emitter_from_json(json: &JsValue, subject: &str) -> Result<JsValue> {
    to_js(&read_json(json, subject, SoundEmitter::from_json)?)
}

#[wasm_bindgen(js_name = trackFromJSON)]
pub fn track_from_json(json: &JsValue) -> Result<JsValue> {
    to_js(&read_json(json, "SoundTrack", SoundTrack::from_json)?)
}

#[wasm_bindgen(js_name = controllerFromJSON)]
pub fn controller_from_json(json: &JsValue, subject: &str) -> Result<JsValue> {
    to_js(&read_json(json, subject, SoundController::from_json)?)
}

#[wasm_bindgen(js_name = emitterFromBinary)]
pub fn emitter_from_binary(bytes: &Uint8Array, options: &JsValue) -> Result<JsValue> {
    read_record::<SoundEmitter>(bytes, options)
}

#[wasm_bindgen(js_name = controllerFromBinary)]
pub fn controller_from_binary(bytes: &Uint8Array, options: &JsValue) -> Result<JsValue> {
    read_record::<SoundController>(bytes, options)
}

#[wasm_bindgen(js_name = datasetFromBinary)]
pub fn dataset_from_binary(bytes: &Uint8Array, options: &JsValue) -> Result<JsValue> {
    let options: DatasetOptions = from_js(options, "invalid-option", "readLegacyDataset")?;
    let strings = options.strings.unwrap_or(Strings::Interned);
    to_js(&legacy::read_dataset(&copy(bytes)?, strings)?)
}

/// Converts one entity's components, which have been through the readers. Either may be absent.
#[wasm_bindgen(js_name = convertComponents)]
pub fn convert_components(
    entity: Option<String>,
    emitter: Option<js_sys::Object>,
    controller: Option<js_sys::Object>,
    settings: &JsValue,
) -> Result<JsValue> {
    let settings: Settings = from_js(settings, "invalid-option", "legacy conversion")?;
    let emitter = emitter.map(|json| read_json(&json, SoundEmitter::NAME, SoundEmitter::from_json));
    let controller =
        controller.map(|json| read_json(&json, SoundController::NAME, SoundController::from_json));
    let (emitter, controller) = (emitter.transpose()?, controller.transpose()?);
    let converter = Converter::new(&settings, entity.as_deref());
    to_js(&converter.convert(emitter.as_ref(), controller.as_ref())?)
}

fn read_json<T>(json: &JsValue, subject: &str, read: fn(&Value) -> Result<T, Fault>) -> Result<T> {
    let component = to_value(json).and_then(|value| read(&value));
    component.map_err(|fault| fault.into_error(INVALID, subject))
}

fn read_record<T: Record + Serialize>(bytes: &Uint8Array, options: &JsValue) -> Result<JsValue> {
    let options: RecordOptions = from_js(options, "invalid-option", T::NAME)?;
    let version = options.version.unwrap_or(T::NEWEST_VERSION);
    let strings = options.strings.unwrap_or(Strings::Plain);
    to_js(&legacy::read_record::<T>(&copy(bytes)?, version, strings)?)
}

/// Checks the size first, because wasm memory never shrinks.
fn copy(bytes: &Uint8Array) -> Result<Vec<u8>> {
    legacy::check_size(bytes.length() as usize)?;
    Ok(bytes.to_vec())
}
