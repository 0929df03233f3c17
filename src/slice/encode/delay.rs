//! How late a clip's attack comes out of its encoder.

use crate::slice::audio::{Audio, Samples};
use crate::slice::level::place_of_largest;

/// Envelopes are compared, not samples, because MP3 may have changed the sample rate.
const STEP_SECONDS: f64 = 0.0005;
const COMPARED_STEPS: usize = 400;
/// Longer than any encoder's delay: MP3's is 138 ms at 8 kHz.
const LATEST_STEP: usize = 320;

/// In seconds, or `None` if it is on time.
pub fn measure(clip: &Audio, decoded: &Audio) -> Option<f64> {
    let wanted = envelope(clip, COMPARED_STEPS);
    let heard = envelope(decoded, COMPARED_STEPS + LATEST_STEP);
    let error = |late: &[f32]| -> f32 {
        let differences = wanted
            .iter()
            .zip(late)
            .map(|(wanted, heard)| wanted - heard);
        differences.map(|difference| difference * difference).sum()
    };
    let errors: Vec<f32> = heard.windows(COMPARED_STEPS).map(error).collect();
    let step = place_of_largest(errors.iter().map(|error| -error));
    // A steady sound fits about as well anywhere, which is no sign of a delay.
    (step > 1 && errors[step] < errors[0] / 2.0).then_some(step as f64 * STEP_SECONDS)
}

fn envelope(audio: &Audio, steps: usize) -> Vec<f32> {
    let shape = audio.shape();
    let frame = |step: usize| {
        shape
            .frames_in(step as f64 * STEP_SECONDS)
            .min(shape.frames)
    };
    let level = |step: usize| {
        let frames = frame(step)..frame(step + 2);
        let samples = audio.channels.iter().flat_map(|each| &each[frames.clone()]);
        (samples.map(|sample| sample * sample).sum::<f32>() / frames.len().max(1) as f32).sqrt()
    };
    (0..steps).map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn knock(sample_rate: u32, at: f32) -> Audio {
        let sample = |frame: u32| {
            let age = frame as f32 / sample_rate as f32 - at;
            f32::from(age > 0.0) * (age * 9e3).sin() * (-age.abs() * 60.0).exp()
        };
        Audio {
            sample_rate,
            channels: vec![(0..sample_rate / 4).map(sample).collect()],
        }
    }

    #[test]
    fn a_delay_is_found_across_a_change_of_rate() {
        let clip = knock(96_000, 0.01);
        assert_eq!(measure(&clip, &knock(48_000, 0.01)), None);
        assert_eq!(measure(&clip, &knock(48_000, 0.033)), Some(0.023));
    }
}
