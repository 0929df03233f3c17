//! An instance that has started: where it is in time, how loud it is, and whether it has a voice.

use std::cell::Cell;

use super::backend::{Files, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::play::{Play, Timing};
use super::ranking::Rank;
use super::stats::Dropped;
use super::stops::Stop;
use super::timeline::Timeline;
use super::transport::Transport;
use crate::definition::PanningModel;
use crate::mixer::{Bus, Mixer};
use crate::space::Listener;
use crate::units::{AudioTime, Seconds, Span};

/// The time over which a voice leaves or comes back in mid-sound.
pub const VOICE_FADE: Seconds = Seconds(0.03);
/// A real sound that leaves its range keeps its voice until it is this much further out, so that
/// one on the edge does not flap.
const RANGE_MARGIN: f64 = 1.05;
/// Browsers' HRTF panners delay an attack by 4 to 6 ms, depending on its direction.
const HRTF_DELAY: Seconds = Seconds(0.005);
/// What is left of a pre-roll that there is no time for.
const SHORTEST_PRE_ROLL: Seconds = Seconds(0.005);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Admitted, but it has no nodes until a pass fixes its start.
    Starting(Timing),
    Playing,
    Paused {
        since: AudioTime,
    },
}

/// A sound's right to a voice. It is real while it has one, and virtual otherwise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Claim {
    pub model: PanningModel,
    /// It ends where a sound scheduled ahead takes the voice over.
    pub span: Span,
}

pub struct Sound<B: Files> {
    pub play: Play<B>,
    pub phase: Phase,
    pub timeline: Timeline,
    /// By layer.
    pub audio: Vec<B::Audio>,
    pub open_streams: usize,
    pub transport: Transport,
    /// The roster keeps its end up to date. It has none while it is paused.
    pub life: Span,
    /// Rises whenever its layers move in time.
    pub revision: u32,
    pub distance: f64,
    pub distance_volume: f64,
    pub claim: Option<Claim>,
    /// Whether a voice that it no longer has was heard.
    was_real: bool,
    /// Whether it has ever had nodes.
    pub was_opened: Cell<bool>,
    /// Whether its bus was paused when it was admitted, so that it was offered no voice.
    pub was_held: bool,
    /// Those that it has given a stop at `maxInstances`.
    pub victims: Vec<InstanceId>,
}

impl<B: Files> Sound<B> {
    pub fn new(play: Play<B>, timing: Timing, timeline: Timeline, audio: Vec<B::Audio>) -> Self {
        let streams = timeline.layers.iter().filter(|each| each.region.is_none());
        Self {
            play,
            phase: Phase::Starting(timing),
            open_streams: streams.count(),
            timeline,
            audio,
            transport: Transport {
                time: timing.due,
                position: timing.offset,
                rate: 1.0,
            },
            life: Span::endless(timing.due),
            revision: 0,
            distance: 0.0,
            distance_volume: 1.0,
            claim: None,
            was_real: false,
            was_opened: Cell::new(false),
            was_held: false,
            victims: Vec::new(),
        }
    }

    /// Places the start of a sound that is starting. Returns whether that is later than was asked.
    /// One that is due already also waits until `clear_from`.
    pub fn place_start(&mut self, bus: &Bus, moment: Moment, clear_from: AudioTime) -> bool {
        let Phase::Starting(timing) = self.phase else {
            return false;
        };
        let Moment { now, soon } = moment;
        let (rate, mut due, mut position) = (rate_of(bus), timing.due, timing.offset);
        if self.timeline.pitch != self.play.pitch {
            self.timeline.set_pitch(position, self.play.pitch);
        }
        if timing.is_for_attack {
            let pre_roll = (self.timeline.attack - position).max(Seconds::ZERO) / rate;
            due = due - pre_roll - bus.delay;
            if self.model() == Some(PanningModel::Hrtf) {
                due = due - HRTF_DELAY;
            }
            // The attack is what was promised, so the pre-roll gives way to it.
            let spare = pre_roll - SHORTEST_PRE_ROLL;
            if due < soon && spare > soon - now {
                let skipped = (soon - due).min(spare);
                (due, position) = ((due + skipped).min(soon), position + skipped * rate);
            }
        }
        // One plain layer may start a block late and be none the worse. Layers must start together.
        let must_be_exact = self.audio.len() > 1 || position > Seconds::ZERO;
        let mut time = due.max(if must_be_exact { soon } else { now });
        if due < soon {
            time = time.max(clear_from);
        }
        self.transport = Transport {
            time,
            position,
            rate,
        };
        self.life.start = time;
        if let Some(claim) = &mut self.claim {
            claim.span.start = time;
        }
        due < now
    }

    /// Whether its pitch, or its bus's rate or pause, has changed since `keep_pace`.
    pub fn is_out_of_pace(&self, bus: &Bus) -> bool {
        self.needs_retiming(bus) || bus.held != self.is_paused()
    }

    /// Obeys its pitch, and its bus's rate and pause, from `time` on.
    pub fn keep_pace(&mut self, bus: &Bus, time: AudioTime) {
        let paused_for = self.paused_for(time);
        self.transport.set_rate(time - paused_for, rate_of(bus));
        if self.timeline.pitch != self.play.pitch {
            (self.timeline).set_pitch(self.transport.position, self.play.pitch);
        }
        match self.phase {
            Phase::Playing if bus.held => {
                self.give_up_voice(time);
                self.phase = Phase::Paused { since: time };
            }
            Phase::Paused { since } if !bus.held => {
                self.phase = Phase::Playing;
                self.transport.time = (self.transport.time + paused_for).max(time);
                if self.life.start >= since {
                    self.life.start = self.transport.time;
                }
                self.play.stops.delay(paused_for);
            }
            _ => {}
        }
        self.revision += 1;
    }

