//! Every instance that has not ended. A sound can be changed only through `edit`, which keeps the
//! indexes right and tells the next pass, so no caller has anything to remember.

use std::ops::{Deref, DerefMut};

use super::backend::{Files, Moment, Observer};
use super::ending::Ending;
use super::id::InstanceId;
use super::instance::{Instance, Request};
use super::overlaps::Overlaps;
use super::play::{Play, Role};
use super::ranking::Rank;
use super::sound::Sound;
use super::stats::Totals;
use super::stops::Stop;
use crate::mixer::{DECLICK, Mixer};
use crate::space::Listener;
use crate::units::{AudioTime, Seconds, Span};

pub struct Roster<B: Files> {
    slots: Vec<Option<Instance<B>>>,
    free: Vec<usize>,
    plays: u64,
    indexes: Indexes,
    /// Thieves that ended unheard, each with one that it had given a stop.
    pub needless_steals: Vec<(InstanceId, InstanceId)>,
    pub totals: Totals,
    /// What a sound had to beat for a voice when they were last shared out, if any was short.
    pub least_rank: Option<Rank>,
}

#[derive(Default)]
struct Indexes {
    /// By slot.
    listings: Vec<Listing>,
    claims: Overlaps,
    changed: Vec<InstanceId>,
}

/// What the indexes hold for one sound.
#[derive(Default, Clone, Copy)]
struct Listing {
    in_group: Option<Span>,
    with_voice: Option<Span>,
    is_changed: bool,
}

pub struct Edit<'a, B: Files> {
    sound: &'a mut Sound<B>,
    indexes: &'a mut Indexes,
}

impl<B: Files> Default for Roster<B> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            plays: 0,
            indexes: Indexes::default(),
            needless_steals: Vec::new(),
            totals: Totals::default(),
            least_rank: None,
        }
    }
}

