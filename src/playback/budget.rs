//! Which sounds have a voice.

use super::backend::{Files, Moment};
use super::id::InstanceId;
use super::ranking::{Rank, Shortlist};
use super::roster::Roster;
use super::sound::{Claim, Sound, VOICE_FADE};
use crate::definition::PanningModel;
use crate::mixer::Mixer;
use crate::space::Listener;
use crate::units::{Seconds, Span};

/// A virtual sound that starts within this time tries again for a voice.
const RETRY_WITHIN: Seconds = Seconds(0.1);
/// A sound with less than this left keeps the panner that it has.
const WORTH_REPANNING: Seconds = Seconds(1.0);

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub voices: usize,
    /// Voices past this many pan by equal power, which beats falling silent.
    pub hrtf_voices: usize,
}

impl Budget {
    /// Gives a sound that has not begun a voice, if it deserves one. Only the voices that sound at
    /// its start count, so any number may be scheduled one after another.
    pub(super) fn admit<B: Files>(
        self,
        roster: &mut Roster<B>,
        id: InstanceId,
        mixer: &mut Mixer,
        moment: Moment,
    ) -> Option<()> {
        let sound = roster.sound(id)?;
        let has_begun = sound.life.start < moment.now && !sound.is_starting();
        if has_begun || sound.claim.is_some() || !sound.wants_voice(mixer) {
            return None;
        }
        let (start, mut model) = (sound.life.start, sound.play.panning());
        if roster.claims().len() >= self.voices || model == PanningModel::Hrtf {
            mixer.derive_levels();
            let (mut voices, mut hrtf_voices) = (0, 0);
            let mut weakest: Option<(Rank, InstanceId)> = None;
            for other in (roster.claims()).search(start + Seconds(1e-9), start.max(moment.soon)) {
                let Some(sound) = roster.sound(other).filter(|each| !each.is_over(moment.now))
                else {
                    continue;
                };
                voices += 1;
                hrtf_voices += usize::from(sound.model() == Some(PanningModel::Hrtf));
                let rank = sound.rank(mixer);
                if weakest
                    .is_none_or(|(least, id)| least.beats(rank) || (least == rank && other < id))
                {
                    weakest = Some((rank, other));
                }
            }
            if model == PanningModel::Hrtf && hrtf_voices >= self.hrtf_voices {
                model = PanningModel::EqualPower;
            }
            if voices >= self.voices {
                // A fresh attack outweighs an equal's tail, but equal loops gain nothing by a swap.
                let (rank, wins_ties) = (sound.rank(mixer), !sound.timeline.is_endless());
                let (_, loser) = weakest
                    .filter(|&(least, _)| rank.beats(least) || (wins_ties && rank == least))?;
                let mut loser = roster.edit(loser)?;
                match &mut loser.claim {
                    Some(claim) if start > moment.soon.max(claim.span.start) => {
                        claim.span.end = start
                    }
                    _ => loser.give_up_voice(moment.soon),
                }
            }
        }
        let span = Span::endless(start);
        roster.edit(id)?.claim = Some(Claim { model, span });
        Some(())
    }

    /// Measures every distance, and gives the voices to the best of the sounds that have begun.
    /// With an occluder, a sound gets none until that has answered. Returns the sounds that are over.
    pub(super) fn share_out<B: Files>(
        self,
        roster: &mut Roster<B>,
        mixer: &mut Mixer,
        (listener, has_occluder): (&Listener, bool),
        moment: Moment,
    ) -> Vec<InstanceId> {
        let Moment { now, soon } = moment;
        mixer.derive_levels();
        let mut winners = Shortlist::new(self.voices);
        let (mut over, mut holders, mut upcoming) = (Vec::new(), Vec::new(), Vec::new());
        roster.locate_all((listener, mixer), (now, has_occluder), |sound| {
            let (id, life) = (sound.play.id, sound.life);
            if sound.is_over(now) {
                return over.push(id);
            }
            match (sound.claim, sound.wants_voice(mixer)) {
                (Some(_), false) => holders.push(id),
                (Some(claim), true) if life.start <= soon => {
                    holders.push(id);
                    winners.offer(sound.rank(mixer).held_for(now - claim.span.start), id);
                }
                (None, true) if has_occluder && sound.awaits_occluder() => {}
                // Its rank is not known. It catches up as soon as it could win.
                (None, true)
                    if sound.standing.is_behind() && sound.play.event.most_volume.is_some() => {}
                (None, true) if life.start <= soon && life.end > soon + VOICE_FADE => {
                    winners.offer(sound.rank(mixer), id);
                }
                (None, true) if life.start > soon && life.start <= now + RETRY_WITHIN => {
                    upcoming.push(id);
                }
                _ => {}
            }
        });

        roster.least_rank = winners.least();

        // By slot.
        let mut models = Vec::new();
        let mut hrtf = Shortlist::new(self.hrtf_voices);
        for sound in winners.ids().filter_map(|id| roster.sound(id)) {
            let (id, mut model) = (sound.play.id, sound.play.panning());
            if model == PanningModel::Hrtf {
                model = PanningModel::EqualPower;
                if let Some(rank) = rank_for_hrtf(sound, mixer, moment) {
                    hrtf.offer(rank, id);
                }
            }
            models.resize(models.len().max(id.slot() + 1), None);
            models[id.slot()] = Some(model);
        }
        for id in hrtf.ids() {
            models[id.slot()] = Some(PanningModel::Hrtf);
        }
        holders.extend(winners.ids());
        for id in holders {
            give(roster, id, models.get(id.slot()).copied().flatten(), moment);
        }
        for id in upcoming {
            self.admit(roster, id, mixer, moment);
        }
        over
    }
}

fn rank_for_hrtf<B: Files>(sound: &Sound<B>, mixer: &Mixer, moment: Moment) -> Option<Rank> {
    let rank = sound.rank(mixer);
    let keeps_its_panner = sound.life.end < moment.now + WORTH_REPANNING;
    match sound.claim {
        Some(claim) if claim.model == PanningModel::Hrtf => Some(match keeps_its_panner {
            true => Rank {
                priority: i32::MAX,
                ..rank
            },
            false => rank.held_for(moment.now - claim.span.start),
        }),
        Some(_) if keeps_its_panner => None,
        _ => Some(rank),
    }
}

/// Leaves a sound with a voice of this model, or with none.
fn give<B: Files>(
    roster: &mut Roster<B>,
    id: InstanceId,
    model: Option<PanningModel>,
    moment: Moment,
) -> Option<()> {
    if roster.sound(id)?.model() != model {
        let mut sound = roster.edit(id)?;
        let has_begun = sound.life.start < moment.now && !sound.is_starting();
        let span = Span::endless(if has_begun {
            moment.soon
        } else {
            sound.life.start
        });
        sound.give_up_voice(moment.soon);
        sound.claim = model.map(|model| Claim { model, span });
    }
    Some(())
}
