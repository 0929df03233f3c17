//! The WebAudio calls that every trigger and every frame make. web-sys wraps each of them in a
//! `try` and keeps its result, which doubles the cost of the crossing. None can throw here: nodes
//! are of one context, and times and values are finite.

use wasm_bindgen::prelude::*;
use web_sys::{AudioBufferSourceNode, AudioNode, AudioParam, BaseAudioContext};

/// Firefox throws at a time past 2^23 seconds, which is 97 days.
const LATEST: f64 = 8e6;

#[wasm_bindgen]
extern "C" {
    type Direct;

    #[wasm_bindgen(method, js_name = createBufferSource)]
    fn create_buffer_source(this: &Direct) -> AudioBufferSourceNode;

    #[wasm_bindgen(method)]
    fn connect(this: &Direct, input: &AudioNode);

    #[wasm_bindgen(method, js_name = setValueAtTime)]
    fn set_value_at_time(this: &Direct, value: f32, time: f64);

    #[wasm_bindgen(method, js_name = linearRampToValueAtTime)]
    fn linear_ramp_to_value_at_time(this: &Direct, value: f32, time: f64);

    #[wasm_bindgen(method, js_name = setTargetAtTime)]
    fn set_target_at_time(this: &Direct, value: f32, time: f64, time_constant: f64);

    #[wasm_bindgen(method, js_name = cancelScheduledValues)]
    fn cancel_scheduled_values(this: &Direct, time: f64);
}

fn direct(object: &JsValue) -> &Direct {
    object.unchecked_ref()
}

pub fn source_into(context: &BaseAudioContext, input: &AudioNode) -> AudioBufferSourceNode {
    let source = direct(context).create_buffer_source();
    connect(&source, input);
    source
}

pub fn connect(from: &AudioNode, to: &AudioNode) {
    direct(from).connect(to);
}

pub fn set_value(param: &AudioParam, value: f32, time: f64) {
    direct(param).set_value_at_time(value, time.min(LATEST));
}

pub fn ramp_to(param: &AudioParam, value: f32, time: f64) {
    direct(param).linear_ramp_to_value_at_time(value, time.min(LATEST));
}

pub fn set_target(param: &AudioParam, value: f32, time: f64, time_constant: f64) {
    direct(param).set_target_at_time(value, time.min(LATEST), time_constant);
}

pub fn cancel_from(param: &AudioParam, time: f64) {
    direct(param).cancel_scheduled_values(time.min(LATEST));
}
