use wasm_bindgen::prelude::*;

use crate::bindings::edge::{from_js, to_js, to_value};
use crate::data::record;
use crate::definition::{AnimationCurve, Definition, EventDescription, Parameters, pool};
use crate::error::Result;
use crate::event::{ClipGraph, History};
use crate::units::{Cents, Decibels, Seconds};

pub(super) const INVALID: &str = "invalid-definition";

/// Checks any definition, and returns its JSON with the defaults filled in.
#[wasm_bindgen(js_name = checkDefinition)]
pub fn check_definition(json: &JsValue) -> Result<JsValue> {
    let value = to_value(json).map_err(|fault| fault.into_error(INVALID, "definition"))?;
    Ok(to_js(&Definition::read(&value)?))
}

#[wasm_bindgen(js_name = evaluateCurve)]
pub fn evaluate_curve(curve: &JsValue, time: f64) -> Result<f64> {
    Ok(from_js::<AnimationCurve>(curve, INVALID, "curve")?.evaluate(time))
}

#[wasm_bindgen(js_name = readPool)]
pub fn read_pool(manifest: &JsValue, name: &str) -> Result<JsValue> {
    let value = to_value(manifest).map_err(|fault| fault.into_error("invalid-manifest", name))?;
    Ok(to_js(&pool::read_pool(&value, name)?))
}

/// Plain objects can stand in for definitions, so nothing is taken as already checked.
pub(super) fn read_event(json: &JsValue) -> Result<EventDescription> {
    from_js(json, INVALID, "event")
}

record! {
    struct ResolveOptions: Plain {
        "seed" seed: i64;
        "parameters" parameters: Parameters = Empty;
        "history" history: History = Empty;
    }
}

record! {
    struct ResolvedEvent: Plain {
        "voices" voices: Vec<ResolvedVoice>;
        "history" history: History;
    }
}

record! {
    struct ResolvedVoice: Plain {
        "url" url: String;
        "gain" gain: Decibels;
        "pitch" pitch: Cents;
        "loop" looping: bool;
        "start" start: Seconds;
        "end" end: Option<Seconds>;
        "attack" attack: Seconds;
        "startsAfter" starts_after: Vec<ResolvedMoment>;
    }
}

record! {
    struct ResolvedMoment: Plain {
        "voice" voice: Option<u32>;
        "delay" delay: Seconds;
    }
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
    let mut voices = Vec::new();
    for voice in &graph.resolve(seed, &parameter, &mut history).voices {
        let sample = &graph.samples[voice.sample];
        let blended = Decibels::of_volume(graph.blend_volume(&voice.live_curves, &parameter));
        let mut starts_after = Vec::new();
        for moment in &voice.starts_after {
            starts_after.push(ResolvedMoment {
                voice: moment.voice.map(|voice| voice as u32),
                delay: Seconds(moment.delay),
            });
        }
        voices.push(ResolvedVoice {
            url: sample.url.clone(),
            gain: Decibels(voice.gain) + blended,
            pitch: Cents(voice.pitch),
            looping: sample.looping,
            start: sample.start,
            end: sample.end,
            attack: sample.attack,
            starts_after,
        });
    }
    Ok(to_js(&ResolvedEvent { voices, history }))
}
