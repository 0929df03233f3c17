use js_sys::{Float32Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use super::arrays::JsBytes;
use crate::error::Result;
use crate::slice::decode::Decoder;

/// Calls `work`, which calls the wasm. A trap leaves the wasm's stack pointer where it was, so
/// enough of them would overflow the stack. This function's own return puts the pointer back.
#[wasm_bindgen(js_name = keepingStack)]
pub fn keeping_stack(work: &Function) -> Result<JsValue, JsValue> {
    // Only a function with data on the stack restores the pointer.
    let result = work.call0(&JsValue::UNDEFINED);
    std::hint::black_box(&result);
    result
}

/// A file being decoded.
#[wasm_bindgen]
pub struct Decoding {
    decoder: Decoder,
    channels: Vec<Float32Array>,
    frames: u32,
}

#[wasm_bindgen]
impl Decoding {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Uint8Array) -> Result<Self> {
        Ok(Self {
            decoder: Decoder::open(JsBytes(file))?,
            channels: Vec::new(),
            frames: 0,
        })
    }

    /// Decodes one piece. Gives the share that is done, or `undefined` once all of it is.
    pub fn advance(&mut self) -> Result<Option<f64>> {
        if !self.decoder.advance()? {
            return Ok(None);
        }
        let (piece, expected) = (self.decoder.piece(), self.decoder.expected_frames() as u32);
        let (start, end) = (self.frames, self.frames + piece[0].len() as u32);
        self.channels
            .resize_with(piece.len(), || Float32Array::new_with_length(expected));
        for (channel, samples) in self.channels.iter_mut().zip(piece) {
            if channel.length() < end {
                let longer = Float32Array::new_with_length(end + end / 8);
                longer.set(channel, 0);
                *channel = longer;
            }
            channel.subarray(start, end).copy_from(samples);
        }
        self.frames = end;
        Ok(Some(f64::from(end) / f64::from(expected.max(end))))
    }

    /// Each is a view from the start of its own buffer, which may be a little longer.
    pub fn channels(&self) -> Vec<Float32Array> {
        let trim = |channel: &Float32Array| channel.subarray(0, self.frames);
        self.channels.iter().map(trim).collect()
    }

    /// Throws if the file gave no usable audio.
    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate(&self) -> Result<u32> {
        Ok(self.decoder.finish()?.0.sample_rate)
    }

    /// Those of the warnings which say that audio was lost.
    pub fn damage(&self) -> Vec<String> {
        self.decoder.damage()
    }

    pub fn warnings(&self) -> Result<Vec<String>> {
        Ok(self.decoder.finish()?.1)
    }
}
