//! Turns a file into samples, a piece at a time. A damaged file gives what it can, with a warning.

mod aac;
mod file;
mod markers;
mod mp4;
mod opus;
mod riff;
mod track;

pub use file::Bytes;
pub use markers::Markers;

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
    /// Frames that the codec has given, played or not.
    position: u64,
    is_finished: bool,
    is_cut_short: bool,
    changes_format: bool,
    packets: usize,
    damaged_packets: usize,
    top_band_packets: usize,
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
            position: 0,
            is_finished: false,
            is_cut_short,
            changes_format: false,
            packets: 0,
            damaged_packets: 0,
            top_band_packets: 0,
            mended_samples: 0,
        })
    }

    /// How long the audio should turn out, once a piece has come. It is within the limits.
    pub fn expected_frames(&self) -> usize {
        let seconds = self.track.expected_seconds();
        self.shape.map_or(0, |shape| shape.frames_in(seconds))
    }

    /// The latest samples of each channel.
    pub fn piece(&self) -> &[Vec<f32>] {
        &self.piece
    }

    /// Decodes the next piece, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        self.piece.iter_mut().for_each(Vec::clear);
        let samples = |piece: &[Vec<f32>]| piece.iter().map(Vec::len).sum::<usize>();
        while !self.is_finished && samples(&self.piece) < PIECE_SAMPLES {
            self.read_packet()?;
        }
        self.mended_samples += self.piece.iter_mut().map(|each| mend(each)).sum::<usize>();
        Ok(samples(&self.piece) > 0)
    }

    /// After the last piece: each way in which some of the file's audio was lost.
    pub fn damage(&self) -> Vec<String> {
        let Some(shape) = self.shape else {
            return Vec::new();
        };
        let reached = self.position as f64 / f64::from(shape.sample_rate) + PADDING_SECONDS;
        let played_until = self.track.played.last().map_or(0.0, |span| span.end);
        let falls_short =
            (self.track.stated_seconds).is_some_and(|all| all.min(played_until) > reached);

        let mut warnings = Vec::new();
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
        warnings
    }

    /// After the last piece: what was decoded, and what was wrong with the file.
    pub fn finish(&self) -> Result<(Shape, Vec<String>)> {
        if self.damaged_packets * 2 > self.packets {
            return Err(track::damaged("most of it does not decode"));
        }
        let shape = self.shape.filter(|shape| shape.frames > 0);
        let shape = shape.ok_or_else(no_samples)?;
        let mut warnings = Vec::from_iter(mended_warning(self.mended_samples));
        warnings.extend(self.damage());
        if self.track.is_rearranged {
            warnings
                .push("the file's edit list repeats or reorders its audio, and was ignored".into());
        }
        if self.top_band_packets * 2 > self.packets {
            let hertz = shape.sample_rate / 2;
            warnings.push(format!(
                "the file is HE-AAC, of which only the sound under {hertz} Hz can be read; \
                 convert it to WAV to keep the rest"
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
        if self.track.is_aac && rate <= aac::HIGHEST_CORE_RATE {
            self.top_band_packets += usize::from(aac::has_top_band(&packet.data));
        }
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
                let expected = self.track.expected_seconds() * f64::from(rate);
                let shape = Shape::checked(rate, channels, expected.round() as u64)?;
                self.piece.resize(channels, Vec::new());
                self.append(Shape { frames: 0, ..shape })
            }
        }
    }

    /// Adds what is played of the packet to the piece.
    fn append(&mut self, mut shape: Shape) -> Result<()> {
        let start = self.position;
        self.position += self.packet.first().map_or(0, Vec::len) as u64;
        let frame = |seconds: f64| (seconds * f64::from(shape.sample_rate)).round() as u64;
        let inside = |seconds| (frame(seconds).clamp(start, self.position) - start) as usize;
        let played = &self.track.played;
        let ahead = &played[played.partition_point(|span| frame(span.end) <= start)..];
        self.is_finished |= ahead.is_empty();
        for span in (ahead.iter()).take_while(|span| frame(span.start) < self.position) {
            let frames = inside(span.start)..inside(span.end);
            shape.frames += frames.len();
            for (piece, plane) in self.piece.iter_mut().zip(&self.packet) {
                piece.extend_from_slice(&plane[frames.clone()]);
            }
        }
        self.shape = Some(Shape::checked(
            shape.sample_rate,
            shape.channels,
            shape.frames as u64,
        )?);
        Ok(())
    }
}

/// For a short file.
pub fn decode_all(bytes: Vec<u8>) -> Result<Audio> {
    let mut decoder = Decoder::open(bytes)?;
    let mut channels: Vec<Vec<f32>> = Vec::new();
    while decoder.advance()? {
        let piece = decoder.piece();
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
