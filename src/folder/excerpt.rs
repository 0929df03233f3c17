//! The part of a file that a sample plays, in one or two channels, and carried on past both of its
//! ends. An abrupt end would make a resampler ring and a codec smear, and both are heard at a join.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;
use std::ops::Range;

use crate::slice::audio::Samples;

/// An end is silent if it stays under this level for this long.
const SILENT: f32 = 0.002;
const EDGE_SECONDS: f64 = 0.0005;
const FRAMES_AT_A_TIME: usize = 1 << 14;

pub struct Excerpt<S> {
    samples: S,
    frames: Range<usize>,
    /// Counted from its own start. A loop ends where the excerpt does.
    pub loop_start: Option<usize>,
    /// For each of its channels, how much it has of each of the file's.
    mix: Vec<Vec<f32>>,
    /// At its start and at its end.
    pub is_sounding: [bool; 2],
}

impl<S: Samples> Excerpt<S> {
    /// `frames` lie within the file, and are not empty. `loop_start` lies within them.
    pub fn new(samples: S, frames: Range<usize>, loop_start: Option<usize>) -> Self {
        let mut excerpt = Self {
            mix: speaker_mix(samples.shape().channels),
            loop_start: loop_start.map(|frame| frame - frames.start),
            is_sounding: [true; 2],
            samples,
            frames,
        };
        let edge = (excerpt.samples.shape().frames_in(EDGE_SECONDS)).min(excerpt.length());
        excerpt.is_sounding = [0, excerpt.length() - edge].map(|start| {
            let mut all = (0..excerpt.channels()).flat_map(|each| excerpt.own(each, start, edge));
            all.any(|sample| sample.abs() > SILENT)
        });
        excerpt
    }

    pub fn sample_rate(&self) -> usize {
        self.samples.shape().sample_rate as usize
    }

    pub fn channels(&self) -> usize {
        self.mix.len()
    }

    pub fn length(&self) -> usize {
        self.frames.len()
    }

    /// Each is a start and a length.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        let starts = (0..self.length()).step_by(FRAMES_AT_A_TIME);
        starts.map(|start| (start, FRAMES_AT_A_TIME.min(self.length() - start)))
    }

    pub fn has_equal_channels(&self) -> bool {
        let is_equal = |(start, length)| self.own(0, start, length) == self.own(1, start, length);
        self.channels() == 2 && self.blocks().all(is_equal)
    }

    /// As WebAudio does, before it pans.
    pub fn mix_to_mono(&mut self) {
        if let [left, right] = &self.mix[..] {
            self.mix = vec![left.iter().zip(right).map(|(a, b)| (a + b) / 2.0).collect()];
        }
    }

    /// Frames that lie within it.
    pub fn own(&self, channel: usize, start: usize, length: usize) -> Vec<f32> {
        let (mut mixed, mut one) = (vec![0.0; length], vec![0.0; length]);
        for (source, &weight) in self.mix[channel].iter().enumerate() {
            if weight > 0.0 {
                (self.samples).read(source, self.frames.start + start, &mut one);
                for (sum, sample) in mixed.iter_mut().zip(&one) {
                    *sum += weight * sample;
                }
            }
        }
        mixed
    }

    /// Any frames. A loop comes round, and any other end is mirrored, which keeps its slope.
    pub fn read(&self, channel: usize, start: isize, length: usize) -> Vec<f32> {
        let (end, mut read) = (self.length() as isize, Vec::with_capacity(length));
        while read.len() < length {
            let (at, wanted) = (start + read.len() as isize, length - read.len());
            let own = match self.loop_start.map(|frame| frame as isize) {
                _ if (0..end).contains(&at) => Some(at),
                Some(first) if at >= end || first == 0 => {
                    Some(first + (at - first).rem_euclid(end - first))
                }
                _ => None,
            };
            read.extend(match own {
                Some(at) => self.own(channel, at as usize, wanted.min((end - at) as usize)),
                None if at < 0 => {
                    let mut before = self.mirrored(channel, false, at.unsigned_abs());
                    before.reverse();
                    before.truncate(wanted);
                    before
                }
                None => {
                    let skipped = (at - end) as usize;
                    (self.mirrored(channel, true, skipped + wanted)).split_off(skipped)
                }
            });
        }
        read
    }

    /// What lies beyond one end, going outwards.
    fn mirrored(&self, channel: usize, is_end: bool, length: usize) -> Vec<f32> {
        let mut beyond = Vec::new();
        if self.is_sounding[usize::from(is_end)] {
            let count = (length + 1).min(self.length());
            let mut inwards = self.own(
                channel,
                usize::from(is_end) * (self.length() - count),
                count,
            );
            if is_end {
                inwards.reverse();
            }
            beyond.extend(inwards[1..].iter().map(|each| 2.0 * inwards[0] - each));
        }
        beyond.resize(length, 0.0);
        beyond
    }
}

/// Surround goes to stereo as in WebAudio, by WAV's order of channels. The subwoofer's is dropped.
fn speaker_mix(channels: usize) -> Vec<Vec<f32>> {
    let side = |right: usize| {
        let weight = |channel: usize| match (channels, channel) {
            (2, _) => f32::from(channel == right),
            (3 | 5..=8, 0 | 1) => f32::from(channel == right),
            (3 | 5..=8, 2) => HALF_POWER,
            (6..=8, 3) => 0.0,
            (7, 4) => 0.5,
            (5 | 7, _) => HALF_POWER * f32::from(channel % 2 != right),
            (6 | 8, _) => HALF_POWER * f32::from(channel % 2 == right),
            _ => f32::from(channel % 2 == right) * 2.0 / channels as f32,
        };
        (0..channels).map(weight).collect()
    };
    match channels {
        1 => vec![vec![1.0]],
        _ => vec![side(0), side(1)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slice::audio::Audio;

    fn of(channels: Vec<Vec<f32>>, loop_start: Option<usize>) -> Excerpt<Audio> {
        let (sample_rate, frames) = (8000, 0..channels[0].len());
        let audio = Audio {
            sample_rate,
            channels,
        };
        Excerpt::new(audio, frames, loop_start)
    }

    #[test]
    fn an_end_keeps_its_slope_and_a_loop_comes_round() {
        let read = |loop_start| of(vec![vec![1.0, 2.0, 4.0]], loop_start).read(0, -3, 9);
        assert_eq!(read(None), [0., -2., 0., 1., 2., 4., 6., 7., 0.]);
        assert_eq!(read(Some(0)), [1., 2., 4., 1., 2., 4., 1., 2., 4.]);
        assert_eq!(read(Some(1)), [0., -2., 0., 1., 2., 4., 2., 4., 2.]);
    }

    #[test]
    fn surround_keeps_its_centre_and_its_sides() {
        let only = |channel| {
            (0..6)
                .map(|each| vec![f32::from(each == channel)])
                .collect()
        };
        let heard = |channel| [0, 1].map(|side| of(only(channel), None).own(side, 0, 1)[0]);
        assert_eq!(heard(2), [HALF_POWER; 2]);
        assert_eq!(heard(3), [0.0; 2]);
        assert_eq!(heard(5), [0.0, HALF_POWER]);
    }
}
