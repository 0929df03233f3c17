//! A bus's effects as nodes, changed without a click.

use web_sys::{AudioNode, AudioParam, BaseAudioContext, BiquadFilterType};

use super::host::Host;
use super::param::{Gain, Param};
use super::{direct, limiter};
use crate::definition::{DelayEffect, Effect, EqFilterType, ReverbEffect};
use crate::mixer::{EffectPlan, Envelope, Point};
use crate::playback::{CONTROL_GLIDE, Change};
use crate::units::{AudioTime, Decibels, Hertz, Seconds};

/// The time for a chain's input to fade, and its filters to ring out.
const SETTLING: Seconds = Seconds(0.5);
/// For a tail whose length is not known.
const LONGEST_TAIL: Seconds = Seconds(60.0);
const LONGEST_ECHO: f64 = 5.0;

/// An entry gain, then each effect. One chain hands over to the next by cross-fading the entries,
/// so new filters start from silence and an old reverb rings out.
pub struct EffectChain {
    effects: Vec<Effect>,
    entry: Gain,
    exit: AudioNode,
    /// In the order of `settings_of`. Each has an envelope from the first plan on.
    params: Vec<(Param, Option<Envelope>)>,
    /// What the browser adds to each time round a loop of nodes.
    loop_delay: f64,
}

impl EffectChain {
    /// Its effects have no settings until it is given a plan.
    pub fn new(context: &BaseAudioContext, effects: &[Effect], host: &Host) -> Option<Self> {
        let (entry, sample_rate) = (Gain::new(context)?, f64::from(context.sample_rate()));
        let mut chain = Self {
            effects: effects.to_vec(),
            exit: entry.node.clone().into(),
            entry,
            params: Vec::new(),
            loop_delay: host.frames_added_to_loops() / sample_rate,
        };
        for effect in effects {
            chain.exit = chain.add_nodes(context, effect, host)?;
        }
        Some(chain)
    }

    pub fn connect(&self, from: &AudioNode, to: &AudioNode) {
        direct::connect(&self.exit, to);
        direct::connect(from, &self.entry.node);
    }

