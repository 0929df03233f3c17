use wasm_bindgen::prelude::*;

use crate::contact::markup::Markup;
use crate::data::{Declared, Value, describe};
use crate::definition::Definition;
use crate::manifest::Manifest;
use crate::manifest::settings::Choices;

/// The declared types of each stored format.
#[wasm_bindgen(js_name = describeFormats)]
pub fn describe_formats() -> JsValue {
    let formats = [
        ("definitions", describe(&[Definition::SHAPE])),
        ("markup", describe(&[Markup::SHAPE])),
        ("manifest", describe(&[Manifest::SHAPE, Choices::SHAPE])),
    ];
    let entries = formats.map(|(name, types)| (name.to_owned(), types));
    JsValue::from(&Value::Object(entries.into()))
}
