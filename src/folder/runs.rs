//! Cuts an excerpt into runs. Lengths and places are frames at the rate of the built files.

use std::f32::consts::FRAC_PI_2;

use super::excerpt::Excerpt;
use super::resample::Resampled;
use super::{SAMPLE_RATE, mp3};
use crate::data::record;
use crate::error::Result;
use crate::slice::audio::Samples;

/// 120 ms: six Opus packets, five MP3 frames, and whole frames at every usual rate.
const GRID: usize = 5760;
/// Before the sound, for a decoder to settle in.
const LEAD: usize = 960;
const OVERLAP: usize = 960;
/// At both ends of all that.
const FADE: usize = 480;
/// Three pieces of each of four stereo stems come to under 24 MB.
const LONGEST_PIECE: usize = 40 * GRID;
/// A shorter loop is written several times over, so that rounding its length cannot detune it.
const SHORTEST_LOOP_SECONDS: f64 = 0.5;

record! {
    /// Times are seconds from the sound's start.
    pub struct RunLayout: Plain {
        "channels" channels: u32;
        "lead" lead: f64;
        "duration" duration: f64;
        "overlap" overlap: f64;
        "pieceLength" piece_length: Option<f64> = LeftOut;
    }
}

pub struct Run {
    pub channels: Vec<Vec<f32>>,
    /// Where the sound starts or ends while it is not silent, and so may be joined to another.
    pub edges: Vec<usize>,
}

pub struct Runs<S> {
    excerpt: Excerpt<S>,
    resampled: Resampled,
    pub layout: RunLayout,
    length: usize,
    piece_length: usize,
    overlap: usize,
    next: usize,
}

impl<S: Samples> Runs<S> {
    /// It is cut into pieces if it is longer than `streams_over` seconds.
    pub fn new(excerpt: Excerpt<S>, streams_over: f64) -> Result<Self> {
        let (rate, mut frames) = (excerpt.sample_rate() as f64, excerpt.length());
        if let Some(start) = excerpt.loop_start {
            let shortest = (SHORTEST_LOOP_SECONDS * rate) as usize;
            frames = start + shortest.next_multiple_of(frames - start);
        }
        let duration = frames as f64 / rate;
        let length = ((duration * SAMPLE_RATE as f64 - 0.01).ceil() as usize).max(1);
        let pieces = match duration > streams_over {
            true => length.div_ceil(LONGEST_PIECE),
            false => 1,
        };
        let piece_length = length.div_ceil(pieces).next_multiple_of(GRID);
        let overlap = OVERLAP * usize::from(pieces > 1 || excerpt.loop_start.is_some());
        let seconds = |frames: usize| frames as f64 / SAMPLE_RATE as f64;
        Ok(Self {
            layout: RunLayout {
                channels: excerpt.channels() as u32,
                lead: seconds(LEAD),
                duration,
                overlap: seconds(overlap),
                piece_length: (pieces > 1).then(|| seconds(piece_length)),
            },
            resampled: Resampled::new(&excerpt, -(LEAD as isize))?,
            excerpt,
            length,
            piece_length,
            overlap,
            next: 0,
        })
    }

    /// The share that has been given out.
    pub fn progress(&self) -> f64 {
        (self.next as f64 / self.length as f64).min(1.0)
    }

    pub fn next_run(&mut self) -> Result<Option<Run>> {
        let start = self.next;
        if start >= self.length {
            return Ok(None);
        }
        self.next += self.piece_length;
        let own = self.piece_length.min(self.length - start);
        let sounding = LEAD + own + self.overlap + FADE;
        let from = start as isize - LEAD as isize;
        let mut channels = self.resampled.read(&self.excerpt, from, sounding)?;
        for channel in &mut channels {
            for frame in 0..FADE {
                let volume = (FRAC_PI_2 * frame as f32 / FADE as f32).sin().powi(2);
                channel[frame] *= volume;
                channel[sounding - 1 - frame] *= volume;
            }
            channel.resize((sounding + mp3::DELAY).next_multiple_of(GRID), 0.0);
        }
        let [starts, ends] = self.excerpt.is_sounding;
        let edges = [
            (starts && start == 0).then_some(LEAD),
            (ends && self.next >= self.length).then_some(LEAD + own),
        ];
        let edges = edges.into_iter().flatten().collect();
        Ok(Some(Run { channels, edges }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slice::audio::Audio;

    #[test]
    fn every_piece_of_a_loop_is_on_time_at_any_rate() {
        let tone = |seconds: f64| (seconds * 440.0 * std::f64::consts::TAU).sin() as f32;
        for sample_rate in [8000, 11_025, 44_100, 44_101, 48_000, 96_000] {
            let frames = 0..6 * sample_rate as usize;
            let at = |frame| tone(frame as f64 / f64::from(sample_rate));
            let channels = vec![frames.clone().map(at).collect()];
            let audio = Audio {
                sample_rate,
                channels,
            };
            let mut runs = Runs::new(Excerpt::new(audio, frames, Some(0)), 1.0).unwrap();
            assert_eq!(runs.layout.piece_length, Some(3.0));
            for start in [0.0, 3.0] {
                let run = runs.next_run().unwrap().unwrap();
                for frame in FADE..LEAD + 3 * SAMPLE_RATE + OVERLAP {
                    let time = start + (frame as f64 - LEAD as f64) / SAMPLE_RATE as f64;
                    let error = run.channels[0][frame] - tone(time);
                    assert!(error.abs() < 1e-3, "{sample_rate} Hz: {error} at {time}");
                }
            }
            assert!(runs.next_run().unwrap().is_none());
        }
    }
}
