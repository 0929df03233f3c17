//! A take's samples, wherever they are kept, and the limits on its size.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};

pub const MAX_MINUTES: u64 = 60;
/// Over all channels: 1.6 GB as floats.
pub const MAX_SAMPLES: u64 = 400_000_000;
pub const MAX_CHANNELS: usize = 32;
pub const SAMPLE_RATES: RangeInclusive<u32> = 4_000..=384_000;

/// Far above full scale, yet small enough that no sum of squares overflows.
const LARGEST_SAMPLE: f32 = 1e10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub sample_rate: u32,
    pub channels: usize,
    pub frames: usize,
}

impl Shape {
    pub fn checked(sample_rate: u32, channels: usize, frames: u64) -> Result<Self> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            let (least, most) = SAMPLE_RATES.into_inner();
            let problem = format!("the sample rate is {sample_rate} Hz, outside {least} to {most}");
            return Err(Error::new("unsupported-audio", problem));
        }
        check_channels(channels)?;
        let per_minute = 60 * u64::from(sample_rate);
        let limit = (MAX_MINUTES * per_minute).min(MAX_SAMPLES / channels as u64);
        if frames > limit {
            let problem = format!(
                "the audio is {} minutes long, and the limit at this rate and channel count is {}; \
                 split it first",
                frames.div_ceil(per_minute),
                limit / per_minute,
            );
            return Err(Error::new("audio-too-long", problem));
        }
        Ok(Self {
            sample_rate,
            channels,
            frames: frames as usize,
        })
    }

    pub fn seconds(&self, frames: usize) -> f64 {
        frames as f64 / f64::from(self.sample_rate)
    }

    pub fn frames_in(&self, seconds: f64) -> usize {
        (seconds * f64::from(self.sample_rate)).round() as usize
    }

    pub fn duration(&self) -> f64 {
        self.seconds(self.frames)
    }
}

pub fn check_channels(channels: usize) -> Result<()> {
    if (1..=MAX_CHANNELS).contains(&channels) {
        return Ok(());
    }
    let problem = format!("the audio has {channels} channels, outside 1 to {MAX_CHANNELS}");
    Err(Error::new("unsupported-audio", problem))
}

/// Samples are read a piece at a time, so a long take never has to be copied into wasm memory,
/// which cannot shrink again.
pub trait Samples {
    fn shape(&self) -> Shape;

    /// Fills `into` from frame `start` on. The range lies within the take.
    fn copy(&self, channel: usize, start: usize, into: &mut [f32]);

    /// As [`Self::copy`], but mended. Returns how many samples needed it.
    fn read(&self, channel: usize, start: usize, into: &mut [f32]) -> usize {
        self.copy(channel, start, into);
        mend(into)
    }
}

/// Silences NaN, infinities and absurd values, and returns how many there were.
pub fn mend(samples: &mut [f32]) -> usize {
    let is_sound = |sample: f32| sample.abs() <= LARGEST_SAMPLE;
    let sound: u32 = samples.iter().map(|&each| u32::from(is_sound(each))).sum();
    let broken = samples.len() - sound as usize;
    if broken > 0 {
        for sample in samples.iter_mut().filter(|sample| !is_sound(**sample)) {
            *sample = 0.0;
        }
    }
    broken
}

pub fn mended_warning(samples: usize) -> Option<String> {
    (samples > 0).then(|| {
        format!("{samples} samples are NaN, infinite or absurdly large, and were read as silence")
    })
}

pub fn no_samples() -> Error {
    Error::new("empty-audio", "the audio holds no samples")
}

/// Samples in memory. The channels are of one length.
#[derive(Debug, Clone, PartialEq)]
pub struct Audio {
    pub sample_rate: u32,
    pub channels: Vec<Vec<f32>>,
}

impl Samples for Audio {
    fn shape(&self) -> Shape {
        Shape {
            sample_rate: self.sample_rate,
            channels: self.channels.len(),
            frames: self.channels.first().map_or(0, Vec::len),
        }
    }

    fn copy(&self, channel: usize, start: usize, into: &mut [f32]) {
        into.copy_from_slice(&self.channels[channel][start..start + into.len()]);
    }
}
