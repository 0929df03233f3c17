use super::Owner;
use super::envelope::{DECLICK, Envelope};
use crate::definition::DuckingRule;
use crate::units::{AudioTime, Seconds, Span};

/// A rule at work. It plans its level from when sounds play, so it needs no side-chain.
#[derive(Debug)]
pub struct Ducker {
    pub id: u32,
    pub trigger: usize,
    pub target: usize,
    pub level: Envelope,
    pub(super) owner: Owner,
    pub(super) rule: DuckingRule,
    /// A removed ducker lets go of its target before it is dropped.
    pub(super) removed: bool,
    /// When something sounds on the trigger bus: in order and apart.
    spans: Vec<Span>,
    /// What `spans` held before `restart`, so that only a real difference is planned again.
    before_restart: Option<Vec<Span>>,
    /// The level is out of date from here on.
    pub(super) changed_from: AudioTime,
}

impl Ducker {
    pub(super) fn new(id: u32, owner: Owner, rule: DuckingRule, buses: (usize, usize)) -> Self {
        Self {
            id,
            trigger: buses.0,
            target: buses.1,
            level: Envelope::new(1.0),
            owner,
            rule,
            removed: false,
            spans: Vec::new(),
            before_restart: None,
            changed_from: AudioTime::NEVER,
        }
    }

    /// Allows for one more sound. Returns whether the others did not already cover it.
    pub fn add(&mut self, mut span: Span) -> bool {
        if span.end <= span.start || self.removed {
            return false;
        }
        let added_from = span.start;
        let first = self.spans.partition_point(|known| known.end < span.start);
        while let Some(&known) = self.spans.get(first).filter(|each| each.start <= span.end) {
            if known.start <= span.start && known.end >= span.end {
                return false;
            }
            span.start = span.start.min(known.start);
            span.end = span.end.max(known.end);
            self.spans.remove(first);
        }
        self.spans.insert(first, span);
        if self.before_restart.is_none() {
            self.changed_from = self.changed_from.min(added_from);
        }
        true
    }

    /// Forgets every sound, because one has stopped or moved. Add those that remain.
    pub fn restart(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        self.before_restart.get_or_insert(spans);
    }

    pub fn has_changes(&self) -> bool {
        self.changed_from < AudioTime::NEVER
    }

    /// Brings `level` up to date, from `soon` on.
    pub fn plan(&mut self, soon: AudioTime) {
        let mut from = std::mem::replace(&mut self.changed_from, AudioTime::NEVER);
        if let Some(before) = self.before_restart.take() {
            from = from.min(first_difference(&before, &self.spans, soon));
        }
        if from == AudioTime::NEVER {
            return;
        }
        self.spans.drain(..count_over(&self.spans, soon));

        let floor = self.rule.duck_db.volume();
        let level = &mut self.level;
        let from = from.max(soon);
        let (mut time, mut value) = (from, level.hold(from));
        let mut head_for = |goal: f64, full_duration: Seconds, until: AudioTime| {
            if until <= time {
                return;
            }
            let share = ((goal - value).abs() / (1.0 - floor)).min(1.0);
            let needed = full_duration.max(DECLICK) * share;
            if value != goal && time + needed <= until {
                value = goal;
                level.line_to(time + needed, value);
            } else if value != goal {
                value += (goal - value) * ((until - time) / needed);
            }
            if until < AudioTime::NEVER {
                level.line_to(until, value);
            }
            time = until;
        };
        for span in &self.spans[count_over(&self.spans, from)..] {
            head_for(1.0, self.rule.release, span.start);
            head_for(floor, self.rule.attack, span.end);
        }
        head_for(1.0, self.rule.release, AudioTime::NEVER);
    }
}

fn count_over(spans: &[Span], time: AudioTime) -> usize {
    spans.partition_point(|span| span.end <= time)
}

/// The earliest moment from `soon` on that one list covers and the other does not.
fn first_difference(old: &[Span], new: &[Span], soon: AudioTime) -> AudioTime {
    let edge = |spans: &[Span], index: usize| match spans.get(index / 2) {
        Some(span) if index.is_multiple_of(2) => span.start.max(soon),
        Some(span) => span.end,
        None => AudioTime::NEVER,
    };
    let (old, new) = (&old[count_over(old, soon)..], &new[count_over(new, soon)..]);
    let mut index = 0;
    while edge(old, index) == edge(new, index) && edge(old, index) < AudioTime::NEVER {
        index += 1;
    }
    edge(old, index).min(edge(new, index))
}
