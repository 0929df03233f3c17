//! The picks of one trigger or one lap, in time. A repeat among them holds a phrase for each lap.

use super::cut::{LapSpan, NEARLY};
use super::layer::Layer;
use super::layout::{Findings, Layout};
use crate::definition::SHORTEST_LAP;
use crate::event::{After, History, Pick, Resolution};
use crate::units::Seconds;

/// A repeat of no more laps than this is laid out whole, so that its length is known.
const FEW_LAPS: u32 = 256;
/// Past this many laps, a seek or a stall stops counting them, and the next begins at once.
const MOST_LAPS_PASSED: u32 = 100_000;

#[derive(Debug)]
pub struct Phrase {
    pub resolution: Resolution,
    pub begin: Seconds,
    /// What follows it begins here.
    pub end: Seconds,
    /// No earlier than that. A Doppler shift can make a layer run over.
    pub over_at: Seconds,
    /// By pick.
    items: Vec<Item>,
}

#[derive(Debug)]
enum Item {
    Layer(Layer),
    Repeat(Box<Repeat>),
}

#[derive(Debug)]
struct Repeat {
    begin: Seconds,
    end: Seconds,
    /// Those that are not over. Each is large, and they leave from the front.
    #[expect(clippy::vec_box)]
    laps: Vec<Box<PlannedLap>>,
    /// How many are over, and when the one after them begins.
    passed: (u32, Seconds),
    /// After its last planned lap.
    history: History,
}

#[derive(Debug)]
pub struct PlannedLap {
    pub key: u32,
    pub phrase: Phrase,
    /// A lap that has one is played by an instance of its own.
    pub place: Option<(f64, f64)>,
    pub has_instance: bool,
    /// Its event has been replaced, so it is resolved again unless it has begun.
    pub is_outdated: bool,
    interval: Option<Seconds>,
    history_before: History,
}

