use std::rc::Rc;

use super::bindings::BusBindings;
use super::envelope::{DECLICK, Envelope, trace};
use crate::definition::{BusDefinition, Effect};
use crate::units::{AudioTime, Decibels, Seconds};

/// Firefox reads a filter's settings once a block, so a faster change would move in audible steps.
const RETUNING: Seconds = Seconds(0.05);

/// What the game sets on a bus while it runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BusSettings {
    pub volume: f64,
    pub muted: bool,
    pub rate: f64,
    pub paused: bool,
}

impl BusSettings {
    pub fn player_volume(&self) -> f64 {
        if self.muted { 0.0 } else { self.volume }
    }
}

/// How a bus's effects are to be set from now on.
#[derive(Debug)]
pub struct EffectPlan {
    /// Their fields move in straight lines from each of these to the next.
    pub stages: Vec<(AudioTime, Vec<Effect>)>,
    /// The time to get from where they are onto those lines.
    pub ease: Seconds,
}

/// One connection from a bus: to its parent, to the target of a send, or to the engine's output.
#[derive(Debug)]
pub struct Link {
    pub id: u32,
    /// `None` is the engine's output.
    pub target: Option<usize>,
    pub level: Envelope,
}

/// Keeps a bus's index from being given to another bus.
#[derive(Debug, Clone)]
pub struct BusRef {
    pub index: usize,
    pub(super) _user: Rc<()>,
}

#[derive(Debug)]
pub struct Bus {
    pub definition: BusDefinition,
    pub settings: BusSettings,
    pub parent: Option<usize>,
    /// No longer in the mixer. It takes no new sounds, but carries the old ones to their end.
    pub retired: bool,
    /// Own gain, volume, mute, bindings and pushed snapshots. Applied snapshots and duckers ramp
    /// on their own, after it.
    pub fader: Envelope,
    pub snapshot: Envelope,
    /// With those that are fading out after a change of routing.
    pub links: Vec<Link>,
    /// Until the backend takes it.
    pub effect_plan: Option<EffectPlan>,

    /// Its rate times its ancestors'.
    pub total_rate: f64,
    /// Whether it, an ancestor or the whole mixer is paused.
    pub held: bool,
    /// By how much effects delay its way to the output.
    pub delay: Seconds,
    /// The volume of its loudest way to the output, for ranking voices.
    pub reach: f64,
    /// Whether sound may be passing through. While not, its levels jump, since nothing can click.
    pub sounding: bool,

    pub(super) bindings: BusBindings,
    /// Its parent, and then its sends with their levels.
    pub(super) outputs: Vec<(Option<usize>, f64)>,
    /// Its own gain, volume and mute.
    pub(super) own_level: f64,
    /// Where the fader comes to rest.
    pub(super) level: f64,
    pub(super) snapshot_db: Decibels,
    /// Snapshots that are applied and not yet planned, each with its duration.
    pub(super) new_snapshots: Vec<(Decibels, Seconds)>,
    /// When its latest steep change of level is over.
    pub(super) settled_at: AudioTime,
    /// An effect can ring on after its sounds, and after it is removed.
    pub(super) has_had_effects: bool,
    pub(super) has_open_input: bool,
    pub(super) voices: u32,
    pub(super) voices_since: AudioTime,
    pub(super) users: Rc<()>,
}

impl Bus {
    pub(super) fn new() -> Self {
        Self {
            definition: BusDefinition::default(),
            settings: BusSettings {
                volume: 1.0,
                muted: false,
                rate: 1.0,
                paused: false,
            },
            parent: None,
            retired: true,
            fader: Envelope::new(1.0),
            snapshot: Envelope::new(1.0),
            links: Vec::new(),
            effect_plan: None,
            bindings: BusBindings::default(),
            own_level: 1.0,
            total_rate: 1.0,
            held: false,
            delay: Seconds::ZERO,
            reach: 1.0,
            sounding: false,
            outputs: Vec::new(),
            level: 1.0,
            snapshot_db: Decibels(0.0),
            new_snapshots: Vec::new(),
            settled_at: AudioTime::ZERO,
            has_had_effects: false,
            has_open_input: false,
            voices: 0,
            voices_since: AudioTime::NEVER,
            users: Rc::new(()),
        }
    }

    /// Where snapshots have brought it by `time`. A ramp within a click of its end has arrived.
    pub fn snapshot_db_at(&self, time: AudioTime) -> Decibels {
        let mut newest_first = self.new_snapshots.iter().rev();
        if let Some(&(gain, _)) = newest_first.find(|(_, duration)| *duration <= DECLICK) {
            return gain;
        }
        let arrived = self.snapshot.value_at(time + DECLICK) == self.snapshot.last().value;
        if arrived && self.new_snapshots.is_empty() {
            return self.snapshot_db;
        }
        let gain = Decibels::of_volume(self.snapshot.value_at(time));
        gain.max(Decibels::SILENCE).min(Decibels(60.0))
    }

    /// When a change to it begins, and how quick it may be.
    pub(super) fn pace_of_change(&self, now: AudioTime, soon: AudioTime) -> (AudioTime, Seconds) {
        match self.sounding {
            true => (soon, DECLICK),
            false => (now, Seconds::ZERO),
        }
    }

    pub(super) fn plan_levels(&mut self, now: AudioTime, soon: AudioTime) {
        let (start, shortest) = self.pace_of_change(now, soon);
        let level_at = |bus: &Self, time| bus.fader.value_at(time) * bus.snapshot.value_at(time);
        let before = level_at(self, start);
        for (gain, duration) in std::mem::take(&mut self.new_snapshots) {
            (self.snapshot).ramp(start, duration.max(shortest), gain.volume());
        }
        if std::mem::take(&mut self.bindings.have_changed) && !self.retired {
            let corners = self.bindings.corners_after(start);
            let level = |time| self.own_level * self.bindings.volume_at(None, time);
            self.fader.follow(&trace(&corners, &level), shortest);

            let (effects, mut stages) = (&self.definition.effects, Vec::new());
            corners.visit(&mut |time| {
                stages.push((time, self.bindings.effects_at(effects, time)));
                !effects.is_empty()
            });
            let ease = if self.sounding { RETUNING } else { shortest };
            self.effect_plan = Some(EffectPlan { stages, ease });
        }
        let after = level_at(self, start + shortest);
        if after < before / 2.0 || after > before * 2.0 {
            self.settled_at = start + shortest;
        }
        self.bindings.remove(&|binding| binding.ends_at <= now);
    }
}
