//! The package's own JavaScript, for what is asynchronous: fetching, media elements, promises.
//! None of it runs users' code or calls back into Rust before returning.

use wasm_bindgen::prelude::*;
use web_sys::{AudioBuffer, AudioNode, ConvolverNode};

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method, js_name = sampleFile)]
    pub fn sample_file(
        this: &Host,
        urls: &js_sys::Array,
        stream: bool,
        joined: bool,
        cuts: &js_sys::Array,
    ) -> SampleFile;

    #[wasm_bindgen(method, js_name = dropUnaskedPieces)]
    pub fn drop_unasked_pieces(this: &Host);

    #[wasm_bindgen(method, js_name = callAtTaskEnd)]
    pub fn call_at_task_end(this: &Host);

    #[wasm_bindgen(method, js_name = callAt)]
    pub fn call_at(this: &Host, audio_time: f64);

    /// Gives the node its response, at once or when that has loaded.
    #[wasm_bindgen(method, js_name = loadResponse)]
    pub fn load_response(this: &Host, node: &ConvolverNode, url: &str, pre_delay: f64);

    #[wasm_bindgen(method, getter, js_name = framesAddedToLoops)]
    pub fn frames_added_to_loops(this: &Host) -> f64;

    #[wasm_bindgen(method, js_name = warnOfUnknownCase)]
    pub fn warn_of_unknown_case(this: &Host, event: &str, parameter: &str, name: &str);

    /// The audio of one sample, from the first of its URLs that works.
    pub type SampleFile;

    #[wasm_bindgen(method, getter)]
    pub fn streams(this: &SampleFile) -> bool;

    /// An `AudioBuffer`; `null` if every URL has failed; `undefined` while it loads.
    #[wasm_bindgen(method)]
    pub fn request(this: &SampleFile, is_new_play: bool) -> JsValue;

    /// `overlap` is 0 unless it loops, and `pieces` unless it is in pieces.
    #[wasm_bindgen(method, js_name = noteBuilt)]
    pub fn note_built(this: &SampleFile, loop_start: f64, loop_end: f64, overlap: f64, pieces: u32);

    #[wasm_bindgen(method)]
    pub fn piece(this: &SampleFile, index: u32, is_near: bool) -> Option<AudioBuffer>;

    #[wasm_bindgen(method)]
    pub fn open(this: &SampleFile, id: f64, looping: bool, offset: f64) -> MediaStream;

    /// The JavaScript face of one instance.
    #[derive(Clone)]
    pub type Handle;

    /// With no reason, it has finished.
    #[wasm_bindgen(method)]
    pub fn finish(this: &Handle, reason: Option<&str>, time: f64, duration: f64);

    #[wasm_bindgen(method, js_name = noteCue)]
    pub fn note_cue(this: &Handle, name: &str, text: Option<&str>, audio_time: f64);

    #[wasm_bindgen(method, js_name = noteCause)]
    pub fn note_cause(this: &Handle, code: &str, bus: &str, name: &str);

    #[wasm_bindgen(method, js_name = noteRelease)]
    pub fn note_release(this: &Handle, id: f64);

    /// The occluder is to be asked about the way from the listener to one of its sounds.
    #[wasm_bindgen(method, js_name = noteQuestion)]
    pub fn note_question(
        this: &Handle,
        id: f64,
        x0: f64,
        y0: f64,
        z0: f64,
        x1: f64,
        y1: f64,
        z1: f64,
    );

    pub type MediaStream;

    #[wasm_bindgen(method, getter)]
    pub fn node(this: &MediaStream) -> AudioNode;

    /// False while the browser refuses to play it until the next gesture.
    #[wasm_bindgen(method, getter)]
    pub fn sounding(this: &MediaStream) -> bool;

    #[wasm_bindgen(method)]
    pub fn play(this: &MediaStream, delay: f64);

    #[wasm_bindgen(method)]
    pub fn pause(this: &MediaStream, delay: f64);

    /// With no delay, it also calls off the changes that are still to come.
    #[wasm_bindgen(method, js_name = setRate)]
    pub fn set_rate(this: &MediaStream, rate: f64, delay: f64);

    #[wasm_bindgen(method, getter)]
    pub fn played(this: &MediaStream) -> f64;

    #[wasm_bindgen(method, getter)]
    pub fn duration(this: &MediaStream) -> f64;

    #[wasm_bindgen(method)]
    pub fn seek(this: &MediaStream, place: f64);

    #[wasm_bindgen(method)]
    fn close(this: &MediaStream);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn page_time_ms() -> f64;
}

/// Closes its element once neither the instance nor its fading tail needs it.
pub struct OpenStream(pub MediaStream);

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.0.close();
    }
}
