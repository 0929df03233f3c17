//! Which sounds the game's occluder is asked about. It is called outside Rust, between passes.

use std::mem::take;

use super::backend::{Files, Moment};
use super::id::InstanceId;
use super::ranking::{Rank, Shortlist};
use super::roster::Roster;
use crate::mixer::Mixer;
use crate::units::Seconds;

/// A sound that starts later than this is asked about only once, until then.
const ABOUT_TO_START: Seconds = Seconds(0.25);
/// How much more often a real sound is asked about than one that is near to a voice.
const REAL_WEIGHT: f64 = 4.0;

#[derive(Default)]
pub struct Occluder {
    /// Counts updates.
    round: u32,
    /// How many new sounds have been asked about since the last.
    spent: usize,
    /// Those that were given a voice with no answer, among some that have since had one.
    pub unanswered: Vec<InstanceId>,
}

impl Occluder {
    /// Each new sound that has a voice. With a budget, also those whose answers are most overdue:
    /// as many as the new ones since the last update have left of it, and at least one.
    pub fn questions<B: Files>(
        &mut self,
        (roster, mixer): (&Roster<B>, &Mixer),
        most: usize,
        moment: Moment,
    ) -> Vec<InstanceId> {
        self.round += u32::from(most > 0);
        let mut asked = take(&mut self.unanswered);
        asked.retain(|&id| {
            (roster.sound(id))
                .filter(|sound| sound.claim.is_some() && sound.awaits_occluder())
                .is_some_and(|sound| sound.asked_in.replace(Some(self.round)).is_none())
        });
        self.spent += asked.len();
        if most == 0 {
            return asked;
        }
        let mut overdue = Shortlist::new(most.saturating_sub(take(&mut self.spent)).max(1));
        for sound in roster.instances().filter_map(|each| each.sound()) {
            if sound.standing.is_near()
                && sound.can_be_occluded()
                && sound.wants_voice(mixer)
                && sound.life.start <= moment.now + ABOUT_TO_START
                && sound.asked_in.get() != Some(self.round)
            {
                let weight = if sound.claim.is_some() {
                    REAL_WEIGHT
                } else {
                    1.0
                };
                let (priority, loudness) = match sound.asked_in.get() {
                    Some(round) => (0, weight * f64::from(self.round - round)),
                    None => (1, sound.rank(mixer).loudness),
                };
                overdue.offer(Rank { priority, loudness }, sound.play.id);
            }
        }
        asked.extend(overdue.ids());
        asked
    }

    /// Returns whether the voices should be shared out again before the next frame.
    pub fn answer<B: Files>(
        &self,
        roster: &mut Roster<B>,
        id: InstanceId,
        amount: f64,
        moment: Moment,
    ) -> Option<bool> {
        let sound = roster.sound(id)?;
        let is_first = sound.asked_in.replace(Some(self.round)).is_none();
        let has_changed = amount != sound.play.controls.blocked && !amount.is_nan();
        // A new sound may have taken its voice from one that is now the louder.
        let may_rank_otherwise = match sound.claim {
            Some(_) => has_changed && sound.play.controls.blocked == 0.0,
            None => is_first,
        };
        let is_urgent = moment.soon == moment.now || moment.now < sound.life.start + ABOUT_TO_START;
        if has_changed {
            roster.edit_any(id, &|instance| {
                instance.play_mut().controls.blocked = amount
            });
        }
        Some(may_rank_otherwise && is_urgent)
    }
}
