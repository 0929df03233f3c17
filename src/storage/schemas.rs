//! JSON Schemas of the files that people edit, made from the types that read and write them.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use crate::contact::markup::{self, Markup};
use crate::definition::{BANK_FORMAT, JSON_VERSION, SoundBank};
use crate::slice::manifest::{self, Manifest};
use crate::slice::settings::Choices;

/// The definitions in a bank whose place already says what they are, so their tag is optional.
const TAGGED: [&str; 5] = [
    "AnimationCurve",
    "BusDefinition",
    "DuckingRule",
    "EventDescription",
    "MixerSnapshot",
];

/// Each schema under its file name.
pub fn all() -> Value {
    json!({
        "bank.json": bank(),
        "slices.json": slices(),
        "contacts.json": document::<Markup>(generator(), markup::FORMAT, markup::VERSION),
    })
}

/// schemars leaves out the tag of a struct that is not inside an enum.
fn bank() -> Value {
    let mut schema = document::<SoundBank>(generator(), BANK_FORMAT, JSON_VERSION);
    schema["properties"]["type"] = json!({ "const": "SoundBank" });
    for name in TAGGED {
        schema["definitions"][name]["properties"]["type"] = json!({ "const": name });
    }
    schema
}

/// [`Manifest`] is what gets written. What is read back may leave out all that is measured.
fn slices() -> Value {
    let mut generator = generator();
    let choices = generator.subschema_for::<Choices>();
    let mut schema = document::<Manifest>(generator, manifest::FORMAT, manifest::VERSION);
    schema["required"] = json!(["clips"]);
    schema["additionalProperties"] = json!(false);
    schema["properties"]["settings"]["allOf"] = json!([choices]);

    let definitions = &mut schema["definitions"];
    remove(definitions, "Settings");
    remove(&mut definitions["Source"], "required");
    let clip = &mut definitions["Clip"];
    remove(clip, "required");
    clip["additionalProperties"] = json!(false);
    // Enough to cut it again, or enough to play it.
    clip["anyOf"] = json!([
        { "required": ["start", "end"] },
        { "required": ["file", "start", "attack", "inPool"] },
    ]);
    schema
}

/// Draft 7, because editors support all of it.
fn generator() -> SchemaGenerator {
    // Validators do not know formats such as "uint32", and strict ones refuse the schema for them.
    let drop_number_format = RecursiveTransform(|schema: &mut Schema| {
        schema.remove("format");
    });
    let settings = SchemaSettings::draft07().with_transform(drop_number_format);
    settings.into_generator()
}

fn document<T: JsonSchema>(generator: SchemaGenerator, format: &str, version: u32) -> Value {
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    let properties = &mut schema["properties"];
    properties["$schema"] = json!({
        "description": "Where editors find this schema.",
        "type": "string",
    });
    properties["format"]["const"] = json!(format);
    properties["version"]["minimum"] = json!(1);
    properties["version"]["maximum"] = json!(version);
    schema
}

fn remove(object: &mut Value, key: &str) {
    if let Some(fields) = object.as_object_mut() {
        fields.remove(key);
    }
}
