//! Which instances have nodes.

use super::{Engine, Gate};
use crate::definition::PanningModel;
use crate::mixer::{DECLICK, Span};
use crate::voice::{Rank, Shortlist};
use crate::webaudio::instance::Instance;
use crate::webaudio::rendering::{Rendering, Scene};
use crate::webaudio::strip::Fitting;

/// Seconds over which a voice leaves or comes back in mid-sound.
const VOICE_FADE: f64 = 0.03;
/// A virtual voice that starts within this many seconds tries again for nodes.
const HORIZON: f64 = 0.1;
/// A voice with less than this left keeps the panner that it has.
const WORTH_REPANNING: f64 = 1.0;

impl Engine {
    /// The frame's work. Returns whether there is anything left to look after.
    pub fn update(&mut self) -> bool {
        self.tick();
        self.drop_overdue();
        // While the clock stands still, writes would only pile up.
        if let (Gate::Open, Some(output)) = (self.gate, &mut self.output) {
            output.track_clock();
            if !self.all_are_real_and_flat() {
                self.share_out_voices();
            }
            for index in 0..self.real.len() {
                let slot = self.real[index];
                if self.instances[slot].event.description.is_3d {
                    self.with_rendering(slot, &Rendering::follow_movement);
                }
            }
        }
        self.commit();
        !(self.instances.is_empty() && self.tails.is_empty())
    }

    /// Then there is nothing to rank, and `tick` has already ended whatever is over.
    fn all_are_real_and_flat(&self) -> bool {
        let count = self.instances.len();
        count == self.real.len()
            && count <= self.budget.voices
            && !(self.real.iter()).any(|&slot| self.instances[slot].event.description.is_3d)
    }

    pub(super) fn share_out_voices(&mut self) {
        let (now, soon) = (self.now, self.soon());
        let mut winners = Shortlist::new(self.budget.voices);
        let mut upcoming = Vec::new();
        for slot in 0..self.instances.bound() {
            let Some(instance) = self.instances.get_mut(slot) else {
                continue;
            };
            if instance.life.end <= now {
                self.end_if_over(slot);
                continue;
            }
            let was_in_range = instance.distance_volume > 0.0;
            instance.locate(&self.listener);
            self.ducking_is_stale |= was_in_range != (instance.distance_volume > 0.0);
            if !wants_nodes(instance) {
                continue;
            }
            match &instance.rendering {
                Some(_) if instance.life.start > soon => {}
                Some(rendering) => {
                    winners.offer(
                        instance.rank(&self.mixer).held_for(now - rendering.since),
                        slot,
                    );
                }
                None if instance.life.start > now + HORIZON => {}
                None if instance.life.start > soon => upcoming.push(slot),
                None if instance.life.end > soon + VOICE_FADE => {
                    winners.offer(instance.rank(&self.mixer), slot)
                }
                None => {}
            }
        }

        let mut wanted = vec![None; self.instances.bound()];
        self.choose_panners(&winners, &mut wanted);
        for index in (0..self.real.len()).rev() {
            let slot = self.real[index];
            let instance = &self.instances[slot];
            let scheduled = instance.life.start > soon && wants_nodes(instance);
            if !scheduled
                && wanted[slot] != instance.rendering.as_ref().map(|each| each.strip.model())
            {
                self.virtualize(slot, VOICE_FADE);
            }
        }
        for slot in winners.slots() {
            if let (None, Some(model)) = (&self.instances[slot].rendering, wanted[slot]) {
                self.realize(slot, model);
            }
        }
        for slot in upcoming {
            self.admit(slot);
        }
    }

    /// HRTF voices past their own budget pan by equal power, which beats falling silent.
    fn choose_panners(&self, winners: &Shortlist, wanted: &mut [Option<PanningModel>]) {
        let mut hrtf = Shortlist::new(self.budget.hrtf_voices);
        for slot in winners.slots() {
            let instance = &self.instances[slot];
            let model = instance.event.panning();
            wanted[slot] = Some(model);
            if model != PanningModel::Hrtf {
                continue;
            }
            wanted[slot] = Some(PanningModel::EqualPower);
            let rank = instance.rank(&self.mixer);
            let settled = instance.life.end < self.now + WORTH_REPANNING;
            match instance
                .rendering
                .as_ref()
                .map(|each| (each.strip.model(), self.now - each.since))
            {
                Some((PanningModel::Hrtf, _)) if settled => hrtf.offer(
                    Rank {
                        priority: i32::MAX,
                        ..rank
                    },
                    slot,
                ),
                Some((PanningModel::Hrtf, seconds)) => hrtf.offer(rank.held_for(seconds), slot),
                Some(_) if settled => {}
                _ => hrtf.offer(rank, slot),
            }
        }
        for slot in hrtf.slots() {
            wanted[slot] = Some(PanningModel::Hrtf);
        }
    }

