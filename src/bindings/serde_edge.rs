//! As `edge`, for the serde types of the tools and the legacy components.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::edge::to_value;
use crate::data;
use crate::error::{Error, Result};

pub fn from_js<T: DeserializeOwned>(
    input: &JsValue,
    code: &'static str,
    subject: &str,
) -> Result<T> {
    to_value(input)
        .and_then(|value| data::deserialize(&value))
        .map_err(|fault| fault.into_error(code, subject))
}

/// Gives what `JSON.parse` would: plain objects for maps, and `null` for `None`.
pub fn to_js<T: Serialize + ?Sized>(output: &T) -> Result<JsValue> {
    output
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_err(|_| Error::new("internal", "a result has no JavaScript form"))
}