/// What a walk over a phrase comes to.
pub enum Met<'a> {
    Layer(&'a mut Layer),
    /// A walk enters it only if the visitor answers true.
    Lap(&'a mut PlannedLap),
    Pick(&'a mut Pick),
}

impl Phrase {
    pub fn new(resolution: Resolution) -> Self {
        Self {
            resolution,
            begin: Seconds::ENDLESS,
            end: Seconds::ENDLESS,
            over_at: Seconds::ENDLESS,
            items: Vec::new(),
        }
    }

    pub fn is_rewound(&self) -> bool {
        self.items.is_empty()
    }

    /// The next laying out starts afresh.
    pub fn rewind(&mut self) {
        self.items.clear();
    }

    pub fn lay_out(&mut self, begin: Seconds, layout: &Layout, found: &mut Findings) {
        let (mut last_end, mut over_at) = (begin, Seconds::ZERO);
        self.begin = begin;
        self.items
            .reserve_exact(self.resolution.picks.len() - self.items.len());
        for (index, pick) in self.resolution.picks.iter().enumerate() {
            if index == self.items.len() {
                self.items.push(Item::new(pick, layout, found));
            }
            let begin = self.latest(&pick.starts_after);
            last_end = last_end.max(match &mut self.items[index] {
                Item::Layer(layer) => {
                    layer.lay_out(pick, begin, layout, found);
                    if layer.end < Seconds::ENDLESS {
                        over_at = over_at.max(layer.end);
                    }
                    layer.unshifted_end()
                }
                Item::Repeat(repeat) => {
                    let end = repeat.lay_out(pick, begin, layout, found);
                    for lap in &repeat.laps {
                        over_at = over_at.max(lap.phrase.over_at);
                    }
                    end
                }
            });
        }
        // A loop has no end, unless its region lies wholly outside its file.
        let ends_after = self.resolution.ends_after.as_ref();
        self.end = ends_after.map_or(last_end, |moments| self.latest(moments));
        self.over_at = self.end.max(over_at);
    }

    /// Visits its layers. Those of scattered laps are left out unless `all`.
    pub fn each_layer<'a>(&'a self, all: bool, visit: &mut dyn FnMut(&'a Layer)) {
        for item in &self.items {
            match item {
                Item::Layer(layer) => visit(layer),
                Item::Repeat(repeat) => {
                    for lap in repeat.laps.iter().filter(|lap| all || lap.place.is_none()) {
                        lap.phrase.each_layer(all, visit);
                    }
                }
            }
        }
    }

    pub fn walk(&mut self, visit: &mut dyn FnMut(Met) -> bool) {
        for pick in &mut self.resolution.picks {
            visit(Met::Pick(pick));
        }
        for item in &mut self.items {
            match item {
                Item::Layer(layer) => drop(visit(Met::Layer(layer))),
                Item::Repeat(repeat) => {
                    for lap in &mut repeat.laps {
                        if visit(Met::Lap(lap)) {
                            lap.phrase.walk(visit);
                        }
                    }
                }
            }
        }
    }

    fn latest(&self, moments: &[After]) -> Seconds {
        let mut latest = self.begin;
        for moment in moments {
            let end = match moment.pick.map(|index| &self.items[index]) {
                Some(Item::Repeat(repeat)) => repeat.end,
                // A stream's element says when it ends.
                Some(Item::Layer(layer)) if layer.region.is_some() => layer.unshifted_end(),
                _ => self.begin,
            };
            latest = latest.max(end + Seconds(moment.delay));
        }
        latest
    }
}

impl Item {
    fn new(pick: &Pick, layout: &Layout, found: &mut Findings) -> Self {
        found.has_changed = true;
        match &pick.laps {
            Some(laps) => Self::Repeat(Box::new(Repeat {
                begin: Seconds::ENDLESS,
                end: Seconds::ZERO,
                laps: Vec::new(),
                passed: Default::default(),
                history: laps.history.clone(),
            })),
            None => {
                let sample = layout.graph.nodes[pick.node].samples.start;
                Self::Layer(Layer::new(found.new_key(), pick.node, sample, layout))
            }
        }
    }
}

impl Repeat {
    /// Returns its end, which is endless until its last lap is planned.
    fn lay_out(
        &mut self,
        pick: &Pick,
        begin: Seconds,
        layout: &Layout,
        found: &mut Findings,
    ) -> Seconds {
        if self.begin >= layout.position && self.passed.0 == 0 {
            (self.begin, self.passed.1) = (begin, begin);
        }
        let plan = layout.graph.nodes[pick.node].repeat();
        let mut count = plan.and_then(|plan| plan.count).unwrap_or(u32::MAX);
        let (is_root, window) = (pick.node == layout.graph.root, layout.window);
        // An endless repeat within a lap that is cut ends with that lap.
        let cut_at = (layout.lap.filter(|_| count == u32::MAX)).map(|lap| lap.end - NEARLY);
        if is_root && window.laps < count {
            count = window.laps;
            let kept = count.saturating_sub(self.passed.0) as usize;
            if let Some(dropped) = self.laps.get(kept) {
                (self.history, found.has_changed) = (dropped.history_before.clone(), true);
                self.laps.truncate(kept);
                self.end = self.end.min(layout.position);
            }
        }
        let (mut index, mut next, mut last_begin) = (0, self.passed.1, Seconds::ZERO);
        let is_done = self.passed.0 >= count || cut_at.is_some_and(|cut_at| next >= cut_at);
        let mut end = if self.laps.is_empty() && is_done {
            self.end
        } else {
            self.begin
        };
        loop {
            let number = self.passed.0.saturating_add(index as u32);
            if index == self.laps.len() {
                // It keeps one lap past `until`, so that it always has a loudness.
                let is_wanted = last_begin <= layout.until
                    || (count <= FEW_LAPS && found.laps_kept < 2 * FEW_LAPS);
                if number >= count || cut_at.is_some_and(|cut_at| next >= cut_at) {
                    break;
                } else if !is_wanted
                    || found.laps_kept >= layout.most_laps
                    || next == Seconds::ENDLESS
                {
                    if next < Seconds::ENDLESS {
                        found.unplanned_from =
                            Some(found.unplanned_from.map_or(next, |from| from.min(next)));
                        found.lacks_an_end |= count < u32::MAX;
                    }
                    end = Seconds::ENDLESS;
                    break;
                }
            }
            if self
                .choose(pick, (index, number), next, layout, found)
                .is_none()
            {
                break;
            }
            let lap = &mut self.laps[index];
            let mut within = *layout;
            if is_root && window.lap_length < Seconds::ENDLESS {
                within.lap = Some(LapSpan {
                    begin: next,
                    end: next + window.lap_length,
                    is_last: number + 1 >= count,
                });
            }
            lap.phrase.lay_out(next, &within, found);
            (last_begin, end) = (next, end.max(lap.phrase.end));
            next =
                (lap.interval).map_or(lap.phrase.end.max(next + SHORTEST_LAP), |each| next + each);
            if index == 0 && lap.phrase.over_at.max(next) < layout.position {
                self.laps.remove(0);
                found.laps_passed += 1;
                if found.laps_passed > MOST_LAPS_PASSED {
                    next = layout.position;
                }
                self.passed = (number.saturating_add(1), next);
            } else {
                (index, found.laps_kept) = (index + 1, found.laps_kept + 1);
            }
        }
        self.end = end;
        end
    }

    /// Resolves a lap that is new, or that has not begun and now comes out otherwise.
    fn choose(
        &mut self,
        pick: &Pick,
        (index, number): (usize, u32),
        begin: Seconds,
        layout: &Layout,
        found: &mut Findings,
    ) -> Option<()> {
        let known = self.laps.get(index);
        let may_differ = layout.is_refresh && layout.graph.repeats_choose;
        if known.is_some_and(|lap| {
            !(may_differ || lap.is_outdated) || lap.phrase.begin < layout.position
        }) {
            return Some(());
        }
        let history_before = known
            .map_or(&self.history, |lap| &lap.history_before)
            .clone();
        let mut history = history_before.clone();
        let reading = (layout.inputs, layout.transport.time_of(begin));
        let lap = (layout.graph).resolve_lap(pick, number, reading, &mut history)?;
        if known.is_none_or(|known| known.is_outdated || known.phrase.resolution != lap.resolution)
        {
            self.laps.truncate(index);
            self.laps.push(Box::new(PlannedLap {
                key: found.new_key(),
                phrase: Phrase::new(lap.resolution),
                place: lap.place,
                has_instance: false,
                is_outdated: false,
                interval: lap.interval,
                history_before,
            }));
            (self.history, found.has_changed) = (history, true);
        }
        Some(())
    }
}