    fn needs_retiming(&self, bus: &Bus) -> bool {
        self.transport.rate != rate_of(bus) || self.timeline.pitch != self.play.pitch
    }

    #[inline(always)]
    pub fn is_starting(&self) -> bool {
        matches!(self.phase, Phase::Starting(_))
    }

    #[inline(always)]
    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused { .. })
    }

    pub fn paused_for(&self, time: AudioTime) -> Seconds {
        match self.phase {
            Phase::Paused { since } => (time - since).max(Seconds::ZERO),
            _ => Seconds::ZERO,
        }
    }

    /// When it reaches a position on its timeline.
    pub fn time_of(&self, position: Seconds) -> AudioTime {
        match self.is_paused() {
            true => AudioTime::NEVER,
            false => self.transport.time_of(position),
        }
    }

    /// For how long what was planned for `time` can still be called off: 0 or less once it can't.
    pub fn time_to_withdraw(&self, time: AudioTime, moment: Moment) -> Seconds {
        match self.phase {
            Phase::Starting(_) => time - moment.now,
            Phase::Playing => time - moment.soon,
            Phase::Paused { since } if time > since => Seconds::ENDLESS,
            Phase::Paused { .. } => Seconds::ZERO,
        }
    }

    /// When it would end with no stop.
    pub fn natural_end(&self) -> AudioTime {
        match self.open_streams {
            0 => self.time_of(self.timeline.length),
            _ => AudioTime::NEVER,
        }
    }

    pub fn planned_end(&self) -> AudioTime {
        let stop = self.play.stops.first_to_end().filter(|_| !self.is_paused());
        (self.natural_end()).min(stop.map_or(AudioTime::NEVER, |stop| stop.fade.end))
    }

    #[inline(always)]
    pub fn is_over(&self, now: AudioTime) -> bool {
        self.life.end <= now && !self.is_starting()
    }

    /// Why it ends, once it is over.
    pub fn ending(&self) -> Ending {
        let stop = self.play.stops.first_to_end();
        // A stall has outlasted the horizon, and the whole sound.
        let was_missed = self.claim.is_some() && !self.was_opened.get() && !self.was_real;
        let by_itself = if was_missed {
            Ending::Late
        } else {
            Ending::Finished
        };
        (stop.filter(|stop| stop.fade.start < self.life.end)).map_or(by_itself, Stop::ending)
    }

    /// When it counts towards `maxInstances`.
    pub fn time_in_group(&self) -> Span {
        let stops = self.play.stops.0.iter();
        let end = stops.fold(self.life.end, |end, stop| end.min(stop.fade.start));
        Span { end, ..self.life }
    }

    /// When it counts towards `maxVoices`.
    pub fn time_with_voice(&self) -> Option<Span> {
        self.claim.map(|claim| Span {
            end: claim.span.end.min(self.life.end),
            ..claim.span
        })
    }

    #[inline(always)]
    pub fn model(&self) -> Option<PanningModel> {
        self.claim.map(|claim| claim.model)
    }

    /// One that hands its voice over has it until that fade is done.
    pub fn has_voice_at(&self, time: AudioTime) -> bool {
        (self.claim).is_some_and(|claim| time < claim.span.end + VOICE_FADE)
    }

    pub fn give_up_voice(&mut self, soon: AudioTime) {
        let claim = self.claim.take().filter(|_| !self.is_starting());
        self.was_real |= claim.is_some_and(|claim| claim.span.start < soon);
    }

    /// Why none of it has been heard, if so.
    pub fn never_real(&self) -> Option<Dropped> {
        match self.was_real || self.claim.is_some() || self.audio.is_empty() {
            true => None,
            false if self.distance_volume > 0.0 => Some(Dropped::MaxVoices),
            false => Some(Dropped::OutOfRange),
        }
    }

    #[inline(always)]
    pub fn locate(&mut self, listener: &Listener) {
        let description = &self.play.event.description;
        if description.is_3d {
            let offset = self.play.position_for(listener).minus(listener.position);
            self.distance = offset.length();
            self.distance_volume = description.volume_at(self.distance);
        }
    }

    pub fn follow_blends(&mut self, mixer: &Mixer) {
        if self.timeline.has_live_blend {
            let Play { event, emitter, .. } = &self.play;
            let parameter = |name: &str| emitter.parameter(name, mixer);
            self.revision += u32::from(self.timeline.follow_blends(&event.graph, &parameter));
        }
    }

    #[inline(always)]
    pub fn wants_voice(&self, mixer: &Mixer) -> bool {
        let is_near_range = || {
            let description = &self.play.event.description;
            self.claim.is_some() && description.volume_at(self.distance / RANGE_MARGIN) > 0.0
        };
        (self.distance_volume > 0.0 || self.open_streams > 0 || is_near_range())
            && !self.audio.is_empty()
            && !self.is_paused()
            && !mixer.buses[self.play.bus.index].held
    }

    /// Of its loudest layer, before its bus.
    #[inline(always)]
    pub fn loudness(&self) -> f64 {
        self.timeline.loudest * self.play.level() * self.distance_volume
    }

    #[inline(always)]
    pub fn rank(&self, mixer: &Mixer) -> Rank {
        Rank {
            // A media element keeps its own place, so a stream cannot go virtual.
            priority: match self.open_streams {
                0 => self.play.event.description.priority,
                _ => i32::MAX,
            },
            loudness: self.loudness() * mixer.buses[self.play.bus.index].reach,
        }
    }
}

fn rate_of(bus: &Bus) -> f64 {
    bus.total_rate.clamp(1e-3, 1e3)
}