impl<B: Files> Roster<B> {
    /// The id for a play that is about to be `put`.
    pub fn new_id(&mut self) -> InstanceId {
        // Otherwise every frame would go on paying for the largest crowd there ever was.
        if self.is_empty() {
            self.slots.clear();
            self.free.clear();
            self.indexes.listings.clear();
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.indexes.listings.push(Listing::default());
            self.slots.len() - 1
        });
        self.plays += 1;
        InstanceId::new(slot, self.plays)
    }

    pub fn put(&mut self, instance: Instance<B>) {
        let id = instance.play().id;
        self.slots[id.slot()] = Some(instance);
        self.touch(id);
    }

    /// Takes a waiting instance out, to be `put` back.
    pub fn take_request(&mut self, id: InstanceId) -> Option<Request<B>> {
        self.get(id).filter(|instance| instance.sound().is_none())?;
        match self.slots[id.slot()].take()? {
            Instance::Waiting(request) => Some(request),
            Instance::Started(_) => None,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, id: InstanceId) -> Option<&Instance<B>> {
        let instance = self.slots.get(id.slot())?.as_ref()?;
        (instance.play().id == id).then_some(instance)
    }

    pub fn sound(&self, id: InstanceId) -> Option<&Sound<B>> {
        self.get(id)?.sound()
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance<B>> {
        self.slots.iter().flatten()
    }

    pub fn ids_where(&self, is_wanted: &dyn Fn(&Instance<B>) -> bool) -> Vec<InstanceId> {
        let mut ids = Vec::new();
        for instance in self.instances() {
            if is_wanted(instance) {
                ids.push(instance.play().id);
            }
        }
        ids
    }

    /// The sounds that have a claim to a voice, by when they have it.
    pub fn claims(&self) -> &Overlaps {
        &self.indexes.claims
    }

    pub fn edit(&mut self, id: InstanceId) -> Option<Edit<'_, B>> {
        let indexes = &mut self.indexes;
        match self.slots.get_mut(id.slot())? {
            Some(Instance::Started(sound)) if sound.play.id == id => Some(Edit { sound, indexes }),
            _ => None,
        }
    }

    /// Has the next pass look at a sound.
    pub fn touch(&mut self, id: InstanceId) {
        self.edit(id);
    }

    pub fn touch_where(&mut self, is_wanted: &dyn Fn(&Sound<B>) -> bool) {
        for id in self.ids_where(&|instance| instance.sound().is_some_and(is_wanted)) {
            self.touch(id);
        }
    }

    /// As `edit`, for an instance in any state.
    pub fn edit_any(&mut self, id: InstanceId, change: &dyn Fn(&mut Instance<B>)) {
        if let Some(Some(instance)) = self.slots.get_mut(id.slot())
            && instance.play().id == id
        {
            change(instance);
            instance.play_mut().controls.is_stale = true;
            self.touch(id);
        }
    }

    /// Measures every sound's distance and standing, and then shows it to `visit`. Only coming into
    /// range, leaving it, or having inputs to catch up with counts as a change.
    #[inline(always)]
    pub fn locate_all(
        &mut self,
        (listener, mixer): (&Listener, &Mixer),
        (now, has_occluder): (AudioTime, bool),
        mut visit: impl FnMut(&Sound<B>),
    ) {
        for slot in &mut self.slots {
            if let Some(Instance::Started(sound)) = slot {
                let was_in_range = sound.distance_volume > 0.0;
                sound.locate(listener);
                let is_behind = (has_occluder || !sound.inputs.is_empty())
                    && sound.update_standing(self.least_rank, mixer, now);
                if is_behind || was_in_range != (sound.distance_volume > 0.0) {
                    self.indexes.note_change(sound.play.id);
                }
                visit(sound);
            }
        }
    }

    /// The sounds that have changed or ended since `take_changed`, in order.
    pub fn changed(&self) -> &[InstanceId] {
        &self.indexes.changed
    }

    pub fn has_changed(&self, id: InstanceId) -> bool {
        (self.indexes.listings.get(id.slot())).is_some_and(|listing| listing.is_changed)
    }

    pub fn take_changed(&mut self) -> Vec<InstanceId> {
        for id in &self.indexes.changed {
            if let Some(listing) = self.indexes.listings.get_mut(id.slot()) {
                listing.is_changed = false;
            }
        }
        std::mem::take(&mut self.indexes.changed)
    }

    /// Fades an instance out from `when`, or as soon as can be.
    pub fn stop(
        &mut self,
        id: InstanceId,
        (when, fade): (AudioTime, Seconds),
        thief: Option<InstanceId>,
        moment: Moment,
    ) {
        let (sound, soon) = (self.sound(id), moment.soon);
        // Resuming delays every stop by the whole pause, of which some has already passed.
        let start = when.max(soon) - sound.map_or(Seconds::ZERO, |sound| sound.paused_for(soon));
        let end = start + fade.max(DECLICK);
        let stop = Stop {
            fade: Span { start, end },
            thief,
            is_new: true,
        };
        let is_quick = fade <= DECLICK;
        let is_silent = sound.is_none_or(Sound::is_paused);
        let margin = Seconds(if is_quick { 1e-9 } else { 0.0 });
        let is_before_start = sound.is_some_and(|sound| sound.life.start > start - margin);
        if is_before_start || (when <= soon && (is_quick || is_silent)) {
            self.end(id, stop.ending(), moment);
        } else {
            self.edit_any(id, &|instance| instance.play_mut().stops.add(stop));
        }
    }

    /// Reports the end at once. The next pass fades out any voice that it has.
    pub fn end(&mut self, id: InstanceId, ending: Ending, moment: Moment) {
        let Some(mut instance) = self
            .get(id)
            .is_some()
            .then(|| self.slots[id.slot()].take())
            .flatten()
        else {
            return;
        };
        let is_unheard = instance.time_to_withdraw(moment) > Seconds::ZERO;
        if let Instance::Started(sound) = &mut instance {
            sound.tell_cues(moment.soon);
            self.indexes.relist(sound, None, None);
            if is_unheard || ending == Ending::Limit {
                (sound.play.event.group.starts.borrow_mut()).retain(|start| start.1 != id);
            }
            for &victim in sound.victims.iter().filter(|_| is_unheard) {
                self.needless_steals.push((id, victim));
            }
        }
        self.indexes.listings[id.slot()].is_changed = false;
        self.free.push(id.slot());
        self.totals.count(ending, instance.never_real());
        let Play {
            controls, observer, ..
        } = instance.play();
        if controls.role == Role::Own {
            observer.ended(ending, instance.time_and_duration(moment.now));
        }
        for &lap in controls.laps.iter().filter(|_| ending != Ending::Finished) {
            self.end(lap, Ending::Stopped, moment);
        }
        // The stop that it was for will never come.
        if let Some(release) = controls.release
            && (self.sound(release)).is_some_and(|sound| sound.life.start > moment.soon + DECLICK)
        {
            self.end(release, Ending::Cancelled, moment);
        }
    }
}

impl Indexes {
    fn note_change(&mut self, id: InstanceId) {
        if !std::mem::replace(&mut self.listings[id.slot()].is_changed, true) {
            self.changed.push(id);
        }
    }

    fn relist<B: Files>(
        &mut self,
        sound: &Sound<B>,
        in_group: Option<Span>,
        with_voice: Option<Span>,
    ) {
        let Play { id, event, .. } = &sound.play;
        let listing = &mut self.listings[id.slot()];
        (event.group.members.borrow_mut()).relist(*id, listing.in_group, in_group);
        self.claims.relist(*id, listing.with_voice, with_voice);
        (listing.in_group, listing.with_voice) = (in_group, with_voice);
        self.note_change(*id);
    }
}

impl<B: Files> Drop for Edit<'_, B> {
    fn drop(&mut self) {
        let sound = &mut *self.sound;
        sound.life.end = sound.planned_end();
        (self.indexes).relist(
            sound,
            sound
                .play
                .controls
                .role
                .is_limited()
                .then(|| sound.time_in_group()),
            sound.time_with_voice(),
        );
    }
}

impl<B: Files> Deref for Edit<'_, B> {
    type Target = Sound<B>;

    #[inline(always)]
    fn deref(&self) -> &Sound<B> {
        self.sound
    }
}

impl<B: Files> DerefMut for Edit<'_, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Sound<B> {
        self.sound
    }
}
