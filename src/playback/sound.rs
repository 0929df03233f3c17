//! An instance that has started: where it is in time, how loud it is, and whether it has a voice.

use std::cell::Cell;

use super::backend::{Files, Moment};
use super::ending::Ending;
use super::id::InstanceId;
use super::media::Media;
use super::play::{Play, Role, Timing};
use super::standing::Standing;
use super::stats::Dropped;
use super::stops::Stop;
use super::timeline::Timeline;
use super::transport::Transport;
use crate::definition::PanningModel;
use crate::event::Setting;
use crate::mixer::Bus;
use crate::units::{AudioTime, Cents, Seconds, Span};

/// The time over which a voice leaves or comes back in mid-sound.
pub const VOICE_FADE: Seconds = Seconds(0.03);
/// Browsers' HRTF panners delay an attack by 4 to 6 ms, depending on its direction.
const HRTF_DELAY: Seconds = Seconds(0.005);
/// What is left of a pre-roll that there is no time for.
const SHORTEST_PRE_ROLL: Seconds = Seconds(0.005);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Admitted, but it has no nodes until a pass fixes its start.
    Starting,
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
    pub timing: Timing,
    pub timeline: Timeline,
    pub media: Media<B>,
    /// The values of its event's parameters.
    pub inputs: Vec<Setting>,
    pub open_streams: usize,
    pub transport: Transport,
    /// The roster keeps its end up to date. It has none while it is paused.
    pub life: Span,
    /// Rises whenever its layers move in time.
    pub revision: u32,
    /// Rises whenever its settings or its inputs change.
    pub settings_revision: u32,
    /// Rises whenever it needs other nodes.
    pub voice_revision: u32,
    /// The loudest that its gain, its volume and its event's bindings are still to make it.
    pub own_level: f64,
    /// When the last thing that glides arrives.
    pub settles_at: AudioTime,
    pub is_watched: bool,
    /// Positions, each with the pitch that it had up to there, so that a seek back finds its place.
    pub past_pitches: Vec<(Seconds, Cents)>,
    pub distance: f64,
    /// What its distance and its cone leave of it.
    pub distance_volume: f64,
    /// What `timeline.loudest` times `own_level` could come to, with other inputs and no occlusion.
    pub ceiling: f64,
    pub standing: Standing,
    pub reads_zones: bool,
    /// The occluder's round in which it was last asked about, unless that answer is out of date.
    pub asked_in: Cell<Option<u32>>,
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
    pub fn new(play: Play<B>, timing: Timing, timeline: Timeline, media: Media<B>) -> Self {
        Self {
            play,
            phase: Phase::Starting,
            timing,
            open_streams: media.streams(),
            timeline,
            media,
            inputs: Vec::new(),
            transport: Transport {
                time: timing.due,
                position: timing.offset,
                rate: 1.0,
            },
            life: Span::endless(timing.due),
            revision: 0,
            settings_revision: 0,
            voice_revision: 0,
            own_level: 1.0,
            settles_at: AudioTime::NEVER,
            is_watched: false,
            past_pitches: Vec::new(),
            distance: 0.0,
            distance_volume: 1.0,
            ceiling: 1.0,
            standing: Standing::default(),
            reads_zones: false,
            asked_in: Cell::new(None),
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
        let (timing, Moment { now, soon }) = (self.timing, moment);
        let (rate, mut due, mut position) = (rate_of(bus), timing.due, timing.offset);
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
        let must_be_exact = self.media.0.len() > 1
            || position > Seconds::ZERO
            || self.play.controls.seek.is_some()
            || self.play.controls.fades_in()
            || self.play.event.graph.has_repeat
            || self.play.controls.role == Role::Part
            || self.play.event.arranged.is_some()
            || self.settles_at < AudioTime::NEVER;
        let mut time = due.max(if must_be_exact { soon } else { now });
        if due < soon {
            time = time.max(clear_from);
        }
        if self.play.controls.role == Role::Part {
            // It must keep its place among the others, so it loses what there is no time for.
            position = position + (time - due) * rate;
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

    /// Its start is fixed from here on.
    pub fn begin(&mut self) {
        let (own, graph) = (&mut self.play.controls, &self.play.event.graph);
        if own.role == Role::Own && own.fades_in() {
            let early = self.life.start - own.fade_in.span.start;
            own.fade_in.wait(AudioTime::ZERO, early);
        }
        // These were laid out for the start that was asked for.
        if graph.is_live()
            || graph.has_repeat
            || self.settles_at < AudioTime::NEVER
            || own.fades_in()
        {
            self.timeline.phrase.rewind();
            own.is_stale = true;
        }
        self.phase = Phase::Playing;
    }

    pub fn is_held(&self, bus: &Bus) -> bool {
        bus.held || self.play.controls.is_paused || self.play.controls.awaits_piece
    }

    /// Whether its pause, or its bus's rate or pause, has changed since `keep_pace`.
    pub fn is_out_of_pace(&self, bus: &Bus) -> bool {
        self.transport.rate != rate_of(bus) || self.is_held(bus) != self.is_paused()
    }

    /// Obeys its pause, and its bus's rate and pause, from `time` on.
    pub fn keep_pace(&mut self, bus: &Bus, time: AudioTime) {
        let paused_for = self.paused_for(time);
        self.transport.set_rate(time - paused_for, rate_of(bus));
        self.play.controls.is_stale = true;
        match self.phase {
            Phase::Playing if self.is_held(bus) => {
                self.give_up_voice(time);
                self.phase = Phase::Paused { since: time };
            }
            Phase::Paused { since } if !self.is_held(bus) => {
                self.phase = Phase::Playing;
                self.transport.time = (self.transport.time + paused_for).max(time);
                if self.life.start >= since {
                    self.life.start = self.transport.time;
                }
                self.timing.due = self.timing.due + paused_for;
                self.play.stops.delay(paused_for);
                self.play.controls.volume.wait(since, paused_for);
                self.play.controls.fade_in.wait(since, paused_for);
            }
            _ => {}
        }
        self.revision += 1;
    }

    /// Has another voice take over from `soon`, with the nodes that it now needs.
    pub fn renew_voice(&mut self, soon: AudioTime, is_sounding: bool) {
        self.voice_revision += 1;
        self.play.controls.needs_new_voice = false;
        let (old, wanted) = (self.claim, self.play.panning());
        let Some(Claim {
            mut model,
            mut span,
        }) = old
        else {
            return;
        };
        if is_sounding {
            self.give_up_voice(soon);
            span.start = span.start.max(soon);
        }
        if wanted != PanningModel::Hrtf || model == PanningModel::None {
            // The next frame gives it HRTF, if that is wanted and there is room.
            model = if wanted == PanningModel::Hrtf {
                PanningModel::EqualPower
            } else {
                wanted
            };
        }
        self.claim = (span.start < span.end).then_some(Claim { model, span });
    }

    /// Where it is on its timeline.
    pub fn position(&self, time: AudioTime) -> Seconds {
        self.transport.position_at(time - self.paused_for(time))
    }

    pub fn time_and_duration(&self, now: AudioTime) -> (Seconds, Seconds) {
        let (mut time, mut duration) = (
            self.position(now.min(self.life.end)),
            self.timeline.length().min(self.window_end()),
        );
        if self.timeline.lacks_an_end && !self.timeline.is_endless() {
            duration = Seconds(f64::NAN);
        }
        self.timeline.each_layer(&mut |layer| {
            if let Some((place, length)) = self.media.stream_place(layer.sample) {
                let rate = layer.pace.rate;
                time = place / rate;
                if duration < Seconds::ENDLESS {
                    duration = (length / rate).max(duration);
                }
            }
        });
        (time, duration)
    }

    #[inline(always)]
    pub fn is_starting(&self) -> bool {
        matches!(self.phase, Phase::Starting)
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
            Phase::Starting => time - moment.now,
            Phase::Playing => time - moment.soon,
            Phase::Paused { since } if time > since => Seconds::ENDLESS,
            Phase::Paused { .. } => Seconds::ZERO,
        }
    }

    /// No layer starts from then on. A repeat's release takes the place of its next lap.
    pub fn last_start(&self) -> AudioTime {
        let graph = &self.play.event.graph;
        match graph.has_repeat && graph.release.is_some() {
            true => self.play.stops.certain_start(),
            false => self.play.stops.certain_end(),
        }
    }

    /// When it would end with no stop.
    pub fn natural_end(&self) -> AudioTime {
        match self.play.controls.window {
            Some(window) => self.played_out_at().min(self.time_of(window.end())),
            None => self.played_out_at(),
        }
    }

    fn window_end(&self) -> Seconds {
        (self.play.controls.window).map_or(Seconds::ENDLESS, |window| window.end())
    }

    /// When its sources would have nothing left.
    pub fn played_out_at(&self) -> AudioTime {
        match self.open_streams {
            0 => self.time_of(self.timeline.length()),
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
        match self.was_real || self.claim.is_some() || !self.timeline.has_layers {
            true => None,
            false if self.distance_volume > 0.0 => Some(Dropped::MaxVoices),
            false => Some(Dropped::OutOfRange),
        }
    }
}

pub fn rate_of(bus: &Bus) -> f64 {
    bus.total_rate.clamp(1e-3, 1e3)
}
