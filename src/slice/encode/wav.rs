//! WAV files.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::slice::audio::{Audio, Samples};

/// The byte offsets of the format tag, and of the speakers that only the extensible format names.
const FORMAT_AT: usize = 20;
const SPEAKERS_AT: usize = 40;
const EXTENSIBLE: [u8; 2] = [0xfe, 0xff];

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
    let mut file = file.into_inner();
    if file[FORMAT_AT..].starts_with(&EXTENSIBLE) {
        file[SPEAKERS_AT..][..4].copy_from_slice(&speakers(shape.channels).to_le_bytes());
    }
    file
}

/// hound takes the speakers in order, which puts a mono clip on the left.
fn speakers(channels: usize) -> u32 {
    match channels {
        1 => 0x4,   // Front centre.
        2 => 0x3,   // Front left and right.
        6 => 0x3f,  // 5.1.
        8 => 0x63f, // 7.1.
        _ => 0,     // No usual layout, so none is claimed.
    }
}
