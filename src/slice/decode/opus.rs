//! Opus packets, through libopus, for which Symphonia has no decoder of its own.

use std::ptr::NonNull;

use unsafe_libopus::{
    OpusMSDecoder, opus_multistream_decode_float, opus_multistream_decoder_create,
    opus_multistream_decoder_destroy,
};

pub const SAMPLE_RATE: u32 = 48_000;
/// 120 ms.
const LONGEST_PACKET: usize = 5_760;

/// For 3 to 8 channels: where each of WAV's channels lies in Opus's order.
const SURROUND_ORDERS: [&[usize]; 6] = [
    &[0, 2, 1],
    &[0, 1, 2, 3],
    &[0, 2, 1, 3, 4],
    &[0, 2, 1, 5, 3, 4],
    &[0, 2, 1, 6, 5, 3, 4],
    &[0, 2, 1, 7, 5, 6, 3, 4],
];

pub struct Opus {
    decoder: NonNull<OpusMSDecoder>,
    channels: usize,
    gain: f32,
    interleaved: Vec<f32>,
    /// Frames of priming at the start of the stream.
    pub pre_skip: usize,
}

impl Opus {
    /// For mono or stereo in CAF, which stores no header.
    pub fn plain(channels: u8) -> Option<Self> {
        let mut header = [0; 19];
        header[9] = channels;
        Self::new(&header)
    }

    /// `header` is the identification header of RFC 7845, section 5.1.
    pub fn new(header: &[u8]) -> Option<Self> {
        let (fixed, table) = header.split_first_chunk::<19>()?;
        // MP4 stores the same fields big-endian, and marks that with version 0.
        let pair = |at: usize| match fixed[8] {
            0 => u16::from_be_bytes([fixed[at], fixed[at + 1]]),
            _ => u16::from_le_bytes([fixed[at], fixed[at + 1]]),
        };
        let (channels, family) = (usize::from(fixed[9]), fixed[18]);
        let (streams, coupled, mapping) = match (family, table) {
            (0, _) => (1, u8::from(channels == 2), [0, 1].get(..channels)?),
            (_, [streams, coupled, mapping @ ..]) => (*streams, *coupled, mapping.get(..channels)?),
            _ => return None,
        };
        let mapping: Vec<u8> = match SURROUND_ORDERS.get(channels.wrapping_sub(3)) {
            Some(order) if family == 1 => order.iter().map(|&from| mapping[from]).collect(),
            _ => mapping.to_vec(),
        };
        // SAFETY: `mapping` has an entry for each channel; libopus checks the rest, or gives null.
        let decoder = unsafe {
            opus_multistream_decoder_create(
                SAMPLE_RATE as i32,
                channels as i32,
                streams.into(),
                coupled.into(),
                mapping.as_ptr(),
                &mut 0,
            )
        };
        Some(Self {
            decoder: NonNull::new(decoder)?,
            channels,
            gain: 10f32.powf(f32::from(pair(16) as i16) / (20.0 * 256.0)),
            interleaved: vec![0.0; LONGEST_PACKET * channels],
            pre_skip: pair(10).into(),
        })
    }

    /// Replaces `planes` with the packet's samples, or gives `None` if it is damaged.
    pub fn decode(&mut self, packet: &[u8], planes: &mut Vec<Vec<f32>>) -> Option<()> {
        let length = i32::try_from(packet.len())
            .ok()
            .filter(|&bytes| bytes > 0)?;
        // SAFETY: the decoder is alive, and both buffers are as long as libopus is told.
        let frames = unsafe {
            opus_multistream_decode_float(
                self.decoder.as_ptr(),
                packet.as_ptr(),
                length,
                self.interleaved.as_mut_ptr(),
                LONGEST_PACKET as i32,
                0,
            )
        };
        let samples = &self.interleaved[..usize::try_from(frames).ok()? * self.channels];
        planes.resize(self.channels, Vec::new());
        for (channel, plane) in planes.iter_mut().enumerate() {
            let frames = samples.chunks_exact(self.channels);
            plane.clear();
            plane.extend(frames.map(|frame| frame[channel] * self.gain));
        }
        Some(())
    }
}

impl Drop for Opus {
    fn drop(&mut self) {
        // SAFETY: the decoder came from `opus_multistream_decoder_create` and is not used again.
        unsafe { opus_multistream_decoder_destroy(self.decoder.as_ptr()) }
    }
}
