//! The mixer as nodes: input, effects, fader, one gain for each ducker, then the snapshot's gain,
//! which feeds the parent and the sends.

use web_sys::{AnalyserNode, AudioNode, BaseAudioContext};

use super::effects::EffectChain;
use super::param::{CONTROL_GLIDE, Gain};
use crate::mixer::{Bus, Mixer};

/// About 40 ms: two frames, so that a meter read every frame misses nothing.
const METER_FRAMES: usize = 2048;

#[derive(Default)]
pub struct BusGraph {
    buses: Vec<BusNodes>,
    duckers: Vec<(u32, Gain)>,
    ringing_out: Vec<RetiredChain>,
}

struct RetiredChain {
    chain: EffectChain,
    bus: usize,
    silent_at: f64,
}

struct BusNodes {
    input: Gain,
    fader: Gain,
    output: Gain,
    /// What is wired now; `None` before the first time.
    effects: Option<EffectChain>,
    ducker_ids: Option<Vec<u32>>,
    route: Option<Route>,
    sends: Vec<Gain>,
    meter: Option<AnalyserNode>,
    _keep_awake: Gain,
}

#[derive(PartialEq)]
struct Route {
    parent: Option<usize>,
    sends: Vec<usize>,
}

impl BusGraph {
    pub fn input(&self, bus: usize) -> Option<&AudioNode> {
        Some(&self.buses.get(bus)?.input.node)
    }

    /// Rewires only what differs from the mixer, so that sounds and reverb tails carry on.
    pub fn rewire(
        &mut self,
        context: &BaseAudioContext,
        exit: &AudioNode,
        mixer: &Mixer,
        now: f64,
    ) -> Option<()> {
        while self.buses.len() < mixer.buses.len() {
            self.buses.push(BusNodes::new(context)?);
        }
        self.duckers.retain(|(id, gain)| {
            let stays = mixer.duckers.iter().any(|ducker| ducker.id == *id);
            if !stays {
                let _ = gain.node.disconnect();
            }
            stays
        });
        // The mixer only ever removes duckers or appends them, so the two lists stay in step.
        for ducker in &mixer.duckers[self.duckers.len()..] {
            self.duckers.push((ducker.id, Gain::new(context)?));
        }
        for index in 0..mixer.buses.len() {
            self.wire_effects(context, index, mixer, now);
            self.wire_duckers(index, mixer);
        }

        // Old routes go first: mixed with the new ones, they could form a cycle.
        for (nodes, bus) in self.buses.iter_mut().zip(&mixer.buses) {
            if nodes.route.as_ref() != Some(&Route::of(bus, mixer)) {
                nodes.unroute();
            }
        }
        for (index, bus) in mixer.buses.iter().enumerate() {
            let fresh = self.buses[index].route.is_none();
            if fresh {
                self.route(context, exit, index, Route::of(bus, mixer));
            }
            for (gain, send) in self.buses[index]
                .sends
                .iter_mut()
                .zip(&bus.definition.sends)
            {
                if fresh || !mixer.audible {
                    gain.param.jump(send.level_db.volume(), 0.0);
                } else {
                    gain.param.glide(send.level_db.volume(), now, CONTROL_GLIDE);
                }
            }
        }
        Some(())
    }

    fn wire_effects(
        &mut self,
        context: &BaseAudioContext,
        bus: usize,
        mixer: &Mixer,
        now: f64,
    ) -> Option<()> {
        let (nodes, wanted) = (&mut self.buses[bus], &mixer.buses[bus].definition.effects);
        let glide_from = mixer.audible.then_some(now);
        if (nodes.effects.as_mut()).is_some_and(|chain| chain.retune(context, wanted, glide_from)) {
            return Some(());
        }
        let mut next = EffectChain::between(context, wanted, &nodes.input.node, &nodes.fader.node)?;
        match nodes.effects.take() {
            Some(mut chain) if mixer.audible => {
                let silent_at = chain.hand_over(&mut next, now);
                self.ringing_out.push(RetiredChain {
                    chain,
                    bus,
                    silent_at,
                });
            }
            Some(chain) => chain.disconnect(&nodes.input.node),
            None => {}
        }
        nodes.effects = Some(next);
        Some(())
    }

