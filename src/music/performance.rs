//! What a score is to play when, given the game's requests so far.

use std::rc::Rc;

use super::compiled::{CompiledScore, Then};
use super::heard::Heard;
use super::stinger::Stinger;
use super::visit::{HAIR, Visit};
use crate::definition::{GridPoint, On, Transition};
use crate::mixer::DECLICK;
use crate::playback::{Arrangement, Part, Prospect};
use crate::units::Seconds;

/// For how long what has passed is kept, for the beats that are still on their way to be heard.
const MEMORY: Seconds = Seconds(5.0);
/// Only an offline context plans so far ahead.
const MOST_VISITS: usize = 4096;
/// Each lap before a saved one is resolved again, so their count starts afresh after this many.
const MOST_SAVED_LAPS: f64 = 4096.0;
const LAP_END: On = On::Named(GridPoint::End);

/// Where a performance begins.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Opening {
    pub section: usize,
    pub seed: i64,
    /// For one that was saved: the number of its visit, and the beats since that one's origin.
    pub resumes: Option<(u32, f64)>,
}

/// A call's change, with the rule's options filled in.
#[derive(Debug, Clone, PartialEq)]
struct Change {
    way: Vec<usize>,
    on: On,
    fade_in: Seconds,
    fade_out: Option<Seconds>,
    keeps_position: bool,
}

pub struct Performance<Event> {
    pub score: Rc<CompiledScore<Event>>,
    pub seed: i64,
    /// In order, and never empty. Each ends where the next starts.
    pub visits: Vec<Visit>,
    pub heard: Heard,
    /// One that waits for its files. The score goes on meanwhile.
    waiting: Option<Change>,
    /// The latest call: its section, its options, and the number of the visit that it leaves.
    latest: Option<(usize, Transition, u32)>,
    pub(super) stingers: Vec<Stinger<Event>>,
    pub(super) stingers_asked: i64,
}

impl<Event> Performance<Event> {
    pub fn new(score: Rc<CompiledScore<Event>>, opening: Opening) -> Self {
        let section = &score.sections[opening.section];
        let mut visit = Visit::new(0, opening.section, section.grid, section.pickup);
        if let Some((number, beats)) = opening.resumes {
            let most = f64::from(section.grid.beats_per_lap()) * MOST_SAVED_LAPS;
            (visit.number, visit.start) = (number, Seconds::ZERO);
            visit.enter_at(beats - most * (beats / most).floor());
        }
        Self {
            score,
            seed: opening.seed,
            visits: vec![visit],
            heard: Heard::default(),
            waiting: None,
            latest: None,
            stingers: Vec::new(),
            stingers_asked: 0,
        }
    }

    /// The index of the visit that is playing at a position.
    pub fn visit_at(&self, position: Seconds) -> usize {
        (self.visits.partition_point(|visit| visit.start <= position)).max(1) - 1
    }

    /// The section of the latest call, if that has not been reached by this visit.
    pub fn destination_from(&self, visit: &Visit) -> Option<usize> {
        let (to, _, left) = self.latest.as_ref()?;
        let is_before = visit.number <= *left || self.waiting.is_some();
        (is_before && visit.section != *to || !visit.way.is_empty()).then_some(*to)
    }

    /// Returns where the change is, or the earliest that it can be if its files have not loaded.
    /// `None` once the score has ended, or if the way goes round in a circle.
    pub fn go_to(
        &mut self,
        (to, via): (usize, Option<usize>),
        asked: Transition,
        prospect: &Prospect<Event>,
    ) -> Option<Seconds> {
        let (current, earliest) = (self.visit_at(prospect.earliest - HAIR), prospect.earliest);
        let visit = &self.visits[current];
        if visit.end < earliest - HAIR {
            return None;
        }
        // A game may ask on every frame, and a pickup that has begun could not begin again.
        let is_repeated = (self.latest.as_ref()).is_some_and(|(_, known, _)| *known == asked);
        let is_pending = is_repeated && self.destination_from(visit).is_some();
        let is_on_the_way = visit.way.last() == Some(&to) && asked.on.is_none();
        if (is_pending || is_on_the_way) && self.waiting.is_none() {
            self.plan_ahead(prospect);
            return Some(self.visits[current].end);
        }

        let (score, from, number) = (self.score.clone(), visit.section, visit.number);
        let (route, mut way) = (score.routes.get(from, to), Vec::new());
        let rule = route
            .rule
            .map_or(&asked, |rule| &score.score.transitions[rule]);
        let fade_in = asked.fade_in.or(rule.fade_in);
        if to != from && !score.routes.add_way(from, via.or(route.via), to, &mut way) {
            return None;
        }
        // This is how a saved bridge becomes one again.
        let is_bridge = via == Some(from) && asked.on == Some(LAP_END);
        self.waiting = (to != from && !is_bridge).then(|| Change {
            way: std::mem::take(&mut way),
            on: asked.on.or(rule.on).unwrap_or(On::Named(GridPoint::Bar)),
            fade_in: fade_in.unwrap_or_default(),
            fade_out: asked.fade_out.or(rule.fade_out).or(fade_in),
            keeps_position: asked.keep_position.or(rule.keep_position) == Some(true),
        });
        self.latest = Some((to, asked, number));
        self.forget_plans(earliest).way = way;
        let at = match &self.waiting {
            Some(change) => self.point_of(change, prospect),
            None if is_bridge => self.last().point_after(LAP_END, earliest),
            None => earliest,
        };
        self.plan_ahead(prospect);
        Some(at)
    }

