//! WAV files.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::slice::audio::{Audio, Samples};

/// A clip that goes over full scale is written as floating point whatever `bits` is, not clipped.
pub fn wav(clip: &Audio, bits: u16) -> Vec<u8> {
    let shape = clip.shape();
    let is_float = bits == 32 || clip.channels.iter().flatten().any(|each| each.abs() > 1.0);
    let (bits_per_sample, sample_format) = match is_float {
        true => (32, SampleFormat::Float),
        false => (bits, SampleFormat::Int),
    };
    let spec = WavSpec {
        channels: shape.channels as u16,
        sample_rate: shape.sample_rate,
        bits_per_sample,
        sample_format,
    };
    let full_scale = 2f32.powi(i32::from(bits) - 1);
    let bytes = shape.frames * shape.channels * usize::from(bits_per_sample / 8);
    let mut file = Cursor::new(Vec::with_capacity(bytes + 80));
    let mut write = || {
        let mut writer = WavWriter::new(&mut file, spec)?;
        for frame in 0..shape.frames {
            for channel in &clip.channels {
                if is_float {
                    writer.write_sample(channel[frame])?;
                } else {
                    let scaled = (channel[frame] * full_scale).round_ties_even();
                    writer.write_sample(scaled.min(full_scale - 1.0) as i32)?;
                }
            }
        }
        writer.finalize()
    };
    write().expect("the samples fit their depth, and memory takes any write");
    file.into_inner()
}
