//! AAC beyond the mono and stereo AAC-LC that Symphonia decodes.
//!
//! HE-AAC is AAC-LC at half the rate, with the top octave rebuilt from side data (SBR, in
//! ISO/IEC 14496-3). The lower part decodes alone.

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia_common::mpeg::audio::{AudioObjectType, AudioSpecificConfig};

const FRAMES_PER_PACKET: usize = 1024;
/// HE-AAC gives at most 48 kHz, so its lower part has at most half of that.
pub const HIGHEST_CORE_RATE: u32 = 24_000;

const FILL_ELEMENT: usize = 0b110;
const END_ELEMENT: usize = 0b111;
/// The two kinds of SBR data, without and with a checksum.
const SBR_PAYLOADS: [usize; 2] = [0b1101, 0b1110];
/// A fill element counts its bytes in four bits, or from this many on in twelve.
const LONG_FILL_BYTES: usize = 15;
const LONGEST_FILL_BYTES: usize = 269;
/// An encoder that keeps a constant bit rate puts padding after the SBR data.
const MOST_FILL_ELEMENTS: usize = 3;

/// Parameters for the part that can be decoded, or what kind of AAC this is if none can.
pub fn core(parameters: &AudioCodecParameters) -> Result<AudioCodecParameters, String> {
    let config = parameters.extra_data.as_deref();
    let config = config.and_then(|config| AudioSpecificConfig::read(config).ok());
    let mut core = parameters.clone();
    if let Some(config) = config {
        if config.object_type != AudioObjectType::Lc || config.samples != FRAMES_PER_PACKET {
            return Err(format!(
                "AAC in a profile other than LC ({:?})",
                config.object_type
            ));
        }
        // With no configuration, the decoder takes the stream for AAC-LC of this shape.
        core.extra_data = None;
        (core.sample_rate, core.channels) = (Some(config.sample_rate), config.channels);
    }
    match core
        .channels
        .as_ref()
        .map_or(0, |channels| channels.count())
    {
        count @ 3.. => Err(format!("AAC with {count} channels, where the limit is 2")),
        _ => Ok(core),
    }
}

/// Whether `packet` seems to end in SBR data. Many files say nothing of it in their headers.
/// About one packet of plain AAC in fifty seems so by chance.
pub fn has_top_band(packet: &[u8]) -> bool {
    let Some(last) = packet.iter().rposition(|&byte| byte != 0) else {
        return false;
    };
    let end = 8 * (last + 1) - packet[last].trailing_zeros() as usize;
    end >= 3
        && bits(packet, end - 3, 3) == END_ELEMENT
        && sbr_ends_at(packet, end - 3, MOST_FILL_ELEMENTS)
}

/// Reads backwards, since only decoding finds where the audio's own elements end.
fn sbr_ends_at(packet: &[u8], end: usize, elements: usize) -> bool {
    (0..=LONGEST_FILL_BYTES).any(|bytes| {
        let (header, width) = match bytes.checked_sub(LONG_FILL_BYTES) {
            None => (FILL_ELEMENT << 4 | bytes, 7),
            Some(more) => ((FILL_ELEMENT << 4 | LONG_FILL_BYTES) << 8 | (more + 1), 15),
        };
        let Some(start) = end.checked_sub(8 * bytes + width) else {
            return false;
        };
        bits(packet, start, width) == header
            && (bytes > 0 && SBR_PAYLOADS.contains(&bits(packet, start + width, 4))
                || elements > 1 && sbr_ends_at(packet, start, elements - 1))
    })
}

fn bits(packet: &[u8], start: usize, count: usize) -> usize {
    let bit = |at: usize| usize::from(packet[at / 8] >> (7 - at % 8) & 1);
    (start..start + count).fold(0, |value, at| value << 1 | bit(at))
}
