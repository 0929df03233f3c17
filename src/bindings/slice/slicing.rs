use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

use super::arrays::JsSamples;
use crate::bindings::edge::{from_js, to_js, to_value};
use crate::error::{Error, Result};
use crate::manifest::Manifest;
use crate::proof::slices::{Picture, Take};
use crate::slice::audio::{Audio, Samples};
use crate::slice::cut::cut;
use crate::slice::edits::Edits;
use crate::slice::high_pass::HighPass;
use crate::slice::plan::Request;
use crate::slice::survey::Surveyor;
use crate::slice::{encode, names};

/// A few milliseconds' work.
const SAMPLES_PER_STEP: usize = 1 << 20;

/// A name for a take's folder that is safe on any file system.
#[wasm_bindgen(js_name = safeStem)]
pub fn safe_stem(name: &str) -> String {
    names::safe_stem(name)
}

/// Checked settings, so that a mistake in them is reported before any audio is decoded.
#[wasm_bindgen]
pub struct SliceRequest(Request);

#[wasm_bindgen]
impl SliceRequest {
    #[wasm_bindgen(constructor)]
    pub fn new(name: Option<String>, settings: &JsValue, manifest: &JsValue) -> Result<Self> {
        let choices = from_js(settings, "invalid-option", "settings")?;
        let read = || {
            let value = to_value(manifest);
            Edits::read(&value.map_err(|fault| fault.into_error("invalid-manifest", "manifest"))?)
        };
        let edits = (!manifest.is_undefined()).then(read).transpose()?;
        Request::new(name, &choices, edits).map(Self)
    }

    pub fn survey(&self, channels: Vec<Float32Array>, sample_rate: f64) -> Result<Surveying> {
        let samples = JsSamples::new(channels, sample_rate)?;
        let filter = self.0.measuring_filter(samples.shape());
        Ok(Surveying {
            surveyor: Some(Surveyor::new(&samples, &filter)),
            samples: Some(samples),
        })
    }
}

/// A take being surveyed.
#[wasm_bindgen]
pub struct Surveying {
    // Both move on to the plan.
    surveyor: Option<Surveyor>,
    samples: Option<JsSamples>,
}

#[wasm_bindgen]
impl Surveying {
    /// Reads on. Gives the share that is done, or `undefined` once all of it is.
    pub fn advance(&mut self) -> Option<f64> {
        let done = (self.surveyor.as_mut()?).advance(self.samples.as_ref()?, SAMPLES_PER_STEP);
        (done < 1.0).then_some(done)
    }

    /// `warnings` are the decoder's.
    pub fn plan(&mut self, request: &SliceRequest, warnings: Vec<String>) -> Result<SlicePlan> {
        let (Some(surveyor), Some(samples)) = (self.surveyor.take(), self.samples.take()) else {
            return Err(Error::new("internal", "a survey was planned twice"));
        };
        let manifest = request.0.plan(&surveyor.finish(&samples), warnings)?;
        Ok(SlicePlan {
            filter: request.0.measuring_filter(samples.shape()),
            pictures: Picture::list(&manifest),
            manifest,
            samples,
        })
    }
}

/// A take with its cuts decided, from which clips and pictures are made one at a time.
#[wasm_bindgen]
pub struct SlicePlan {
    samples: JsSamples,
    filter: HighPass,
    manifest: Manifest,
    pictures: Vec<Picture>,
}

#[wasm_bindgen]
impl SlicePlan {
    pub fn manifest(&self) -> JsValue {
        to_js(&self.manifest)
    }

    /// The sample rate of the clip files. Throws if their format cannot hold the take.
    #[wasm_bindgen(js_name = outputRate)]
    pub fn output_rate(&self) -> Result<u32> {
        encode::output_rate(self.manifest.settings.format, self.samples.shape())
    }

    pub fn wav(&self, clip: usize) -> Vec<u8> {
        let bits = self.manifest.settings.bit_depth.unwrap_or(16);
        encode::wav(&self.cut(clip), bits as u16)
    }

    /// A clip's channels, for an encoder.
    pub fn samples(&self, clip: usize) -> Vec<Float32Array> {
        let channels = self.cut(clip).channels;
        channels.iter().map(|each| each[..].into()).collect()
    }

    /// Completes and checks what an encoder made of a clip, and records any delay in the manifest.
    #[wasm_bindgen(js_name = finishEncoded)]
    pub fn finish_encoded(&mut self, clip: usize, encoded: Vec<u8>) -> Result<Vec<u8>> {
        let format = self.manifest.settings.format;
        let (file, padding) = encode::finish(format, &self.cut(clip), encoded)?;
        self.manifest.clips[clip].padding = padding;
        Ok(file)
    }

    #[wasm_bindgen(js_name = pictureFiles)]
    pub fn picture_files(&self) -> Vec<String> {
        self.pictures.iter().map(|each| each.file.clone()).collect()
    }

    pub fn picture(&self, index: usize) -> Vec<u8> {
        self.pictures[index].draw(&Take {
            samples: &self.samples,
            filter: &self.filter,
            manifest: &self.manifest,
        })
    }

    fn cut(&self, clip: usize) -> Audio {
        cut(
            &self.samples,
            &self.manifest.clips[clip],
            &self.manifest.settings,
        )
    }
}
