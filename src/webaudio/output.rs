use wasm_bindgen::prelude::*;
use web_sys::{AudioNode, BaseAudioContext};

use super::buses::BusGraph;
use super::clock::ClockMap;
use super::host::page_time_ms;
use super::param::Gain;
use super::strip::{Pool, use_block_rate};
use crate::voice::Listener;

const BLOCK_FRAMES: f64 = 128.0;
/// Until a sound is timed with `at`, the clock is read on only one frame in this many.
const IDLE_READING_FRAMES: u32 = 8;

// web-sys lacks these. An offline context, and some browsers, leave them undefined.
#[wasm_bindgen]
extern "C" {
    type Timing;

    #[wasm_bindgen(method, getter, js_name = baseLatency)]
    fn base_latency(this: &Timing) -> Option<f64>;

    #[wasm_bindgen(method, getter, js_name = outputLatency)]
    fn output_latency(this: &Timing) -> Option<f64>;

    #[wasm_bindgen(method, catch, js_name = getOutputTimestamp)]
    fn output_timestamp(this: &Timing) -> Result<Timing, JsValue>;

    #[wasm_bindgen(method, getter, js_name = contextTime)]
    fn context_time(this: &Timing) -> f64;

    #[wasm_bindgen(method, getter, js_name = performanceTime)]
    fn performance_time(this: &Timing) -> f64;
}

/// A context, and all that the engine keeps in it.
pub struct Output {
    pub context: BaseAudioContext,
    pub offline: bool,
    pub sample_rate: f64,
    /// Seconds, in whole blocks. The audio thread renders in bursts, so anything that must begin
    /// exactly (a fade, layers that belong together) is scheduled at least this far ahead.
    pub lead: f64,
    pub exit: Gain,
    pub buses: BusGraph,
    pub pool: Pool,
    pub clock: ClockMap,
    clock_is_needed: bool,
    frames: u32,
    written_listener: Option<Listener>,
}

impl Output {
    pub fn new(
        context: BaseAudioContext,
        destination: &AudioNode,
        offline: bool,
        pool_size: usize,
    ) -> Option<Self> {
        let exit = Gain::new(&context)?;
        exit.node.connect_with_audio_node(destination).ok()?;
        let sample_rate = f64::from(context.sample_rate());
        let block = BLOCK_FRAMES / sample_rate;
        let burst = context
            .unchecked_ref::<Timing>()
            .base_latency()
            .unwrap_or(0.0)
            .max(0.01);
        Some(Self {
            lead: if offline {
                0.0
            } else {
                ((burst / block).ceil() + 1.0) * block
            },
            context,
            offline,
            sample_rate,
            exit,
            buses: BusGraph::default(),
            pool: Pool::new(pool_size),
            clock: ClockMap::default(),
            clock_is_needed: false,
            frames: 0,
            written_listener: None,
        })
    }

    /// Seconds from the audio clock to the speakers.
    pub fn latency(&self) -> f64 {
        let timing: &Timing = self.context.unchecked_ref();
        timing.base_latency().unwrap_or(0.0) + timing.output_latency().unwrap_or(0.0)
    }

    /// Call on each frame while the context runs.
    pub fn track_clock(&mut self) {
        self.frames = (self.frames + 1) % IDLE_READING_FRAMES;
        if self.clock_is_needed || self.frames == 0 {
            self.read_clock();
        }
    }

    /// Call before `audio_time_at`, if the context runs.
    pub fn read_clock_for_timing(&mut self) {
        self.clock_is_needed = true;
        self.read_clock();
    }

    fn read_clock(&mut self) {
        let page_now = page_time_ms() / 1000.0;
        if self.offline || !self.clock.wants_reading(page_now) {
            return;
        }
        let timing: &Timing = self.context.unchecked_ref();
        if let Ok(stamp) = timing.output_timestamp() {
            let (heard, at) = (stamp.context_time(), stamp.performance_time() / 1000.0);
            // It reads zero at first, and after a suspension it is stale for a moment.
            if heard > 0.0 && (page_now - at).abs() < 0.25 {
                self.clock.observe(page_now, heard - at);
            }
        }
    }

    /// The audio time that is heard at a moment of `performance.now()`.
    pub fn audio_time_at(&self, page_ms: f64, now: f64) -> f64 {
        let guess = || now - self.latency() + (page_ms - page_time_ms()) / 1000.0;
        self.clock
            .audio_time_at(page_ms / 1000.0)
            .unwrap_or_else(guess)
    }

    /// Only HRTF panners read the context's listener, so it is left alone until there is one.
    pub fn write_listener(&mut self, listener: &Listener) {
        let before = self.written_listener.replace(*listener);
        if before.as_ref() == Some(listener) {
            return;
        }
        let target = self.context.listener();
        if before.is_none() {
            use_block_rate(&target, &["position", "forward", "up"]);
        }
        let Listener {
            position,
            forward,
            up,
            ..
        } = listener;
        target.set_position(position.x, position.y, position.z);
        target.set_orientation(forward.x, forward.y, forward.z, up.x, up.y, up.z);
    }
}
