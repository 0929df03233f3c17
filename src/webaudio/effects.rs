//! A bus's effects as nodes, changed without a click.

use web_sys::{AudioNode, AudioParam, BaseAudioContext, BiquadFilterType};

use super::direct;
use super::param::Gain;
use crate::definition::{Effect, EqFilterType, ReverbEffect};
use crate::playback::{CONTROL_GLIDE, Change};
use crate::units::{AudioTime, Decibels, Seconds};

/// The time for a chain's input to fade, and its filters to ring out.
const SETTLING: Seconds = Seconds(0.5);
/// Firefox reads a filter's settings once a block, so a faster glide would move in audible steps.
const RETUNING_GLIDE: Seconds = Seconds(0.02);

/// An entry gain, then each effect. One chain hands over to the next by cross-fading the entries,
/// so new filters start from silence and an old reverb rings out.
pub struct EffectChain {
    effects: Vec<Effect>,
    entry: Gain,
    nodes: Vec<AudioNode>,
    /// In the order of `settings_of`.
    params: Vec<AudioParam>,
}

impl EffectChain {
    pub fn new(context: &BaseAudioContext, effects: &[Effect]) -> Option<Self> {
        let mut chain = Self {
            effects: effects.to_vec(),
            entry: Gain::new(context)?,
            nodes: Vec::new(),
            params: Vec::new(),
        };
        for effect in effects {
            chain.add_nodes(context, effect)?;
        }
        for (param, value) in chain.params.iter().zip(settings_of(effects, context)) {
            param.set_value(value as f32);
        }
        Some(chain)
    }

    pub fn connect(&self, from: &AudioNode, to: &AudioNode) {
        let mut last: &AudioNode = &self.entry.node;
        for next in self.nodes.iter().chain([to]) {
            direct::connect(last, next);
            last = next;
        }
        direct::connect(from, &self.entry.node);
    }

    /// Moves the nodes that it has to `wanted`'s settings, gliding from `time`. Returns false if
    /// that takes other nodes, or if there is no `time` because the change should be immediate.
    pub fn retune(
        &mut self,
        context: &BaseAudioContext,
        wanted: &[Effect],
        time: Option<AudioTime>,
    ) -> bool {
        if self.effects == wanted {
            return true;
        }
        let same_nodes = |pair: (&Effect, &Effect)| match pair {
            (Effect::Eq(old), Effect::Eq(new)) => old.filter_type == new.filter_type,
            (Effect::Compressor(_), Effect::Compressor(_)) => true,
            (old, new) => old == new,
        };
        let fits =
            self.effects.len() == wanted.len() && self.effects.iter().zip(wanted).all(same_nodes);
        let (true, Some(time)) = (fits, time) else {
            return false;
        };
        for (param, value) in self.params.iter().zip(settings_of(wanted, context)) {
            direct::set_target(param, value as f32, time.0, RETUNING_GLIDE.0);
        }
        self.effects = wanted.to_vec();
        true
    }

    /// Returns when this chain will have fallen silent.
    pub fn hand_over(&mut self, next: &mut Self, time: AudioTime) -> AudioTime {
        let glide = Change::Glide(time, CONTROL_GLIDE);
        self.entry.param.set(0.0, glide);
        next.entry.param.set(0.0, Change::Jump(AudioTime::ZERO));
        next.entry.param.set(1.0, glide);
        (self.effects.iter()).fold(time + SETTLING, |silent, effect| match effect {
            Effect::Reverb(reverb) => silent + reverb.pre_delay + reverb.decay_seconds,
            _ => silent,
        })
    }

    pub fn disconnect(&self, from: &AudioNode) {
        let _ = from.disconnect_with_audio_node(&self.entry.node);
        let _ = self.nodes.last().unwrap_or(&self.entry.node).disconnect();
    }

    fn add_nodes(&mut self, context: &BaseAudioContext, effect: &Effect) -> Option<()> {
        match effect {
            Effect::Eq(eq) => {
                let node = context.create_biquad_filter().ok()?;
                node.set_type(biquad_type(eq.filter_type));
                self.params
                    .extend([node.q(), node.frequency(), node.gain()]);
                self.nodes.push(node.into());
            }
            Effect::Compressor(_) => {
                let node = context.create_dynamics_compressor().ok()?;
                let trim = context.create_gain().ok()?;
                self.params
                    .extend([node.threshold(), node.knee(), node.ratio()]);
                self.params
                    .extend([node.attack(), node.release(), trim.gain()]);
                self.nodes.push(node.into());
                self.nodes.push(trim.into());
            }
            Effect::Reverb(reverb) => self.nodes.push(convolver(context, reverb)?),
        }
        Some(())
    }
}

fn settings_of(effects: &[Effect], context: &BaseAudioContext) -> Vec<f64> {
    let mut values = Vec::new();
    for effect in effects {
        match effect {
            Effect::Eq(eq) => {
                // WebAudio reads Q in decibels for these two types alone.
                let q = match eq.filter_type {
                    EqFilterType::Lowpass | EqFilterType::Highpass => Decibels::of_volume(eq.q).0,
                    _ => eq.q,
                };
                let nyquist = f64::from(context.sample_rate()) / 2.0;
                values.extend([q, eq.frequency.0.min(nyquist), eq.gain_db.0]);
            }
            Effect::Compressor(each) => {
                values.extend([each.threshold.0, each.knee.0, each.ratio]);
                values.extend([each.attack.0, each.release.0, each.output_volume()]);
            }
            Effect::Reverb(_) => {}
        }
    }
    values
}

fn biquad_type(filter_type: EqFilterType) -> BiquadFilterType {
    match filter_type {
        EqFilterType::Lowpass => BiquadFilterType::Lowpass,
        EqFilterType::Highpass => BiquadFilterType::Highpass,
        EqFilterType::Bandpass => BiquadFilterType::Bandpass,
        EqFilterType::Lowshelf => BiquadFilterType::Lowshelf,
        EqFilterType::Highshelf => BiquadFilterType::Highshelf,
        EqFilterType::Peaking => BiquadFilterType::Peaking,
        EqFilterType::Notch => BiquadFilterType::Notch,
        EqFilterType::Allpass => BiquadFilterType::Allpass,
    }
}

fn convolver(context: &BaseAudioContext, reverb: &ReverbEffect) -> Option<AudioNode> {
    let sample_rate = context.sample_rate();
    let [left, right] = reverb.impulse_response(f64::from(sample_rate));
    let response = context
        .create_buffer(2, left.len() as u32, sample_rate)
        .ok()?;
    response.copy_to_channel(&left, 0).ok()?;
    response.copy_to_channel(&right, 1).ok()?;
    let node = context.create_convolver().ok()?;
    // Read when the buffer is set, so it must come first.
    node.set_normalize(false);
    node.set_buffer(Some(&response));
    Some(node.into())
}
