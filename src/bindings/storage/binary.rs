use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::bindings::edge::{to_js, to_value};
use crate::definition::Definition;
use crate::error::Result;
use crate::storage::binary;

#[wasm_bindgen(js_name = encodeDefinition)]
pub fn encode_definition(json: &JsValue) -> Result<Vec<u8>> {
    let value =
        to_value(json).map_err(|fault| fault.into_error("invalid-definition", "definition"))?;
    binary::encode(&Definition::read(&value)?)
}

/// Returns the definition's JSON.
#[wasm_bindgen(js_name = decodeDefinition)]
pub fn decode_definition(bytes: &Uint8Array) -> Result<JsValue> {
    // Before the copy, because wasm memory never shrinks.
    binary::check_size(bytes.length() as usize)?;
    Ok(to_js(&binary::decode(&bytes.to_vec())?))
}