    /// Whether its nodes need only other settings to be these effects.
    pub fn can_become(&self, wanted: &[Effect]) -> bool {
        let has_same_nodes = |pair: (&Effect, &Effect)| match pair {
            (Effect::Eq(old), Effect::Eq(new)) => old.filter_type == new.filter_type,
            (Effect::Reverb(old), Effect::Reverb(new)) => {
                let response = |each: &ReverbEffect| {
                    (each.decay_seconds, each.pre_delay, each.damping, each.seed)
                };
                response(old) == response(new) && old.url == new.url
            }
            (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
        };
        self.effects.len() == wanted.len() && self.effects.iter().zip(wanted).all(has_same_nodes)
    }

    pub fn follow(&mut self, plan: EffectPlan, now: AudioTime) {
        let mut lines = vec![Vec::new(); self.params.len()];
        for (time, effects) in plan.stages {
            for (line, value) in lines.iter_mut().zip(self.settings_of(&effects)) {
                line.push(Point { time, value });
            }
            self.effects = effects;
        }
        for ((param, envelope), line) in self.params.iter_mut().zip(&lines) {
            let envelope = envelope.get_or_insert_with(|| Envelope::starting(now, line[0].value));
            envelope.follow(line, plan.ease);
            param.follow(envelope, now);
        }
    }

    /// Returns when this chain will have fallen silent.
    pub fn hand_over(&mut self, next: &mut Self, time: AudioTime) -> AudioTime {
        let glide = Change::Glide(time, CONTROL_GLIDE);
        self.entry.param.set(0.0, glide);
        next.entry.param.set(0.0, Change::Jump(AudioTime::ZERO));
        next.entry.param.set(1.0, glide);
        (self.effects.iter()).fold(time + SETTLING, |silent, effect| match effect {
            Effect::Reverb(each) if each.url.is_none() => {
                silent + each.pre_delay + each.decay_seconds
            }
            Effect::Reverb(_) | Effect::Delay(_) => silent + LONGEST_TAIL,
            _ => silent,
        })
    }

    pub fn disconnect(&self, from: &AudioNode) {
        let _ = from.disconnect_with_audio_node(&self.entry.node);
        let _ = self.exit.disconnect();
    }

    /// Connects an effect to the chain's exit, and returns its output.
    fn add_nodes(
        &mut self,
        context: &BaseAudioContext,
        effect: &Effect,
        host: &Host,
    ) -> Option<AudioNode> {
        match effect {
            Effect::Eq(eq) => {
                let node = context.create_biquad_filter().ok()?;
                node.set_type(biquad_type(eq.filter_type));
                node.frequency().set_value(Hertz::REFERENCE.0 as f32);
                self.add_params(&[node.q(), node.detune(), node.gain()]);
                direct::connect(&self.exit, &node);
                Some(node.into())
            }
            Effect::Compressor(_) => {
                let node = context.create_dynamics_compressor().ok()?;
                self.add_params(&[node.threshold(), node.knee(), node.ratio()]);
                self.add_params(&[node.attack(), node.release()]);
                direct::connect(&self.exit, &node);
                self.add_gain(context, &node)
            }
            Effect::Limiter(_) => {
                let (output, scale) = limiter::add(context, &self.exit)?;
                self.add_params(&[scale]);
                Some(output)
            }
            Effect::Reverb(reverb) => {
                let node = convolver(context, reverb, host)?;
                direct::connect(&self.exit, &node);
                self.add_mix(context, &node)
            }
            // The first echo has a node of its own, since only the others go round the loop.
            Effect::Delay(_) => {
                let delay = || context.create_delay_with_max_delay_time(LONGEST_ECHO).ok();
                let (first, later, echoes) = (delay()?, delay()?, context.create_gain().ok()?);
                self.add_params(&[first.delay_time(), later.delay_time()]);
                direct::connect(&self.exit, &first);
                direct::connect(&first, &echoes);
                direct::connect(&self.add_gain(context, &echoes)?, &later);
                direct::connect(&later, &echoes);
                self.add_mix(context, &echoes)
            }
        }
    }

    fn add_params(&mut self, params: &[AudioParam]) {
        for param in params {
            self.params
                .push((Param::new(param.clone(), f64::NAN), None));
        }
    }

    fn add_gain(&mut self, context: &BaseAudioContext, input: &AudioNode) -> Option<AudioNode> {
        let Gain { node, param } = Gain::new(context)?;
        self.params.push((param, None));
        direct::connect(input, &node);
        Some(node.into())
    }

    /// Its settings are the wet share, and then the dry.
    fn add_mix(&mut self, context: &BaseAudioContext, wet: &AudioNode) -> Option<AudioNode> {
        let sum = context.create_gain().ok()?;
        for input in [wet, &self.exit.clone()] {
            direct::connect(&self.add_gain(context, input)?, &sum);
        }
        Some(sum.into())
    }

    fn settings_of(&self, effects: &[Effect]) -> Vec<f64> {
        let mut values = Vec::new();
        for effect in effects {
            let mut add = |more: &[f64]| values.extend_from_slice(more);
            match effect {
                Effect::Eq(eq) => {
                    // WebAudio reads Q in decibels for these two types alone.
                    let q = match eq.filter_type {
                        EqFilterType::Lowpass | EqFilterType::Highpass => {
                            Decibels::of_volume(eq.q).0
                        }
                        _ => eq.q,
                    };
                    add(&[q.max(-700.0), eq.frequency.as_pitch().0, eq.gain_db.0]);
                }
                Effect::Compressor(each) => {
                    add(&[each.threshold.0, each.knee.0, each.ratio]);
                    add(&[each.attack.0, each.release.0, each.output_volume()]);
                }
                Effect::Limiter(each) => add(&[1.0 / (limiter::RANGE * each.ceiling_db.volume())]),
                Effect::Reverb(each) => add(&[each.mix, 1.0 - each.mix]),
                &Effect::Delay(DelayEffect {
                    time,
                    feedback,
                    mix,
                    ..
                }) => {
                    add(&[
                        time.0,
                        (time.0 - self.loop_delay).max(0.0),
                        feedback,
                        mix,
                        1.0 - mix,
                    ]);
                }
            }
        }
        values
    }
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

fn convolver(context: &BaseAudioContext, reverb: &ReverbEffect, host: &Host) -> Option<AudioNode> {
    let (node, sample_rate) = (context.create_convolver().ok()?, context.sample_rate());
    // Read when the buffer is set, so it must come first.
    node.set_normalize(false);
    if let Some(url) = &reverb.url {
        host.load_response(&node, url, reverb.pre_delay.0);
        return Some(node.into());
    }
    let [left, right] = reverb.impulse_response(f64::from(sample_rate));
    let response = context
        .create_buffer(2, left.len() as u32, sample_rate)
        .ok()?;
    response.copy_to_channel(&left, 0).ok()?;
    response.copy_to_channel(&right, 1).ok()?;
    node.set_buffer(Some(&response));
    Some(node.into())
}
