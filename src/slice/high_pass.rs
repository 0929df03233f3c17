//! A fourth-order Butterworth high-pass that filters four samples at a time.
//!
//! A recursive filter is normally bound by the latency of its feedback. This one is linear, so
//! four outputs and the next state are a fixed matrix times four inputs and the present state,
//! which is sixteen SIMD multiplications with one feedback step.

use std::f64::consts::PI;
use std::ops::Range;

use wide::f32x4;

use super::audio::Samples;

/// Under this lies rumble: it is left out of every figure and picture.
pub const RUMBLE_HZ: f64 = 35.0;

/// The filter forgets its past within this many periods of its cutoff.
const SETTLING_PERIODS: f64 = 5.0;

#[derive(Clone)]
pub struct HighPass {
    /// What each of four inputs, then each of four states, adds to the outputs and to the state.
    responses: [(f32x4, f32x4); 8],
    state: f32x4,
    settling_frames: usize,
}

impl HighPass {
    pub fn new(cutoff_hz: f64, sample_rate: u32) -> Self {
        let warped = (PI * cutoff_hz / f64::from(sample_rate)).tan();
        let responses = std::array::from_fn(|source| {
            let unit = |index: usize| f64::from(u8::from(index == source));
            let mut state = std::array::from_fn(|index| unit(4 + index));
            let outputs: [f64; 4] =
                std::array::from_fn(|index| step(warped, &mut state, unit(index)));
            let narrow = |values: [f64; 4]| f32x4::from(values.map(|value| value as f32));
            (narrow(outputs), narrow(state))
        });
        Self {
            responses,
            state: f32x4::ZERO,
            settling_frames: (SETTLING_PERIODS * f64::from(sample_rate) / cutoff_hz) as usize,
        }
    }

    /// A copy that is ready to filter `channel` from frame `start`. It has heard what comes
    /// before, mirrored where the take has nothing, so that an offset does not ring like a step.
    pub fn settled_at(&self, samples: &dyn Samples, channel: usize, start: usize) -> Self {
        let frames = samples.shape().frames;
        let wanted = self.settling_frames.next_multiple_of(4);
        let mut past = vec![0.0; wanted];
        let real = start.min(wanted);
        let mirrored = (wanted - real).min(frames);
        let (early, late) = past.split_at_mut(wanted - real);
        samples.read(channel, start - real, late);
        samples.read(channel, 0, &mut early[..mirrored]);
        if let Some(&last) = early[..mirrored].last() {
            early[mirrored..].fill(last);
        }
        early.reverse();

        let mut filter = self.clone();
        // The state in which a constant input leaves it.
        filter.state = f32x4::from([0.0, past[0], 0.0, 0.0]);
        filter.run(&mut past);
        filter
    }

    /// One channel of `frames`, filtered.
    pub fn excerpt(&self, samples: &dyn Samples, channel: usize, frames: Range<usize>) -> Vec<f32> {
        let mut excerpt = vec![0.0; frames.len().next_multiple_of(4)];
        samples.read(channel, frames.start, &mut excerpt[..frames.len()]);
        self.settled_at(samples, channel, frames.start)
            .run(&mut excerpt);
        excerpt.truncate(frames.len());
        excerpt
    }

    /// The length of `samples` is a multiple of four.
    pub fn run(&mut self, samples: &mut [f32]) {
        let [in0, in1, in2, in3, held0, held1, held2, held3] = self.responses;
        // A constant far under hearing keeps the state out of the slow subnormal numbers.
        let bias = f32x4::splat(1e-15);
        let mut state = self.state;
        for four in samples.as_chunks_mut::<4>().0 {
            let [a, b, c, d] = four.map(f32x4::splat);
            let [p, q, r, s] = state.to_array().map(f32x4::splat);
            let fresh = (a * in0.0 + b * in1.0) + (c * in2.0 + d * in3.0);
            let fed = (a * in0.1 + b * in1.1) + (c * in2.1 + d * in3.1) + bias;
            *four = (fresh + (p * held0.0 + q * held1.0) + (r * held2.0 + s * held3.0)).to_array();
            state = (fed + p * held0.1 + q * held1.1) + (r * held2.1 + s * held3.1);
        }
        self.state = state;
    }
}

/// One sample through two trapezoidal state-variable sections, a form that stays accurate in
/// single precision at a low cutoff.
fn step(warped: f64, state: &mut [f64; 4], mut sample: f64) -> f64 {
    for (section, angle) in state.chunks_exact_mut(2).zip([PI / 8.0, 3.0 * PI / 8.0]) {
        let damping = 2.0 * angle.cos() + warped;
        sample = (sample - damping * section[0] - section[1]) / (1.0 + damping * warped);
        let band = warped * sample + section[0];
        section[0] = band + warped * sample;
        section[1] += 2.0 * warped * band;
    }
    sample
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slice::audio::Audio;
    use crate::slice::level::{amplitude_db, largest};

    fn filtered(signal: impl Fn(f64) -> f64, frames: Range<usize>) -> Vec<f32> {
        let samples = (0..48_000).map(|frame| signal(f64::from(frame) / 48_000.0) as f32);
        let audio = Audio {
            sample_rate: 48_000,
            channels: vec![samples.collect()],
        };
        HighPass::new(100.0, 48_000).excerpt(&audio, 0, frames)
    }

    #[test]
    fn the_response_is_butterworth() {
        for (hz, expected_db) in [(25.0, -48.2), (50.0, -24.1), (100.0, -3.0), (1e3, 0.0)] {
            let output = filtered(|time| (2.0 * PI * hz * time).sin(), 24_001..48_000);
            let db = amplitude_db(largest(output));
            assert!((db - expected_db).abs() < 0.1, "{hz} Hz: {db} dB");
        }
    }

    #[test]
    fn an_offset_is_gone_from_the_first_sample() {
        let output = filtered(|_| 0.5, 0..1_000);
        assert!(output.iter().all(|sample| sample.abs() < 1e-5));
    }
}
