//! The mixer as nodes: input, effects, fader, one gain for each ducker, then the snapshot's gain,
//! which feeds one gain for each link.

use web_sys::{AnalyserNode, AudioNode, BaseAudioContext};

use super::direct;
use super::effects::EffectChain;
use super::host::Host;
use super::param::Gain;
use crate::mixer::{Bus, Mixer};
use crate::playback::Moment;
use crate::units::AudioTime;

/// About 40 ms: two frames, so that a meter read every frame misses nothing.
const METER_FRAMES: usize = 2048;

/// Gains under the ids that the mixer has for them, in the mixer's order. It only ever removes
/// links and duckers, or appends them, so the lists stay in step.
type Gains = Vec<(u32, Gain)>;

#[derive(Default)]
pub struct BusGraph {
    buses: Vec<BusNodes>,
    duckers: Gains,
    ringing_out: Vec<RetiredChain>,
}

struct RetiredChain {
    chain: EffectChain,
    bus: usize,
    silent_at: AudioTime,
}

struct BusNodes {
    input: Gain,
    fader: Gain,
    output: Gain,
    /// What is wired now; `None` before the first time.
    effects: Option<EffectChain>,
    ducker_ids: Option<Vec<u32>>,
    links: Gains,
    meter: Option<AnalyserNode>,
    _keep_awake: Gain,
}

impl BusGraph {
    pub fn output(&self, bus: usize) -> Option<&AudioNode> {
        Some(&self.buses.get(bus)?.output.node)
    }

    pub fn input(&self, bus: usize) -> Option<&AudioNode> {
        Some(&self.buses.get(bus)?.input.node)
    }

    /// Rewires only what differs from the mixer, so that sounds and reverb tails carry on.
    pub fn rewire(
        &mut self,
        context: &BaseAudioContext,
        (exit, host): (&AudioNode, &Host),
        mixer: &mut Mixer,
        moment: Moment,
    ) -> Option<()> {
        while self.buses.len() < mixer.buses.len() {
            self.buses.push(BusNodes::new(context)?);
        }
        let has_ducker = |id| mixer.duckers.iter().any(|ducker| ducker.id == id);
        remove_gains(&mut self.duckers, &has_ducker, None);
        for ducker in &mixer.duckers[self.duckers.len()..] {
            self.duckers.push((ducker.id, Gain::new(context)?));
        }
        // Old links go first: mixed with the new ones, they could form a cycle.
        for (index, bus) in mixer.buses.iter().enumerate() {
            self.wire_effects((context, host), index, bus, moment);
            self.wire_duckers(index, mixer);
            let BusNodes { links, output, .. } = &mut self.buses[index];
            let has_link = |id| bus.links.iter().any(|link| link.id == id);
            remove_gains(links, &has_link, Some(&output.node));
        }
        for (index, bus) in mixer.buses.iter_mut().enumerate() {
            for link in &mut bus.links[self.buses[index].links.len()..] {
                let mut gain = Gain::new(context)?;
                gain.param.follow(&mut link.level, moment.now);
                direct::connect(&self.buses[index].output.node, &gain.node);
                direct::connect(
                    &gain.node,
                    link.target.map_or(Some(exit), |bus| self.input(bus))?,
                );
                self.buses[index].links.push((link.id, gain));
            }
        }
        Some(())
    }

    fn wire_effects(
        &mut self,
        (context, host): (&BaseAudioContext, &Host),
        index: usize,
        bus: &Bus,
        moment: Moment,
    ) -> Option<()> {
        let (nodes, wanted) = (&mut self.buses[index], &bus.definition.effects);
        if (nodes.effects.as_ref()).is_some_and(|chain| chain.can_become(wanted)) {
            return Some(());
        }
        let mut next = EffectChain::new(context, wanted, host)?;
        match nodes.effects.take() {
            Some(mut chain) if bus.sounding => {
                let silent_at = chain.hand_over(&mut next, moment.soon);
                self.ringing_out.push(RetiredChain {
                    chain,
                    bus: index,
                    silent_at,
                });
            }
            Some(chain) => chain.disconnect(&nodes.input.node),
            None => {}
        }
        next.connect(&nodes.input.node, &nodes.fader.node);
        nodes.effects = Some(next);
        Some(())
    }

