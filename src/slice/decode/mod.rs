//! Turns a file into samples, a piece at a time. A damaged file gives what it can, with a warning.

mod file;
mod mp4;
mod opus;
mod riff;
mod track;

pub use file::Bytes;

use symphonia::core::errors::Error as Failure;

use super::audio::{Audio, Shape, mend, mended_warning, no_samples};
use crate::error::{Error, Result};
use file::File;
use track::Track;

/// Over all channels.
const PIECE_SAMPLES: usize = 1 << 17;
/// A file may fall short of its stated length by a codec's padding without being cut short.
const PADDING_SECONDS: f64 = 0.15;

pub struct Decoder {
    track: Track,
    packet: Vec<Vec<f32>>,
    piece: Vec<Vec<f32>>,
    /// Known from the first good packet, which outranks the container's word.
    shape: Option<Shape>,
    is_finished: bool,
    is_cut_short: bool,
    changes_format: bool,
    packets: usize,
    damaged_packets: usize,
    mended_samples: usize,
}

impl Decoder {
    pub fn open(bytes: impl Bytes + 'static) -> Result<Self> {
        let mut file = File::new(bytes);
        if file.size == 0 {
            return Err(Error::new("empty-audio", "the file is empty"));
        }
        let is_cut_short = riff::mend(&mut file);
        Ok(Self {
            track: Track::open(&file)?,
            packet: Vec::new(),
            piece: Vec::new(),
            shape: None,
            is_finished: false,
            is_cut_short,
            changes_format: false,
            packets: 0,
            damaged_packets: 0,
            mended_samples: 0,
        })
    }

    /// How long the audio should turn out. Once a piece has come, it is within the limits.
    pub fn expected_frames(&self) -> usize {
        self.track.expected_frames as usize
    }

    /// The next samples of each channel, or `None` after the last.
    pub fn next_piece(&mut self) -> Result<Option<&[Vec<f32>]>> {
        self.piece.iter_mut().for_each(Vec::clear);
        let samples = |piece: &[Vec<f32>]| piece.iter().map(Vec::len).sum::<usize>();
        while !self.is_finished && samples(&self.piece) < PIECE_SAMPLES {
            self.read_packet()?;
        }
        self.mended_samples += self.piece.iter_mut().map(|each| mend(each)).sum::<usize>();
        Ok((samples(&self.piece) > 0).then_some(&self.piece))
    }

    /// After the last piece: what was decoded, and what was wrong with the file.
    pub fn finish(&self) -> Result<(Shape, Vec<String>)> {
        if self.damaged_packets * 2 > self.packets {
            return Err(track::damaged("most of it does not decode"));
        }
        let shape = self.shape.filter(|shape| shape.frames > 0);
        let shape = shape.ok_or_else(no_samples)?;
        let reached = (shape.frames + shape.frames_in(PADDING_SECONDS)) as u64;
        let falls_short = self.track.stated_frames.is_some_and(|all| all > reached);

        let mut warnings = Vec::from_iter(mended_warning(self.mended_samples));
        let read = format!("only its first {:.2} s were read", shape.duration());
        if self.changes_format {
            warnings.push(format!("the file changes its format part-way; {read}"));
        } else if self.is_cut_short || falls_short {
            warnings.push(format!("the file is truncated or damaged; {read}"));
        }
        if let damaged @ 1.. = self.damaged_packets {
            warnings.push(format!(
                "{damaged} packets are damaged, and were read as silence"
            ));
        }
        Ok((shape, warnings))
    }

    fn read_packet(&mut self) -> Result<()> {
        let packet = match self.track.next_packet() {
            Ok(Some(packet)) => packet,
            ending => {
                self.is_finished = true;
                self.changes_format = matches!(ending, Err(Failure::ResetRequired));
                self.is_cut_short |= match ending {
                    Err(Failure::IoError(_)) => !self.track.is_open_ended,
                    ending => ending.is_err(),
                };
                return Ok(());
            }
        };
        self.packets += 1;
        let Some(rate) = self.track.decode(&packet, &mut self.packet) else {
            // Silence as long as the previous packet keeps what follows at its proper time.
            self.damaged_packets += 1;
            self.packet.iter_mut().for_each(|plane| plane.fill(0.0));
            return self.shape.map_or(Ok(()), |shape| self.append(shape));
        };
        let channels = self.packet.len();
        match self.shape {
            Some(shape) if (shape.sample_rate, shape.channels) == (rate, channels) => {
                self.append(shape)
            }
            Some(_) => {
                (self.is_finished, self.changes_format) = (true, true);
                Ok(())
            }
            None => {
                let shape = Shape::checked(rate, channels, self.track.expected_frames)?;
                self.piece.resize(channels, Vec::new());
                self.append(Shape { frames: 0, ..shape })
            }
        }
    }

    fn append(&mut self, shape: Shape) -> Result<()> {
        let length = self.packet.first().map_or(0, Vec::len);
        let skipped = self.track.priming.min(length);
        self.track.priming -= skipped;
        let frames = (shape.frames + length - skipped) as u64;
        self.shape = Some(Shape::checked(shape.sample_rate, shape.channels, frames)?);
        for (piece, plane) in self.piece.iter_mut().zip(&self.packet) {
            piece.extend_from_slice(&plane[skipped..]);
        }
        Ok(())
    }
}

/// For a short file.
pub fn decode_all(bytes: Vec<u8>) -> Result<Audio> {
    let mut decoder = Decoder::open(bytes)?;
    let mut channels: Vec<Vec<f32>> = Vec::new();
    while let Some(piece) = decoder.next_piece()? {
        channels.resize(piece.len(), Vec::new());
        for (channel, samples) in channels.iter_mut().zip(piece) {
            channel.extend_from_slice(samples);
        }
    }
    Ok(Audio {
        sample_rate: decoder.finish()?.0.sample_rate,
        channels,
    })
}
