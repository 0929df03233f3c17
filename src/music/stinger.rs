//! Events whose attacks are placed on a performance's grid.

use std::rc::Rc;

use super::performance::Performance;
use super::visit::HAIR;
use crate::definition::On;
use crate::playback::{Part, Prospect, Window};
use crate::units::Seconds;

/// As for any one-shot. It matters where points are closer together, as for "now".
const STINGER_MAX_LATE: Seconds = Seconds(0.25);

pub struct Stinger<Event> {
    event: Rc<Event>,
    on: On,
    /// No attack of its samples is longer.
    pre_roll: Seconds,
    seed: i64,
    /// Where it was asked for. If its files are too late for the point after that, it is dropped.
    due: Seconds,
    /// Where its attack is, once its files have loaded.
    at: Option<Seconds>,
}

impl<Event> Performance<Event> {
    /// Returns where its attack is, or the earliest that it can be.
    pub fn add_stinger(
        &mut self,
        (event, pre_roll): (Rc<Event>, Seconds),
        on: On,
        prospect: &Prospect<Event>,
    ) -> Option<Seconds> {
        let at = self
            .next(on, pre_roll, prospect)
            .filter(|_| !prospect.is_locked)?;
        let is_known = |known: &Stinger<Event>| {
            Rc::ptr_eq(&known.event, &event)
                && (known.at.unwrap_or(known.due) - at).0.abs() < HAIR.0
        };
        if self.stingers.iter().any(is_known) {
            return Some(at);
        }
        self.stingers_asked += 1;
        self.stingers.push(Stinger {
            event,
            on,
            pre_roll,
            seed: self.seed.wrapping_sub(self.stingers_asked),
            due: at,
            at: None,
        });
        Some(at)
    }

    /// Those that have not begun are placed again, on the grid as it then is.
    pub(super) fn free_stingers(&mut self, earliest: Seconds) {
        for stinger in &mut self.stingers {
            if (stinger.at).is_some_and(|at| at - stinger.pre_roll > earliest + HAIR) {
                (stinger.at, stinger.due) = (None, Seconds::ENDLESS);
            }
        }
    }

    pub(super) fn plan_stingers(
        &mut self,
        forgotten: Seconds,
        prospect: &Prospect<Event>,
        parts: &mut Vec<Part<Event>>,
    ) {
        self.stingers
            .retain(|each| each.at.unwrap_or(each.due) >= forgotten);
        for index in 0..self.stingers.len() {
            let Stinger {
                ref event,
                on,
                pre_roll,
                seed,
                due,
                mut at,
            } = self.stingers[index];
            let event = event.clone();
            if at.is_none() && (prospect.is_ready)(&event) {
                let visit = &self.visits[self.visit_at(due + HAIR)];
                let last_chance = match due < Seconds::ENDLESS {
                    true => visit.point_after(on, due).max(due + STINGER_MAX_LATE) + HAIR,
                    false => due,
                };
                at = (self.next(on, pre_roll, prospect)).filter(|&at| at <= last_chance);
                self.stingers[index].at = at;
            }
            parts.extend(at.map(|at| Part {
                seed,
                event,
                begin: at,
                is_for_attack: true,
                anchor: at,
                window: Window::WHOLE,
            }));
        }
    }
}
