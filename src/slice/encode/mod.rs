//! Clip files. The Vorbis and MP3 encoders are JavaScript's; what they give is checked here.

mod delay;
pub mod mp3;
mod wav;

pub use wav::wav;

use super::audio::{Audio, Samples, Shape};
use super::decode::decode_all;
use crate::error::{Error, Result};
use crate::manifest::settings::Format;
use crate::manifest::stored_seconds;

const MP3_RATES: [u32; 9] = [
    8_000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000,
];
const VORBIS_RATES: (u32, u32) = (8_000, 192_000);

/// The sample rate of the clip files: the take's own, if the format has it.
pub fn output_rate(format: Format, shape: Shape) -> Result<u32> {
    let (rate, name) = (shape.sample_rate, format.extension());
    let refuse = |problem: String| {
        let message = format!("{name} clips cannot have {problem}; wav clips can");
        Err(Error::new("unsupported-output", message))
    };
    match format {
        Format::Wav => Ok(rate),
        _ if shape.channels > 2 => refuse(format!("{} channels", shape.channels)),
        Format::Ogg if (VORBIS_RATES.0..=VORBIS_RATES.1).contains(&rate) => Ok(rate),
        Format::Ogg => refuse(format!("a sample rate of {rate} Hz")),
        Format::Mp3 => Ok((MP3_RATES.into_iter().find(|&each| each >= rate)).unwrap_or(48_000)),
    }
}

/// Completes a file fresh from its encoder, then decodes it back to find where the attack went.
/// Gives the file and the seconds by which it is late, if it is.
pub fn finish(format: Format, clip: &Audio, encoded: Vec<u8>) -> Result<(Vec<u8>, Option<f64>)> {
    let file = match format {
        Format::Mp3 => mp3::with_gapless_header(&encoded, clip.shape().duration())?,
        _ => encoded,
    };
    let decoded = decode_all(file.clone()).map_err(|error| failed(&error.message))?;
    Ok((file, delay::measure(clip, &decoded).map(stored_seconds)))
}

fn failed(problem: &str) -> Error {
    let message = format!("an encoded clip does not decode: {problem}");
    Error::new("encoding-failed", message)
}