    pub fn has_ringing_effects(&self) -> bool {
        !self.ringing_out.is_empty()
    }

    pub fn release_silent_effects(&mut self, now: AudioTime) {
        for index in (0..self.ringing_out.len()).rev() {
            if self.ringing_out[index].silent_at <= now {
                let RetiredChain { chain, bus, .. } = self.ringing_out.swap_remove(index);
                chain.disconnect(&self.buses[bus].input.node);
            }
        }
    }

    fn wire_duckers(&mut self, bus: usize, mixer: &Mixer) {
        let (mut ids, mut gains) = (Vec::new(), Vec::new());
        for ((id, gain), ducker) in self.duckers.iter().zip(&mixer.duckers) {
            if ducker.target == bus {
                ids.push(*id);
                gains.push(&gain.node);
            }
        }
        let nodes = &mut self.buses[bus];
        if nodes.ducker_ids.as_ref() != Some(&ids) {
            nodes.ducker_ids = Some(ids);
            gains.push(&nodes.output.node);
            let mut from = &nodes.fader.node;
            for next in gains {
                let _ = from.disconnect();
                direct::connect(from, next);
                from = next;
            }
        }
    }

    /// Writes whichever of the mixer's envelopes have changed.
    pub fn write_levels(&mut self, mixer: &mut Mixer, now: AudioTime) {
        for (nodes, bus) in self.buses.iter_mut().zip(&mut mixer.buses) {
            nodes.fader.param.follow(&mut bus.fader, now);
            nodes.output.param.follow(&mut bus.snapshot, now);
            if let Some(chain) = &mut nodes.effects
                && let Some(plan) = bus.effect_plan.take()
            {
                chain.follow(plan, now);
            }
            for ((_, gain), link) in nodes.links.iter_mut().zip(&mut bus.links) {
                gain.param.follow(&mut link.level, now);
            }
        }
        for ((_, gain), ducker) in self.duckers.iter_mut().zip(&mut mixer.duckers) {
            gain.param.follow(&mut ducker.level, now);
        }
    }

    pub fn level(&mut self, context: &BaseAudioContext, bus: usize) -> Option<f64> {
        let nodes = self.buses.get_mut(bus)?;
        if nodes.meter.is_none() {
            let meter = context.create_analyser().ok()?;
            direct::connect(&nodes.output.node, &meter);
            nodes.meter = Some(meter);
        }
        let mut samples = vec![0.0; METER_FRAMES];
        (nodes.meter.as_ref()?).get_float_time_domain_data(&mut samples);
        let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
        Some((f64::from(energy) / METER_FRAMES as f64).sqrt())
    }
}

impl BusNodes {
    fn new(context: &BaseAudioContext) -> Option<Self> {
        // Chromium stops running a chain whose last source has gone, and then starts ramps that
        // were written meanwhile late. An input that never ends, and costs nothing, prevents it.
        let (input, keep_awake) = (Gain::new(context)?, Gain::new(context)?);
        direct::connect(&keep_awake.node, &input.node);
        // A filter forgets its state, with a click, whenever its number of channels changes.
        input.fix_channels(context.destination().channel_count().max(2));
        Some(Self {
            input,
            fader: Gain::new(context)?,
            output: Gain::new(context)?,
            effects: None,
            ducker_ids: None,
            links: Vec::new(),
            meter: None,
            _keep_awake: keep_awake,
        })
    }
}

fn remove_gains(gains: &mut Gains, stays: &dyn Fn(u32) -> bool, fed_by: Option<&AudioNode>) {
    for index in (0..gains.len()).rev() {
        if !stays(gains[index].0) {
            let (_, gain) = gains.remove(index);
            let _ = gain.node.disconnect();
            let _ = fed_by.map(|from| from.disconnect_with_audio_node(&gain.node));
        }
    }
}
