//! Runs of MP3 frames. The encoder is JavaScript's.

use super::SAMPLE_RATE;
use crate::error::Result;
use crate::slice::encode::mp3::{frame_starts, with_gapless_header};

/// By how many frames of audio the encoder and a decoder together are late.
pub const DELAY: usize = 1105;
const FRAME: usize = 1152;

/// Drops what the encoder has added to a run of this length. No frame depends on a later one.
pub fn run(mut stream: Vec<u8>, length: usize) -> Result<Vec<u8>> {
    let end = frame_starts(&stream)?.get(length / FRAME).copied();
    stream.truncate(end.unwrap_or(stream.len()));
    Ok(stream)
}

pub fn file(runs: &[u8]) -> Result<Vec<u8>> {
    let length = (frame_starts(runs)?.len() * FRAME).saturating_sub(DELAY);
    with_gapless_header(runs, length as f64 / SAMPLE_RATE as f64)
}