    /// The first such point that leaves time for a lead-in. `None` if the score ends before it.
    pub fn next(
        &mut self,
        on: On,
        lead_in: Seconds,
        prospect: &Prospect<Event>,
    ) -> Option<Seconds> {
        self.plan_ahead(prospect);
        let from = earliest_after(lead_in, prospect);
        let visit = &self.visits[self.visit_at(from + HAIR)];
        (visit.end > from).then(|| visit.point_after(on, from).min(visit.end))
    }

    fn last(&self) -> &Visit {
        &self.visits[self.visits.len() - 1]
    }

    fn point_of(&self, change: &Change, prospect: &Prospect<Event>) -> Seconds {
        let has_pickup =
            change.fade_in <= DECLICK && (!change.keeps_position || change.way.len() > 1);
        let pickup = self.score.sections[change.way[0]].pickup * f64::from(has_pickup);
        self.last()
            .point_after(change.on, earliest_after(pickup, prospect))
    }

    /// Has the visit that is playing go on, and returns it.
    fn forget_plans(&mut self, earliest: Seconds) -> &mut Visit {
        self.free_stingers(earliest);
        let current = self.visit_at(earliest - HAIR);
        self.visits.truncate(current + 1);
        let visit = &mut self.visits[current];
        (visit.end, visit.fade_out, visit.is_cross_faded) = (Seconds::ENDLESS, None, false);
        (visit.way, visit.kept_place) = (Vec::new(), None);
        visit
    }

    fn plan_ahead(&mut self, prospect: &Prospect<Event>) {
        let score = self.score.clone();
        let is_ready = |way: &[usize]| {
            let ready = way
                .iter()
                .filter(|&&each| (prospect.is_ready)(&score.sections[each].event));
            ready.count() == way.len()
        };
        if let Some(change) = self.waiting.take_if(|change| is_ready(&change.way))
            // The score may have got there by itself meanwhile.
            && change.way.last() != Some(&self.forget_plans(prospect.earliest).section)
        {
            let at = self.point_of(&change, prospect);
            let (whole, phase) = self.last().beats_at(at);
            let (bar, beat) = self.last().grid.bar_and_beat(whole);
            let kept_place = (change.keeps_position).then_some((bar, f64::from(beat) + phase));
            let left = self.leave(at, change.way, kept_place, change.fade_in);
            (left.fade_out, left.is_cross_faded) = (change.fade_out, change.fade_in > DECLICK);
        }
        let until = prospect.until.max(prospect.earliest);
        while self.visits.len() < MOST_VISITS {
            let last = self.last();
            let section = &score.sections[last.section];
            if last.end < Seconds::ENDLESS || last.start > until + section.pickup {
                break;
            }
            // A pickup gives way here: a bridge or an intro must not go round again for its sake.
            let at = last.point_after(LAP_END, prospect.earliest - HAIR * 2.0);
            let (is_bridge, kept_place) = (!last.way.is_empty(), last.kept_place);
            let way = match section.then {
                _ if is_bridge => last.way.clone(),
                Then::Section(next) => vec![next],
                Then::Again | Then::End => Vec::new(),
            };
            let repeats = !is_bridge && section.then == Then::Again;
            if repeats || (self.waiting.is_some() && way.is_empty()) || !is_ready(&way) {
                break;
            }
            self.leave(at, way, kept_place, Seconds::ZERO);
        }
    }

    /// Ends the last visit, and begins one to the first of `way`. Returns the one that ends.
    fn leave(
        &mut self,
        at: Seconds,
        mut way: Vec<usize>,
        kept_place: Option<(u32, f64)>,
        fade_in: Seconds,
    ) -> &mut Visit {
        let left = self.visits.len() - 1;
        if !way.is_empty() {
            let (number, section) = (self.last().number.wrapping_add(1), way.remove(0));
            let grid = self.score.sections[section].grid;
            let mut visit = Visit::new(number, section, grid, at);
            match kept_place {
                Some((bar, beats)) if way.is_empty() => {
                    let metre = f64::from(grid.beats_per_bar);
                    let beats = beats - metre * (beats / metre).floor();
                    visit.enter_at(f64::from(bar % grid.bars) * metre + beats);
                }
                _ => visit.kept_place = kept_place,
            }
            // Both halves of a cross-fade begin at the change.
            visit.has_pickup &= fade_in <= DECLICK;
            (visit.way, visit.fade_in) = (way, fade_in);
            self.visits.push(visit);
        }
        self.visits[left].end = at;
        &mut self.visits[left]
    }
}

/// Nothing can be heard before the music's own start, but it can be heard from it.
fn earliest_after<Event>(lead_in: Seconds, prospect: &Prospect<Event>) -> Seconds {
    prospect.earliest.max(HAIR * -2.0) + lead_in
}

impl<Event> Arrangement<Event> for Performance<Event> {
    fn opening(&self) -> Rc<Event> {
        self.score.sections[self.visits[0].section].event.clone()
    }

    fn plan(&mut self, prospect: &Prospect<Event>) -> Vec<Part<Event>> {
        let forgotten = prospect.earliest - MEMORY;
        self.heard.note(prospect, forgotten);
        self.visits.drain(..self.visit_at(forgotten));
        self.plan_ahead(prospect);

        let mut parts = Vec::new();
        for visit in self.visits.iter().filter(|visit| !visit.is_empty()) {
            parts.push(visit.part(&self.score.sections[visit.section], self.seed));
        }
        self.plan_stingers(forgotten, prospect, &mut parts);
        parts
    }

    fn end(&self) -> Seconds {
        self.last().end
    }
}
