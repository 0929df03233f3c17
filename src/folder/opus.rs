//! Runs of Opus packets, each packet after its length in two bytes, and the Ogg files of those.

use std::ptr::NonNull;

use ogg::{PacketWriteEndInfo, PacketWriter};
use unsafe_libopus::{
    OPUS_APPLICATION_RESTRICTED_LOWDELAY, OPUS_SET_BITRATE_REQUEST, OPUS_SET_COMPLEXITY_REQUEST,
    OPUS_SET_PREDICTION_DISABLED_REQUEST, OPUS_SET_VBR_CONSTRAINT_REQUEST, OpusEncoder,
    opus_encode_float, opus_encoder_create, opus_encoder_ctl, opus_encoder_destroy,
};

use super::SAMPLE_RATE;
use super::runs::Run;
use crate::error::{Error, Result};

const PACKET: usize = 960;
/// Of the encoder, in the mode that never changes to its speech codec.
const DELAY: usize = 120;
const LARGEST_PACKET: usize = 1275;
/// The codec's noise differs on the two sides of a join, so packets this near one get more bits.
const NEAR_AN_EDGE: usize = 240;
const EDGE_BITS_PER_CHANNEL: i32 = 200_000;
const PACKETS_PER_PAGE: usize = 50;

struct Encoder(NonNull<OpusEncoder>);

impl Encoder {
    fn new(channels: usize) -> Result<Self> {
        let mode = OPUS_APPLICATION_RESTRICTED_LOWDELAY;
        // SAFETY: libopus checks its arguments, or gives null.
        let made =
            unsafe { opus_encoder_create(SAMPLE_RATE as i32, channels as i32, mode, &mut 0) };
        NonNull::new(made).map(Self).ok_or_else(failed)
    }

    fn set(&mut self, request: i32, value: i32) {
        // SAFETY: the encoder is alive, and each request that is made takes one integer.
        unsafe { opus_encoder_ctl!(self.0.as_ptr(), request, value) };
    }

    /// `interleaved` is one packet's worth.
    fn encode(&mut self, interleaved: &[f32], output: &mut Vec<u8>) -> Result<()> {
        let mut packet = [0; LARGEST_PACKET];
        // SAFETY: the encoder is alive, and both buffers are as long as libopus is told.
        let length = unsafe {
            opus_encode_float(
                self.0.as_ptr(),
                interleaved.as_ptr(),
                PACKET as i32,
                packet.as_mut_ptr(),
                LARGEST_PACKET as i32,
            )
        };
        let length = u16::try_from(length).map_err(|_| failed())?;
        output.extend(length.to_le_bytes());
        output.extend(&packet[..length.into()]);
        Ok(())
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        // SAFETY: the encoder came from `opus_encoder_create` and is not used again.
        unsafe { opus_encoder_destroy(self.0.as_ptr()) }
    }
}

pub fn run(run: &Run, bits_per_second: i32) -> Result<Vec<u8>> {
    let (mut encoder, mut output) = (Encoder::new(run.channels.len())?, Vec::new());
    encoder.set(OPUS_SET_COMPLEXITY_REQUEST, 10);
    encoder.set(OPUS_SET_VBR_CONSTRAINT_REQUEST, 0);
    let edge_bits = bits_per_second.max(EDGE_BITS_PER_CHANNEL * run.channels.len() as i32);
    for start in (0..run.channels[0].len()).step_by(PACKET) {
        let reach = start.saturating_sub(NEAR_AN_EDGE)..start + PACKET + NEAR_AN_EDGE;
        let bits = match run.edges.iter().any(|edge| reach.contains(&(edge + DELAY))) {
            true => edge_bits,
            false => bits_per_second,
        };
        encoder.set(OPUS_SET_BITRATE_REQUEST, bits);
        // A decoder comes to the first packet from another sound's last.
        encoder.set(OPUS_SET_PREDICTION_DISABLED_REQUEST, i32::from(start == 0));
        let frame = |at: usize| run.channels.iter().map(move |channel| channel[at]);
        let interleaved = Vec::from_iter((start..start + PACKET).flat_map(frame));
        encoder.encode(&interleaved, &mut output)?;
    }
    Ok(output)
}

/// The headers are those of RFC 7845.
pub fn file(mut runs: &[u8], channels: u8) -> Result<Vec<u8>> {
    let mut writer = PacketWriter::new(Vec::new());
    let mut write = |packet: Vec<u8>, ending, packets: usize| {
        (writer.write_packet(packet, 1, ending, (packets * PACKET) as u64)).map_err(|_| failed())
    };
    let (delay, rate) = (
        (DELAY as u16).to_le_bytes(),
        (SAMPLE_RATE as u32).to_le_bytes(),
    );
    let head = [&b"OpusHead\x01"[..], &[channels], &delay, &rate, &[0; 3]];
    write(head.concat(), PacketWriteEndInfo::EndPage, 0)?;
    let tags = [&b"OpusTags\x0a\0\0\0heelstrike"[..], &[0; 4]];
    write(tags.concat(), PacketWriteEndInfo::EndPage, 0)?;
    let mut packets: usize = 0;
    while let Some((length, rest)) = runs.split_first_chunk() {
        let packet;
        (packet, runs) =
            (rest.split_at_checked(u16::from_le_bytes(*length).into())).ok_or_else(failed)?;
        packets += 1;
        let ending = match packets % PACKETS_PER_PAGE {
            _ if runs.is_empty() => PacketWriteEndInfo::EndStream,
            1 => PacketWriteEndInfo::EndPage,
            _ => PacketWriteEndInfo::NormalPacket,
        };
        write(packet.to_vec(), ending, packets)?;
    }
    Ok(writer.into_inner())
}

fn failed() -> Error {
    Error::new("encoding-failed", "the Opus encoder failed")
}
