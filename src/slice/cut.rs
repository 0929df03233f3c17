//! Takes one clip's samples out of the take, filtered if asked and faded at both ends.

use std::f32::consts::FRAC_PI_2;

use super::audio::{Audio, Samples};
use super::high_pass::HighPass;
use crate::manifest::Clip;
use crate::manifest::settings::Settings;

/// When an attack is the very first sample, the fade-in has to take this much of it.
const SHORTEST_FADE_SECONDS: f64 = 0.0005;

pub fn cut(samples: &dyn Samples, clip: &Clip, settings: &Settings) -> Audio {
    let shape = samples.shape();
    let [start, attack, end] = [clip.start, clip.attack, clip.end].map(|at| shape.frames_in(at));
    // The fades give way to the attack: in ends before it, and out leaves it half of the clip.
    let before = (attack - start).max(shape.frames_in(SHORTEST_FADE_SECONDS));
    let fade_in = shape.frames_in(settings.fade_in).min(before);
    let fade_out = (shape.frames_in(settings.fade_out)).min((end - attack).div_ceil(2));
    let filter = (settings.high_pass).map(|cutoff| HighPass::new(cutoff, shape.sample_rate));

    let cut_channel = |channel: usize| {
        let mut cut = match &filter {
            Some(filter) => filter.excerpt(samples, channel, start..end),
            None => {
                let mut plain = vec![0.0; end - start];
                samples.read(channel, start, &mut plain);
                plain
            }
        };
        fade(cut.iter_mut(), fade_in);
        fade(cut.iter_mut().rev(), fade_out);
        cut
    };
    Audio {
        sample_rate: shape.sample_rate,
        channels: (0..shape.channels).map(cut_channel).collect(),
    }
}

/// A raised cosine up from exactly zero, which has no corner at either end.
fn fade<'a>(from_the_edge: impl Iterator<Item = &'a mut f32>, frames: usize) {
    for (frame, sample) in from_the_edge.take(frames).enumerate() {
        *sample *= (FRAC_PI_2 * frame as f32 / frames as f32).sin().powi(2);
    }
}
