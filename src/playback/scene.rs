use super::backend::{Files, Moment};
use super::budget::Budget;
use super::id::InstanceId;
use super::roster::Roster;
use crate::mixer::Mixer;
use crate::space::Listener;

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
    pub roster: Roster<B>,
    pub gate: Gate,
    /// Until it has, an HRTF panner would be silent.
    pub hrtf_has_loaded: bool,
    /// Instances that wait, in order of play, among some that have since ended.
    pub waiting: Vec<InstanceId>,
    /// Sounds that have started in the game's present task.
    pub newcomers: Vec<InstanceId>,
    budget: Budget,
}

impl<B: Files> Scene<B> {
    pub fn new(budget: Budget) -> Self {
        Self {
            mixer: Mixer::default(),
            listener: Listener::default(),
            roster: Roster::default(),
            gate: Gate::Open,
            hrtf_has_loaded: false,
            waiting: Vec::new(),
            newcomers: Vec::new(),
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
    }

    pub fn share_out_voices(&mut self, moment: Moment) {
        let budget = self.budget();
        for id in budget.share_out(&mut self.roster, &mut self.mixer, &self.listener, moment) {
            self.end_if_over(id, moment);
        }
    }

    /// Ends an instance, if time has.
    pub fn end_if_over(&mut self, id: InstanceId, moment: Moment) {
        if let Some(ending) = self
            .roster
            .get(id)
            .and_then(|each| each.ending_by(moment.now))
        {
            self.roster.end(id, ending, moment);
        }
    }
}
