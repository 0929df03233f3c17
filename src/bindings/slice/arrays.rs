//! Files and samples that stay in JavaScript's memory, where they can be collected.

use js_sys::{Float32Array, Uint8Array};

use crate::error::{Error, Result};
use crate::slice::audio::{Samples, Shape, no_samples};
use crate::slice::decode::Bytes;

// A caller may transfer a buffer away between two steps. It then reads as zeros.

pub struct JsBytes(pub Uint8Array);

impl Bytes for JsBytes {
    fn size(&self) -> u64 {
        self.0.length().into()
    }

    fn copy(&self, offset: u64, into: &mut [u8]) {
        match offset + into.len() as u64 {
            end if end > self.size() || into.is_empty() => into.fill(0),
            end => self.0.subarray(offset as u32, end as u32).copy_to(into),
        }
    }
}

pub struct JsSamples {
    channels: Vec<Float32Array>,
    shape: Shape,
}

impl JsSamples {
    pub fn new(channels: Vec<Float32Array>, sample_rate: f64) -> Result<Self> {
        let frames = channels.first().map_or(0, Float32Array::length);
        if channels.iter().any(|channel| channel.length() != frames) {
            return Err(Error::new("invalid-input", "the channels differ in length"));
        }
        if sample_rate.fract() != 0.0 {
            let problem = format!("sampleRate must be a whole number, not {sample_rate}");
            return Err(Error::new("invalid-input", problem));
        }
        if frames == 0 {
            return Err(no_samples());
        }
        let shape = Shape::checked(sample_rate as u32, channels.len(), frames.into())?;
        Ok(Self { channels, shape })
    }
}

impl Samples for JsSamples {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn copy(&self, channel: usize, start: usize, into: &mut [f32]) {
        let channel = &self.channels[channel];
        match (start + into.len()) as u32 {
            end if end > channel.length() || into.is_empty() => into.fill(0.0),
            end => channel.subarray(start as u32, end).copy_to(into),
        }
    }
}
