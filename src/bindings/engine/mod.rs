//! The runtime's exports for definitions and the engine.

mod definitions;
mod emitter;
mod inspection;
mod instances;
mod mixer;
mod music;
mod parameters;
mod space;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AudioNode, BaseAudioContext};

use crate::data::Value;
use crate::definition::check::{self, Checked};
use crate::error::{Error, Result};
use crate::playback::{Budget, CompiledEvent, Dropped, Gate, Output, Scheduler, Stats};
use crate::units::{AudioTime, Seconds};
use crate::webaudio::{Host, WebAudio};

#[wasm_bindgen]
pub struct RawEngine(Scheduler<WebAudio>);

/// Freed when JavaScript collects it, which follows the definition that it was made from.
#[wasm_bindgen]
pub struct RawEvent(Rc<CompiledEvent<WebAudio>>);

#[wasm_bindgen]
impl RawEvent {
    /// The `SampleFile` of each sample.
    pub fn files(&self) -> js_sys::Array {
        self.0.files.iter().collect()
    }

    #[wasm_bindgen(js_name = usesHrtf)]
    pub fn uses_hrtf(&self) -> bool {
        self.0.uses_hrtf()
    }

    /// Those that it reads.
    pub fn parameters(&self) -> js_sys::Array {
        let names = js_sys::Array::new();
        for name in &self.0.graph.parameters {
            names.push(&name.into());
        }
        names
    }
}

#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, voices: usize, hrtf_voices: usize, seed: Option<f64>) -> Self {
        // Without entropy the picks are merely the same on each run.
        let seed = seed.map_or_else(|| getrandom::u64().unwrap_or(0) as i64, |seed| seed as i64);
        Self(Scheduler::new(
            // Twice the budget, because fading tails hold strips too.
            WebAudio::new(host, voices.saturating_mul(2)),
            Budget {
                voices,
                hrtf_voices,
            },
            seed,
        ))
    }

    pub fn connect(
        &mut self,
        context: BaseAudioContext,
        destination: &AudioNode,
        offline_end: Option<f64>,
    ) -> Result<()> {
        let refusal = "AudioEngine: destination must be an AudioNode of the engine's context";
        let sample_rate = self
            .0
            .backend
            .connect(context, destination, offline_end.is_some());
        let sample_rate = sample_rate.ok_or_else(|| Error::new("invalid-option", refusal))?;
        self.0.connect(match offline_end.map(AudioTime) {
            Some(end) => Output::Offline { end },
            None => Output::Live { sample_rate },
        });
        Ok(())
    }

    pub fn compile(&mut self, event: &JsValue) -> Result<RawEvent> {
        Ok(RawEvent(Rc::new(
            self.0.compile(definitions::read_event(event)?),
        )))
    }

    pub fn retune(&mut self, old: &RawEvent, new: &RawEvent) {
        self.0.retune(&old.0, &new.0);
    }

    #[wasm_bindgen(js_name = knowsEvent)]
    pub fn knows_event(&self, id: &str) -> bool {
        self.0.knows_event(id)
    }

    #[wasm_bindgen(js_name = heardTime)]
    pub fn heard_time(&self) -> f64 {
        self.0.heard_time().0
    }

    #[wasm_bindgen(js_name = filesChanged)]
    pub fn files_changed(&mut self) {
        self.0.retry_waiting();
    }

    #[wasm_bindgen(js_name = hrtfLoaded)]
    pub fn hrtf_loaded(&mut self) {
        self.0.note_hrtf_loaded();
    }

    #[wasm_bindgen(js_name = setGate)]
    pub fn set_gate(&mut self, gate: &str) {
        self.0.set_gate(match gate {
            "open" => Gate::Open,
            "opening" => Gate::Opening,
            _ => Gate::Locked,
        });
    }

    /// `by_frame` tells the game's own calls from those of the idle timer.
    pub fn update(&mut self, by_frame: bool) -> bool {
        self.0.update(by_frame)
    }

    #[wasm_bindgen(js_name = endTask)]
    pub fn end_task(&mut self) {
        self.0.end_task();
    }

    pub fn latency(&self) -> f64 {
        self.0.latency().0
    }

    #[wasm_bindgen(js_name = lookAhead)]
    pub fn look_ahead(&self) -> f64 {
        self.0.look_ahead().0
    }

    pub fn stats(&self) -> JsValue {
        stats_to_js(self.0.stats())
    }

    #[wasm_bindgen(js_name = fadeAway)]
    pub fn fade_away(&mut self) -> f64 {
        self.0.fade_away().0
    }

    pub fn disconnect(&mut self) {
        self.0.close();
        self.0.backend.disconnect();
    }
}

#[wasm_bindgen(js_name = idleEngineStats)]
pub fn idle_engine_stats() -> JsValue {
    stats_to_js(Stats::default())
}

fn stats_to_js(stats: Stats) -> JsValue {
    let entries = |names: &[&str], counts: &[u32]| {
        let mut entries = Vec::new();
        for (&name, &count) in names.iter().zip(counts) {
            entries.push((name.to_owned(), Value::Number(count.into())));
        }
        entries
    };
    let mut all = entries(&Stats::NAMES, &stats.counts());
    let dropped = entries(&Dropped::NAMES, &stats.totals.dropped);
    all.push(("dropped".into(), Value::Object(dropped)));
    JsValue::from(&Value::Object(all))
}

/// The time that a fade or a glide takes.
fn duration(subject: &str, field: &str, seconds: f64) -> Result<Seconds> {
    option(subject, check::between(field, seconds, 0, 3600)).map(|()| Seconds(seconds))
}

/// `subject` names the call that was given the value.
fn option(subject: &str, checked: Checked) -> Result<()> {
    checked.map_err(|fault| fault.into_error("invalid-option", subject))
}