    /// Gives a new instance nodes if it deserves them. The budget counts the voices that sound at
    /// the moment when it starts, so any number may be scheduled one after another.
    pub(super) fn admit(&mut self, slot: usize) {
        let instance = &self.instances[slot];
        if !wants_nodes(instance) {
            return;
        }
        let mut model = instance.event.panning();
        if self.real.len() >= self.budget.voices || model == PanningModel::Hrtf {
            let (start, rank) = (instance.life.start, instance.rank(&self.mixer));
            let started_by = start.max(self.soon());
            let (mut voices, mut hrtf_voices) = (0, 0);
            let mut weakest: Option<(Rank, u64, usize)> = None;
            for &other_slot in &self.real {
                let other = &self.instances[other_slot];
                let Some(rendering) = &other.rendering else {
                    continue;
                };
                let until = other.life.end.min(rendering.leaving.end - VOICE_FADE);
                if other.life.start > started_by || until <= start + 1e-9 {
                    continue;
                }
                voices += 1;
                hrtf_voices += usize::from(rendering.strip.model() == PanningModel::Hrtf);
                let rank = other.rank(&self.mixer);
                let weaker = |(least, serial, _): (Rank, u64, usize)| {
                    least.beats(rank) || (least == rank && other.serial < serial)
                };
                if weakest.is_none_or(weaker) {
                    weakest = Some((rank, other.serial, other_slot));
                }
            }
            if model == PanningModel::Hrtf && hrtf_voices >= self.budget.hrtf_voices {
                model = PanningModel::EqualPower;
            }
            if voices >= self.budget.voices {
                // A fresh attack outweighs an equal's tail, but equal loops gain nothing by a swap.
                let fresh = instance.timeline.length.is_finite();
                match weakest.filter(|&(least, ..)| rank.beats(least) || (fresh && rank == least)) {
                    Some((.., loser)) => self.give_way(loser, start),
                    None => return,
                }
            }
        }
        self.realize(slot, model);
    }

    fn give_way(&mut self, slot: usize, time: f64) {
        let soon = self.soon();
        match &mut self.instances[slot].rendering {
            Some(rendering) if time > soon && time > rendering.since => {
                rendering.fade_out(
                    Span {
                        start: time,
                        end: time + VOICE_FADE,
                    },
                    self.now,
                );
            }
            _ => self.virtualize(slot, VOICE_FADE),
        }
    }

    fn realize(&mut self, slot: usize, model: PanningModel) {
        let soon = self.soon();
        let Some(output) = &mut self.output else {
            return;
        };
        let instance = &mut self.instances[slot];
        let from = if instance.life.start >= self.now {
            instance.life.start
        } else {
            soon
        };
        let fade_in = match instance.playhead.position_at(from) > 0.0 {
            true if from > instance.life.start => VOICE_FADE,
            // An offset lands in mid-sound too, but is wanted at once.
            true => DECLICK / 4.0,
            false => 0.0,
        };
        let listener = &self.listener;
        let fitting = Fitting {
            model,
            bus: instance.bus,
            listener,
            position: instance.position_for(listener),
        };
        let mut scene = Scene {
            output,
            mixer: &self.mixer,
            listener,
            now: self.now,
        };
        if let Some(mut rendering) = Rendering::start(&mut scene, instance, &fitting, from, fade_in)
        {
            for cut in &instance.cuts {
                rendering.fade_out(cut.span, self.now);
            }
            (instance.rendering, instance.was_real) = (Some(Box::new(rendering)), true);
            self.real.push(slot);
            self.has_sounded = true;
        }
    }

    /// Cross-fades to new nodes, because a stop that a source has been given cannot be taken back.
    pub(super) fn render_afresh(&mut self, slot: usize) {
        if let Some(rendering) = &self.instances[slot].rendering {
            let model = rendering.strip.model();
            self.virtualize(slot, VOICE_FADE);
            self.realize(slot, model);
        }
    }

    /// Takes an instance's nodes away, with a fade if they are sounding.
    pub(super) fn virtualize(&mut self, slot: usize, fade: f64) {
        let (now, soon) = (self.now, self.soon());
        let (Some(instance), Some(output)) = (self.instances.get_mut(slot), &mut self.output)
        else {
            return;
        };
        let Some(mut rendering) = instance.rendering.take() else {
            return;
        };
        if let Some(index) = self.real.iter().rposition(|&each| each == slot) {
            self.real.swap_remove(index);
        }
        if instance.life.end <= now || rendering.leaving.end <= now {
            rendering.release_spent(output);
        } else if rendering.since >= now {
            instance.was_real &= rendering.since > instance.life.start;
            rendering.fade_out(
                Span {
                    start: now,
                    end: now,
                },
                now,
            );
            rendering.release(output);
        } else {
            rendering.fade_out(
                Span {
                    start: soon,
                    end: soon + fade,
                },
                now,
            );
            self.tails.push(*rendering);
        }
    }

    pub(super) fn reclaim_nodes(&mut self) {
        for index in (0..self.real.len()).rev() {
            let slot = self.real[index];
            let has_left = |rendering: &Rendering| rendering.leaving.end <= self.now;
            let left = self.instances[slot]
                .rendering
                .as_deref()
                .is_some_and(has_left);
            if !self.end_if_over(slot) && left {
                self.virtualize(slot, 0.0);
            }
        }
        let Some(output) = &mut self.output else {
            return;
        };
        for index in (0..self.tails.len()).rev() {
            if self.tails[index].leaving.end <= self.now {
                self.tails.swap_remove(index).release(output);
            }
        }
        output.buses.release_silent_effects(self.now);
    }
}

#[inline]
fn wants_nodes(instance: &Instance) -> bool {
    let has_sound = !instance.media.is_empty() && !instance.playhead.is_paused();
    has_sound && (instance.in_range() || instance.open_streams > 0)
}
