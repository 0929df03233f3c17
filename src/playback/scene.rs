use super::backend::{Files, Moment};
use super::budget::Budget;
use super::explain::explain;
use super::id::InstanceId;
use super::inputs::Surroundings;
use super::occluder::Occluder;
use super::play::Role;
use super::roster::Roster;
use crate::mixer::{INAUDIBLE, Mixer};
use crate::space::{Listener, Vector, Zones};
use crate::units::{AudioTime, Seconds};

const MOST_LIVE_LAPS: u32 = 2048;

/// Whether the browser lets the context run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Open,
    /// It is about to, so the sound of the very click that unlocks it is not lost.
    Opening,
    Locked,
}

/// All that the game's calls have asked for. A pass turns it into nodes.
pub struct Scene<B: Files> {
    pub mixer: Mixer,
    pub listener: Listener,
    pub zones: Zones,
    /// Where the listener was when the mixer was last given the zones' values.
    zones_read_at: Option<Vector>,
    pub occluder: Option<Occluder>,
    pub roster: Roster<B>,
    pub gate: Gate,
    /// Until it has, an HRTF panner would be silent.
    pub hrtf_has_loaded: bool,
    /// Instances that wait, in order of play, among some that have since ended.
    pub waiting: Vec<InstanceId>,
    /// Sounds that have started in the game's present task.
    pub newcomers: Vec<InstanceId>,
    /// Sounds that each frame looks at, among some that have since ended.
    pub watched: Vec<InstanceId>,
    /// Sounds whose events have samples in pieces, among some that have since ended.
    pub streamed: Vec<InstanceId>,
    /// Repeats get their laps up to this time, and each sound no more of them than this.
    pub laps: (AudioTime, u32),
    /// How long after `soon` a sound must start, to get its nodes before the task is over.
    pub notice: Seconds,
    budget: Budget,
}

impl<B: Files> Scene<B> {
    pub fn new(budget: Budget) -> Self {
        Self {
            mixer: Mixer::default(),
            listener: Listener::default(),
            zones: Zones::default(),
            zones_read_at: None,
            occluder: None,
            roster: Roster::default(),
            gate: Gate::Open,
            hrtf_has_loaded: false,
            waiting: Vec::new(),
            newcomers: Vec::new(),
            watched: Vec::new(),
            streamed: Vec::new(),
            laps: (AudioTime::ZERO, MOST_LIVE_LAPS),
            notice: Seconds::ZERO,
            budget,
        }
    }

    pub fn budget(&self) -> Budget {
        Budget {
            hrtf_voices: self.budget.hrtf_voices * usize::from(self.hrtf_has_loaded),
            ..self.budget
        }
    }

    pub fn offer_voice(&mut self, id: InstanceId, moment: Moment) {
        (self.budget()).admit(&mut self.roster, id, &mut self.mixer, moment);
        if let Some(occluder) = &mut self.occluder {
            occluder.unanswered.push(id);
        }
    }

    /// Gives the mixer the zones' values at the listener.
    pub fn follow_zones(&mut self) {
        let place = self.listener.place();
        if self.zones_read_at.replace(place) != Some(place) {
            for name in self.zones.parameters() {
                self.mixer
                    .set_zone_value(name, self.zones.value_at(name, place));
            }
        }
    }

    /// Has the next pass take up a change to what a sound reads, unless that can wait. Returns
    /// whether it will.
    #[inline(always)]
    pub fn follow_inputs(&mut self, id: InstanceId) -> bool {
        let Some(sound) = self
            .roster
            .sound(id)
            .filter(|each| !each.standing.put_off())
        else {
            return false;
        };
        for lap in sound.play.controls.laps.clone() {
            self.roster.touch(lap);
        }
        self.roster.touch(id);
        true
    }

    pub fn surroundings<'a>(&'a self, backend: &'a B) -> Surroundings<'a, B> {
        Surroundings {
            mixer: &self.mixer,
            listener: &self.listener,
            zones: &self.zones,
            backend,
            laps: self.laps,
        }
    }

    pub fn share_out_voices(&mut self, moment: Moment) {
        let (budget, hearing) = (self.budget(), (&self.listener, self.occluder.is_some()));
        for id in budget.share_out(&mut self.roster, &mut self.mixer, hearing, moment) {
            self.end_if_over(id, moment);
        }
    }

    /// Ends an instance, if time has.
    pub fn end_if_over(&mut self, id: InstanceId, moment: Moment) {
        if let Some(instance) = self.roster.get(id)
            && let Some(ending) = instance.ending_by(moment.now)
        {
            // The game may ask why it heard nothing only after the end.
            if let Some(sound) = instance.sound()
                && (sound.claim.is_none() || sound.rank(&self.mixer).loudness <= INAUDIBLE)
                && sound.play.controls.role == Role::Own
            {
                explain(instance, &self.mixer, false, moment);
            }
            self.roster.end(id, ending, moment);
        }
    }

    /// A sound of scattered laps alone is as audible as the loudest of them.
    pub fn explain(&self, id: InstanceId, moment: Moment) -> Option<()> {
        let (mut instance, mut most) = (self.roster.get(id)?, -1.0);
        let is_only_laps = instance
            .sound()
            .is_some_and(|sound| !sound.timeline.has_layers);
        for &lap in instance
            .play()
            .controls
            .laps
            .iter()
            .filter(|_| is_only_laps)
        {
            if let Some(sound) = self.roster.sound(lap)
                && sound.life.start <= moment.soon
                && !sound.is_over(moment.now)
                && sound.loudness() > most
            {
                (instance, most) = (self.roster.get(lap)?, sound.loudness());
            }
        }
        explain(instance, &self.mixer, self.gate != Gate::Open, moment);
        Some(())
    }

    /// Works out what follows from a sound's settings and its place, from `time` on.
    pub fn refresh(&mut self, id: InstanceId, backend: &B, time: AudioTime) -> Option<()> {
        let mut sound = self.roster.edit(id)?;
        let around = Surroundings {
            mixer: &self.mixer,
            listener: &self.listener,
            zones: &self.zones,
            backend,
            laps: self.laps,
        };
        sound.refresh(time, &around);
        if sound.needs_watching() && !std::mem::replace(&mut sound.is_watched, true) {
            self.watched.push(id);
        }
        if sound.play.event.has_pieces && !self.streamed.contains(&id) {
            self.streamed.push(id);
        }
        Some(())
    }
}
