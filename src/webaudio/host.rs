//! The package's own JavaScript, for what is asynchronous: fetching, media elements, promises.
//! None of it runs users' code or calls back into Rust before returning.

use wasm_bindgen::prelude::*;
use web_sys::AudioNode;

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

    #[wasm_bindgen(method, js_name = callAtTaskEnd)]
    pub fn call_at_task_end(this: &Host);

    #[wasm_bindgen(method, js_name = callAt)]
    pub fn call_at(this: &Host, audio_time: f64);

    /// The audio of one sample, from the first of its URLs that works.
    pub type SampleFile;

    #[wasm_bindgen(method, getter)]
    pub fn streams(this: &SampleFile) -> bool;

    /// An `AudioBuffer`; `null` if every URL has failed; `undefined` while it loads.
    #[wasm_bindgen(method)]
    pub fn request(this: &SampleFile, is_new_play: bool) -> JsValue;

    #[wasm_bindgen(method)]
    pub fn open(this: &SampleFile, id: f64, looping: bool, offset: f64) -> MediaStream;

    /// The JavaScript face of one instance.
    pub type Handle;

    /// With no reason, it has finished.
    #[wasm_bindgen(method)]
    pub fn finish(this: &Handle, reason: Option<&str>);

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

    #[wasm_bindgen(method, js_name = setRate)]
    pub fn set_rate(this: &MediaStream, rate: f64);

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
