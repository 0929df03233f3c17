use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::bindings::edge::{from_js, to_js, to_value};
use crate::definition::Definition;
use crate::definition::check::Checked;
use crate::definition::{AnimationCurve, EventDescription, Parameters, pool};
use crate::error::Result;
use crate::event::{ClipGraph, Cue, History};
use crate::units::Decibels;

pub(super) const INVALID: &str = "invalid-definition";

/// Checks any definition, and returns its JSON with the defaults filled in.
#[wasm_bindgen(js_name = checkDefinition)]
pub fn check_definition(json: &JsValue) -> Result<JsValue> {
    let value = to_value(json).map_err(|fault| fault.into_error(INVALID, "definition"))?;
    to_js(&Definition::read(&value)?)
}

#[wasm_bindgen(js_name = evaluateCurve)]
pub fn evaluate_curve(curve: &JsValue, time: f64) -> Result<f64> {
    Ok(from_js::<AnimationCurve>(curve, INVALID, "curve")?.evaluate(time))
}

#[wasm_bindgen(js_name = readPool)]
pub fn read_pool(manifest: &JsValue, name: &str) -> Result<JsValue> {
    let value = to_value(manifest).map_err(|fault| fault.into_error("invalid-manifest", name))?;
    to_js(&pool::read_pool(&value, name)?)
}

/// Plain objects can stand in for definitions, so nothing is taken as already checked.
pub(super) fn read_checked<T: DeserializeOwned>(
    json: &JsValue,
    subject: &str,
    check: fn(&T) -> Checked,
) -> Result<T> {
    let definition = from_js(json, INVALID, subject)?;
    check(&definition).map_err(|fault| fault.into_error(INVALID, subject))?;
    Ok(definition)
}

pub(super) fn read_event(json: &JsValue) -> Result<EventDescription> {
    read_checked(json, "event", EventDescription::check)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResolveOptions {
    seed: i64,
    #[serde(default)]
    parameters: Parameters,
    #[serde(default)]
    history: History,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResolvedVoice<'a> {
    url: &'a str,
    gain: f64,
    pitch: f64,
    #[serde(rename = "loop")]
    looping: bool,
    start: f64,
    end: Option<f64>,
    attack: f64,
    starts_after: &'a [Cue],
}

#[derive(Serialize)]
struct Resolved<'a> {
    voices: Vec<ResolvedVoice<'a>>,
    history: History,
}

#[wasm_bindgen(js_name = resolveEvent)]
pub fn resolve_event(event: &JsValue, options: &JsValue) -> Result<JsValue> {
    let graph = ClipGraph::new(&read_event(event)?.root_clip);
    let ResolveOptions {
        seed,
        parameters,
        mut history,
    } = from_js(options, "invalid-option", "resolveEvent")?;
    let parameter = |name: &str| parameters.get(name).unwrap_or(0.0);
    let resolution = graph.resolve(seed, &parameter, &mut history);
    let voices = resolution.voices.iter().map(|voice| {
        let sample = &graph.samples[voice.sample];
        ResolvedVoice {
            url: &sample.url,
            gain: voice.gain
                + Decibels::of_volume(graph.blend_volume(&voice.live_curves, &parameter)).0,
            pitch: voice.pitch,
            looping: sample.looping,
            start: sample.start.0,
            end: sample.end.map(|end| end.0),
            attack: sample.attack.0,
            starts_after: &voice.starts_after,
        }
    });
    to_js(&Resolved {
        voices: voices.collect(),
        history,
    })
}
