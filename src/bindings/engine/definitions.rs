use wasm_bindgen::prelude::*;

use crate::bindings::edge::{from_js, to_js, to_value};
use crate::data::{Declared, record, with_defaults};
use crate::definition::{
    AnimationCurve, BindingTarget, Definition, EventDescription, SoundBank, pool,
};
use crate::error::Result;
use crate::event::{ClipGraph, GivenSettings, History, Setting, Settings};
use crate::units::{AudioTime, Cents, Decibels, Seconds};

pub(super) const INVALID: &str = "invalid-definition";

/// Checks any definition, and returns its JSON with the defaults filled in.
#[wasm_bindgen(js_name = checkDefinition)]
pub fn check_definition(json: &JsValue) -> Result<JsValue> {
    let value = to_value(json).map_err(|fault| fault.into_error(INVALID, "definition"))?;
    let shape = match Definition::read(&value)? {
        // It may have no tag.
        Definition::Bank(_) => SoundBank::SHAPE,
        _ => Definition::SHAPE,
    };
    Ok(JsValue::from(&with_defaults(&value, shape)))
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
        "parameters" parameters: GivenSettings = Empty;
        "laps" laps: u32 = Number(16.0);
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
    let graph = ClipGraph::new(&read_event(event)?);
    let ResolveOptions {
        seed,
        parameters,
        mut history,
        laps,
    } = from_js(options, "invalid-option", "resolveEvent")?;
    let (parameters, mut inputs) = (Settings::from(parameters), Vec::new());
    for name in &graph.parameters {
        inputs.push(parameters.get(name).cloned().unwrap_or(Setting::of(0.0)));
    }
    let resolution = graph.resolve(graph.root, seed, (&inputs, AudioTime::ZERO), &mut history);
    let mut voices = Vec::new();
    for pick in graph.unroll(&resolution, &inputs, laps) {
        let node = &graph.nodes[pick.node];
        let sample = &graph.samples[node.samples.start];
        let bound = |target, own| graph.bound(pick.node, target, own, (&inputs, AudioTime::ZERO));
        let mut starts_after = Vec::new();
        for moment in &pick.starts_after {
            starts_after.push(ResolvedMoment {
                voice: moment.pick.map(|pick| pick as u32),
                delay: Seconds(moment.delay),
            });
        }
        voices.push(ResolvedVoice {
            url: sample.url.clone(),
            gain: Decibels(pick.gain) + Decibels::of_volume(bound(BindingTarget::Volume, 1.0)),
            pitch: Cents(bound(BindingTarget::Pitch, pick.pitch)),
            looping: sample.looping,
            start: sample.start,
            end: sample.end,
            attack: sample.attack,
            starts_after,
        });
    }
    Ok(to_js(&ResolvedEvent { voices, history }))
}
