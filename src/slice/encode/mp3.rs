//! The gapless header, which tells an MP3 decoder what to trim from both ends.
//!
//! Without it every clip plays 1,105 samples late. It is one silent frame that holds a Xing tag
//! and its LAME extension, which the streaming encoder cannot go back and write.

use symphonia::core::checksum::Crc16AnsiLe;
use symphonia::core::io::Monitor;

use super::failed;
use crate::error::{Error, Result};

/// The samples that LAME puts before the sound.
const ENCODER_DELAY: usize = 576;
/// A bit rate whose frame has room for the tags at every sample rate.
const TAG_BIT_RATE_INDEX: u8 = 9;
const MPEG1_KILOBITS: [usize; 15] = [
    0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
];
const MPEG2_KILOBITS: [usize; 15] = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

struct Frame {
    rate: usize,
    samples: usize,
    bytes: usize,
    side_information: usize,
}

impl Frame {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let &[0xff, version, rates, channels, ..] = bytes else {
            return None;
        };
        let is_mono = channels >> 6 == 3;
        let (divisor, samples, kilobits, side_information) = match version >> 3 & 3 {
            3 => (1, 1152, MPEG1_KILOBITS, if is_mono { 17 } else { 32 }),
            half => (
                4 >> (half / 2),
                576,
                MPEG2_KILOBITS,
                if is_mono { 9 } else { 17 },
            ),
        };
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let kilobits = kilobits
            .get(usize::from(rates >> 4))
            .filter(|&&each| each > 0)?;
        Some(Self {
            rate,
            samples,
            bytes: samples * kilobits * 125 / rate + usize::from(rates >> 1 & 1),
            side_information,
        })
    }
}

fn broken() -> Error {
    failed("the MP3 encoder gave a broken frame")
}

pub fn frame_starts(stream: &[u8]) -> Result<Vec<usize>> {
    let mut starts = Vec::new();
    let mut at = 0;
    while at < stream.len() {
        starts.push(at);
        at += Frame::parse(&stream[at..]).ok_or_else(broken)?.bytes;
    }
    Ok(starts)
}

pub fn with_gapless_header(stream: &[u8], duration: f64) -> Result<Vec<u8>> {
    let starts = frame_starts(stream)?;
    let mut file = stream.get(..4).ok_or_else(broken)?.to_vec();
    file[2] = TAG_BIT_RATE_INDEX << 4 | file[2] & 0b1100;
    let frame = Frame::parse(&file).ok_or_else(broken)?;
    let total = frame.bytes + stream.len();
    let samples = (duration * frame.rate as f64).round() as usize;
    let padding = (starts.len() * frame.samples).saturating_sub(ENCODER_DELAY + samples);
    let number = |value: usize| (value as u32).to_be_bytes();

    file.resize(4 + frame.side_information, 0);
    file.extend(b"Xing");
    // All four fields follow: frames, bytes, a table for seeking, and a quality.
    file.extend([0b1111, starts.len(), total].into_iter().flat_map(number));
    let share = |percent: usize| starts[percent * starts.len() / 100] as u64 * 256 / total as u64;
    file.extend((0..100).map(|percent| share(percent) as u8));
    file.extend(number(0));

    file.extend(b"LAME3.100");
    file.extend([0; 12]);
    file.extend(&number(ENCODER_DELAY << 12 | padding.min(0xfff))[1..]);
    file.extend([0; 4]);
    file.extend(number(total));
    file.extend(checksum(stream));
    file.extend(checksum(&file));
    file.resize(frame.bytes, 0);
    file.extend(stream);
    Ok(file)
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    let mut sum = Crc16AnsiLe::new(0);
    sum.process_buf_bytes(bytes);
    sum.crc().to_be_bytes()
}
