//! The steps of `heelstrike build` that work on samples or on encoded audio.

use js_sys::{Float32Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::edge::{from_js, to_js};
use super::slice::arrays::{JsBytes, JsSamples};
use crate::data::{Limit, record};
use crate::error::{Error, Result};
use crate::folder::excerpt::Excerpt;
use crate::folder::figures::{Figures, measure};
use crate::folder::runs::{Run, Runs};
use crate::folder::{mp3, opus};
use crate::slice::audio::Samples;
use crate::slice::decode::Markers;
use crate::slice::level::median;
use crate::slice::pool::levelling_gain;

/// A decoder's length, or a time that was typed, may be this far out.
const SLACK_SECONDS: f64 = 0.01;

record! {
    /// Times are seconds in the file.
    struct Wanted: Plain {
        "start" start: f64 = Number(0.0), Limit::NOT_NEGATIVE;
        "end" end: Option<f64> = Null, Limit::NOT_NEGATIVE;
        /// It loops from here to its end.
        "loopStart" loop_start: Option<f64> = Null, Limit::NOT_NEGATIVE;
        "mono" mono: bool = Flag(false);
        /// It is cut into pieces if it is longer than this.
        "streamsOver" streams_over: Option<f64> = Null;
    }
}

/// One sample, being encoded a run at a time.
#[wasm_bindgen]
pub struct Encoding {
    runs: Runs<JsSamples>,
    figures: Figures,
    run: Option<Run>,
}

#[wasm_bindgen]
impl Encoding {
    #[wasm_bindgen(constructor)]
    pub fn new(channels: Vec<Float32Array>, sample_rate: f64, wanted: &JsValue) -> Result<Self> {
        let wanted: Wanted = from_js(wanted, "invalid-definition", "the sample")?;
        let samples = JsSamples::new(channels, sample_rate)?;
        let shape = samples.shape();
        let end = wanted.end.unwrap_or(shape.duration());
        let frames = shape.frames_in(wanted.start)..shape.frames_in(end).min(shape.frames);
        let loop_start = wanted.loop_start.map(|time| shape.frames_in(time));
        if end > shape.duration() + SLACK_SECONDS
            || !frames.contains(&loop_start.unwrap_or(frames.start))
        {
            let (from, duration) = (wanted.loop_start.unwrap_or(wanted.start), shape.duration());
            let problem =
                format!("it is {duration:.3} s long, and has no part from {from} to {end} s");
            return Err(Error::new("invalid-definition", problem));
        }
        let mut excerpt = Excerpt::new(samples, frames, loop_start);
        let figures = measure(&excerpt)?;
        if wanted.mono || excerpt.has_equal_channels() {
            excerpt.mix_to_mono();
        }
        let runs = Runs::new(excerpt, wanted.streams_over.unwrap_or(f64::INFINITY))?;
        let run = None;
        Ok(Self { runs, figures, run })
    }

    pub fn figures(&self) -> JsValue {
        to_js(&self.figures)
    }

    pub fn layout(&self) -> JsValue {
        to_js(&self.runs.layout)
    }

    pub fn progress(&self) -> f64 {
        self.runs.progress()
    }

    /// Goes on to the next run, and gives its channels. There are none after the last.
    #[wasm_bindgen(js_name = nextRun)]
    pub fn next_run(&mut self) -> Result<Vec<Float32Array>> {
        self.run = self.runs.next_run()?;
        let channels = self.run.iter().flat_map(|run| &run.channels);
        Ok(channels.map(|each| each[..].into()).collect())
    }

    #[wasm_bindgen(js_name = opusRun)]
    pub fn opus_run(&self, bits_per_second: i32) -> Result<Vec<u8>> {
        (self.run.as_ref()).map_or(Ok(Vec::new()), |run| opus::run(run, bits_per_second))
    }
}

#[wasm_bindgen(js_name = mp3Run)]
pub fn mp3_run(stream: Vec<u8>, length: usize) -> Result<Vec<u8>> {
    mp3::run(stream, length)
}

#[wasm_bindgen(js_name = mp3File)]
pub fn mp3_file(runs: &[u8]) -> Result<Vec<u8>> {
    mp3::file(runs)
}

#[wasm_bindgen(js_name = opusFile)]
pub fn opus_file(runs: &[u8], channels: u8) -> Result<Vec<u8>> {
    opus::file(runs, channels)
}

#[wasm_bindgen(js_name = readMarkers)]
pub fn read_markers(file: Uint8Array) -> JsValue {
    to_js(&Markers::read(JsBytes(file)))
}

/// The gains that level a pool whose variants have these peaks, all in decibels.
#[wasm_bindgen(js_name = levellingGains)]
pub fn levelling_gains(peaks: &[f32]) -> Vec<f64> {
    let usual = median(peaks.iter().copied().filter(|peak| peak.is_finite())).unwrap_or(0.0);
    Vec::from_iter(peaks.iter().map(|&peak| levelling_gain(peak, usual)))
}