    pub fn release_silent_effects(&mut self, now: f64) {
        self.ringing_out.retain(|retired| {
            if retired.silent_at <= now {
                retired
                    .chain
                    .disconnect(&self.buses[retired.bus].input.node);
            }
            retired.silent_at > now
        });
    }

    fn wire_duckers(&mut self, bus: usize, mixer: &Mixer) {
        let mine =
            || (self.duckers.iter().zip(&mixer.duckers)).filter(|(_, ducker)| ducker.target == bus);
        let ids = Some(mine().map(|(_, ducker)| ducker.id).collect());
        let nodes = &mut self.buses[bus];
        if nodes.ducker_ids != ids {
            nodes.ducker_ids = ids;
            let gains = &mut mine().map(|((_, gain), _)| &*gain.node);
            chain(&nodes.fader.node, gains, &nodes.output.node);
        }
    }

    fn route(
        &mut self,
        context: &BaseAudioContext,
        exit: &AudioNode,
        bus: usize,
        route: Route,
    ) -> Option<()> {
        let output = &self.buses[bus].output.node;
        let parent = route.parent.and_then(|parent| self.input(parent));
        let _ = output.connect_with_audio_node(parent.unwrap_or(exit));
        if let Some(meter) = &self.buses[bus].meter {
            let _ = output.connect_with_audio_node(meter);
        }
        let mut sends = Vec::new();
        for &target in &route.sends {
            let send = Gain::new(context)?;
            let _ = output.connect_with_audio_node(&send.node);
            let _ = send.node.connect_with_audio_node(self.input(target)?);
            sends.push(send);
        }
        (self.buses[bus].sends, self.buses[bus].route) = (sends, Some(route));
        Some(())
    }

    /// Writes whichever of the mixer's envelopes have changed.
    pub fn write_levels(&mut self, mixer: &mut Mixer) {
        for (nodes, bus) in self.buses.iter_mut().zip(&mut mixer.buses) {
            nodes.fader.param.follow(&mut bus.fader);
            nodes.output.param.follow(&mut bus.snapshot);
        }
        for ((_, gain), ducker) in self.duckers.iter_mut().zip(&mut mixer.duckers) {
            gain.param.follow(&mut ducker.level);
        }
    }

    /// The RMS of what has just left a bus. Metering starts at the first call.
    pub fn level(&mut self, context: &BaseAudioContext, bus: usize) -> Option<f64> {
        let nodes = self.buses.get_mut(bus)?;
        if nodes.meter.is_none() {
            let meter = context.create_analyser().ok()?;
            let _ = nodes.output.node.connect_with_audio_node(&meter);
            nodes.meter = Some(meter);
        }
        let mut samples = vec![0.0; METER_FRAMES];
        nodes
            .meter
            .as_ref()?
            .get_float_time_domain_data(&mut samples);
        let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
        Some((f64::from(energy) / METER_FRAMES as f64).sqrt())
    }
}

impl BusNodes {
    fn new(context: &BaseAudioContext) -> Option<Self> {
        // Chromium stops running a chain whose last source has gone, and then starts ramps that
        // were written meanwhile late. An input that never ends, and costs nothing, prevents it.
        let (input, keep_awake) = (Gain::new(context)?, Gain::new(context)?);
        let _ = keep_awake.node.connect_with_audio_node(&input.node);
        Some(Self {
            input,
            fader: Gain::new(context)?,
            output: Gain::new(context)?,
            effects: None,
            ducker_ids: None,
            route: None,
            sends: Vec::new(),
            meter: None,
            _keep_awake: keep_awake,
        })
    }

    fn unroute(&mut self) {
        let _ = self.output.node.disconnect();
        for send in self.sends.drain(..) {
            let _ = send.node.disconnect();
        }
        self.route = None;
    }
}

impl Route {
    fn of(bus: &Bus, mixer: &Mixer) -> Self {
        let sends = bus.definition.sends.iter();
        Self {
            parent: bus.parent,
            sends: sends
                .filter_map(|send| mixer.index_of(&send.target_bus_id))
                .collect(),
        }
    }
}

fn chain<'a>(
    mut from: &'a AudioNode,
    through: &mut dyn Iterator<Item = &'a AudioNode>,
    last: &'a AudioNode,
) {
    for next in through.chain([last]) {
        let _ = from.disconnect();
        let _ = from.connect_with_audio_node(next);
        from = next;
    }
}
