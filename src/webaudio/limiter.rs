//! A look-ahead limiter, made of the browser's own nodes so that it needs no worklet to load.
//!
//! A DynamicsCompressorNode overshoots. Here each sample is turned into the share that must be
//! taken off it. The greatest recent share is held, averaged over the look-ahead, and taken off
//! the delayed sound. Every value in that average is at least what the delayed sample needs.

use js_sys::Array;
use web_sys::{AudioNode, AudioParam, BaseAudioContext};

use super::direct;
use crate::definition::LimiterEffect;
use crate::units::Seconds;

/// How many ceilings its table spans: 48 dB. Anything louder is muted.
pub const RANGE: f64 = 256.0;
const STEPS_IN_A_CEILING: usize = 32;
/// Allows for straight lines between the table's points, and for 32-bit rounding.
const MARGIN: f32 = 0.998;
/// The time constant with which it lets go of a long peak.
const RELEASE: Seconds = Seconds(0.06);

/// Returns its output, and the parameter that is to be 1 / (`RANGE` × the ceiling).
pub fn add(context: &BaseAudioContext, input: &AudioNode) -> Option<(AudioNode, AudioParam)> {
    let (nodes, sample_rate) = (Builder(context), f64::from(context.sample_rate()));
    let look_ahead = (LimiterEffect::DELAY.0 * sample_rate).round();

    let scale = context.create_gain().ok()?;
    direct::connect(input, &scale);
    let shares = nodes.shaper(&scale, &mut share_table())?;
    let channels = context.destination().channel_count().max(2);
    let splitter = context
        .create_channel_splitter_with_number_of_outputs(channels)
        .ok()?;
    direct::connect(&shares, &splitter);
    let mut held = None;
    for channel in 0..channels {
        let share: AudioNode = context.create_gain().ok()?.into();
        splitter
            .connect_with_audio_node_and_output(&share, channel)
            .ok()?;
        held = Some(match held {
            Some(others) => nodes.greater(&others, &share)?,
            None => share,
        });
    }
    // Twice the look-ahead spans half a cycle of the lowest notes, which would otherwise distort.
    let (mut held, mut frames) = (held?, 1.0);
    while frames < 2.0 * look_ahead {
        held = nodes.greater(&held, &nodes.delay(&held, frames / sample_rate)?)?;
        frames *= 2.0;
    }
    // A biquad this slow is off by decibels in Chromium, which feeds back 32-bit samples.
    let step = 1.0 / (RELEASE.0 * sample_rate);
    let feedback = Array::of2(&1.0.into(), &(step - 1.0).into());
    let release = (context.create_iir_filter(&Array::of1(&step.into()), &feedback)).ok()?;
    direct::connect(&held, &release);

    // A convolver could average it in one step, but WebKit's is off by 2%.
    let (mut sum, mut frames) = (nodes.greater(&held, &release)?, 1.0);
    while 2.0 * frames < look_ahead {
        let longer = context.create_gain().ok()?;
        direct::connect(&nodes.delay(&sum, frames / sample_rate)?, &longer);
        direct::connect(&sum, &longer);
        (sum, frames) = (longer.into(), 2.0 * frames);
    }
    let average = context.create_gain().ok()?;
    average.gain().set_value(-1.0 / frames as f32);
    direct::connect(&sum, &average);

    let output = context.create_gain().ok()?;
    direct::connect(&nodes.delay(input, look_ahead / sample_rate)?, &output);
    average.connect_with_audio_param(&output.gain()).ok()?;
    Some((output.into(), scale.gain()))
}

fn share_table() -> Vec<f32> {
    let half = RANGE as usize * STEPS_IN_A_CEILING;
    let mut table = vec![1.0; 2 * half + 1];
    for (index, share) in table.iter_mut().enumerate().take(2 * half).skip(1) {
        let level = index.abs_diff(half) as f32 / STEPS_IN_A_CEILING as f32;
        *share = if level < 1.0 {
            0.0
        } else {
            1.0 - MARGIN / level
        };
    }
    table
}

struct Builder<'a>(&'a BaseAudioContext);

impl Builder<'_> {
    fn shaper(&self, input: &AudioNode, table: &mut [f32]) -> Option<AudioNode> {
        let node = self.0.create_wave_shaper().ok()?;
        node.set_curve_opt_f32_slice(Some(table));
        direct::connect(input, &node);
        Some(node.into())
    }

    fn delay(&self, input: &AudioNode, seconds: f64) -> Option<AudioNode> {
        let node = self.0.create_delay_with_max_delay_time(0.02).ok()?;
        node.delay_time().set_value(seconds as f32);
        direct::connect(input, &node);
        Some(node.into())
    }

    /// The first, plus whatever the second is above it.
    fn greater(&self, first: &AudioNode, second: &AudioNode) -> Option<AudioNode> {
        let (negated, sum) = (self.0.create_gain().ok()?, self.0.create_gain().ok()?);
        negated.gain().set_value(-1.0);
        direct::connect(first, &negated);
        let excess = self.shaper(&negated, &mut [0.0, 0.0, 1.0])?;
        direct::connect(second, &excess);
        direct::connect(&excess, &sum);
        direct::connect(first, &sum);
        Some(sum.into())
    }
}
