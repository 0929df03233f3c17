//! Tells the mixer's duckers when sounds are heard, without going over every sound for each change.

use super::backend::Files;
use super::id::InstanceId;
use super::roster::Roster;
use super::sound::Sound;
use crate::mixer::Mixer;
use crate::units::{AudioTime, Span};

#[derive(Default)]
pub struct Ducking {
    /// By slot.
    told: Vec<Option<Told>>,
    /// The duckers count on something that is no longer true, and must hear of every sound again.
    pub is_stale: bool,
}

/// What the duckers were told of one sound.
#[derive(Clone, Copy, PartialEq)]
struct Told {
    id: InstanceId,
    revision: u32,
    /// `None` if it cannot be heard.
    end: Option<AudioTime>,
    /// Whether the sounds before it left any of it uncovered. If not, it can go unnoticed.
    is_relied_on: bool,
}

impl Ducking {
    /// Call for each sound that has changed or ended.
    pub fn note<B: Files>(
        &mut self,
        id: InstanceId,
        sound: Option<&Sound<B>>,
        mixer: &mut Mixer,
        outlook: Span,
    ) {
        if self.is_stale || mixer.duckers.is_empty() {
            return;
        }
        while self.told.len() <= id.slot() {
            self.told.push(None);
        }
        let end = sound.and_then(|sound| {
            let is_heard =
                sound.rank(mixer).loudness > 0.0 && !sound.is_starting() && !sound.is_paused();
            is_heard.then_some(sound.life.end)
        });
        let revision = sound.map_or(0, |sound| sound.revision);
        if let Some(told) = self.told[id.slot()].filter(|told| told.id == id) {
            if (told.end, told.revision) == (end, revision) {
                return;
            }
            self.is_stale = told.is_relied_on && told.end.is_some_and(|end| end > outlook.start);
        }
        let heard = sound.filter(|_| end.is_some());
        self.told[id.slot()] = Some(Told {
            id,
            revision,
            end,
            is_relied_on: heard.is_some_and(|sound| tell(sound, mixer, outlook)),
        });
    }

    /// Plans each ducker's level from the start of `outlook` on.
    pub fn plan<B: Files>(&mut self, roster: &Roster<B>, mixer: &mut Mixer, outlook: Span) {
        if std::mem::take(&mut self.is_stale) && !mixer.duckers.is_empty() {
            self.told.clear();
            mixer.duckers.iter_mut().for_each(|ducker| ducker.restart());
            let ids = roster.ids_where(&|_| true);
            // Of many like sounds, the first is relied on. One from the middle lasts longest when
            // they are stopped in order, from either end.
            for &id in ids.get(ids.len() / 2).into_iter().chain(&ids) {
                self.note(id, roster.sound(id), mixer, outlook);
            }
        }
        for ducker in &mut mixer.duckers {
            ducker.plan(outlook.start);
        }
    }
}

/// Returns whether it was news to any ducker. Silences between its layers, and layers that a
/// binding has turned off, don't count.
fn tell<B: Files>(sound: &Sound<B>, mixer: &mut Mixer, outlook: Span) -> bool {
    let mut is_news = false;
    for index in 0..mixer.duckers.len() {
        if !mixer.is_at_or_below(sound.play.bus.index, mixer.duckers[index].trigger) {
            continue;
        }
        sound.timeline.each_layer(&mut |layer| {
            let start = sound.time_of(layer.begin).max(outlook.start);
            let end = sound.time_of(layer.end).min(sound.life.end);
            if layer.volume > 0.0 && start <= outlook.end {
                is_news |= mixer.duckers[index].add(Span { start, end });
            }
        });
    }
    is_news
}
