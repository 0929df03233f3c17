//! `maxInstances`, among instances that may be scheduled in any order, or withdrawn.

use std::rc::Rc;

use super::Engine;
use crate::mixer::DECLICK;
use crate::voice::{Ending, Rival, first_to_give_way};
use crate::webaudio::instance::{Cut, Instance};

impl Engine {
    /// Applies the limit among the instances that are playing when this one starts.
    pub(super) fn make_room(&mut self, slot: usize) -> Result<(), Ending> {
        let instance = &self.instances[slot];
        let Some(limit) = reached_limit(instance) else {
            return Ok(());
        };
        let (start, serial) = (instance.life.start, instance.serial);
        let mode = instance.event.description.steal_mode;
        let newcomer = Rival {
            serial: u64::MAX,
            ..instance.as_rival(slot)
        };
        // Two triggers in one frame overlap, even if only one of them needed a lead.
        let started_by = start.max(self.soon());
        let mut rivals = Vec::new();
        for (other_slot, other) in self.instances.iter() {
            let overlaps = other.life.start <= started_by && start < other.holds_place_until();
            if overlaps && compete(instance, other) {
                rivals.push(other.as_rival(other_slot));
            }
        }
        while rivals.len() >= limit {
            let loser = first_to_give_way(mode, &rivals, &newcomer).ok_or(Ending::Limit)?;
            self.instances[slot].has_stolen = true;
            self.cut(rivals.swap_remove(loser).slot, start, DECLICK, Some(serial));
        }
        Ok(())
    }

    /// Instances that were scheduled to start during this one made their room without it.
    pub(super) fn recheck_later_rivals(&mut self, slot: usize) {
        let mut checked = (self.instances[slot].life.start.max(self.soon()), 0);
        while let Some(instance) = self.instances.get(slot) {
            if reached_limit(instance).is_none() {
                return;
            }
            let mut next = ((instance.holds_place_until(), 0), None);
            for (other_slot, other) in self.instances.iter() {
                let turn = (other.life.start, other.serial);
                if checked < turn
                    && turn < next.0
                    && other.life.start > instance.life.start
                    && compete(instance, other)
                {
                    next = (turn, Some(other_slot));
                }
            }
            let (turn, Some(rival)) = next else {
                return;
            };
            checked = turn;
            if let Err(ending) = self.make_room(rival) {
                self.end(rival, ending);
            }
        }
    }

    /// Gives back the places that were taken for instances which then never began.
    pub(super) fn undo_needless_steals(&mut self) {
        while let Some(thief) = self.withdrawn_thieves.pop() {
            for slot in 0..self.instances.bound() {
                let now = self.now;
                let Some(victim) = self.instances.get_mut(slot) else {
                    continue;
                };
                let needless = |cut: &Cut| {
                    cut.thief == Some(thief) && !victim.has_reached(cut.span.start, now)
                };
                if let Some(index) = victim.cuts.iter().position(needless) {
                    victim.cuts.remove(index);
                    victim.plan_end();
                    self.ducking_is_stale = true;
                    self.render_afresh(slot);
                    self.recheck_later_rivals(slot);
                }
            }
        }
    }
}

fn reached_limit(instance: &Instance) -> Option<usize> {
    let limit = instance.event.description.max_instances?;
    (instance.event.running.1.get() >= limit).then_some(limit as usize)
}

fn compete(instance: &Instance, other: &Instance) -> bool {
    other.request.is_none()
        && other.serial != instance.serial
        && Rc::ptr_eq(&other.event.running, &instance.event.running)
}
