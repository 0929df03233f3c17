use super::{DECLICK, Envelope, Owner};
use crate::definition::DuckingRule;

/// When something sounds, on the audio clock. A loop's end is infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

/// A rule at work. It plans its whole level ahead, so it needs no timer and no side-chain.
#[derive(Debug)]
pub struct Ducker {
    pub id: u32,
    pub owner: Owner,
    pub rule: DuckingRule,
    pub trigger: usize,
    pub target: usize,
    pub level: Envelope,
    /// A removed ducker lets go of its target before it is dropped.
    pub removed: bool,
    /// In order and apart.
    spans: Vec<Span>,
}

impl Ducker {
    pub(super) fn new(
        id: u32,
        owner: Owner,
        rule: DuckingRule,
        trigger: usize,
        target: usize,
    ) -> Self {
        Self {
            id,
            owner,
            rule,
            trigger,
            target,
            level: Envelope::new(1.0),
            removed: false,
            spans: Vec::new(),
        }
    }

    /// Allows for one more sound.
    pub fn add(&mut self, span: Span, now: f64) {
        if merge(&mut self.spans, span) {
            self.plan(now);
        }
    }

    /// Starts again from all that sounds, after a stop, a pause or a change of rate.
    pub fn replace(&mut self, sounding: &mut dyn Iterator<Item = Span>, now: f64) {
        let mut spans = Vec::new();
        for span in sounding.filter(|span| span.end > now) {
            merge(
                &mut spans,
                Span {
                    start: span.start.max(now),
                    ..span
                },
            );
            // Nothing can add to this, and a crowd of loops need not be read to its end.
            if span.start <= now && span.end == f64::INFINITY {
                break;
            }
        }
        self.forget_before(now);
        if spans != self.spans {
            self.spans = spans;
            self.plan(now);
        }
    }

    fn forget_before(&mut self, now: f64) {
        self.spans.retain_mut(|span| {
            span.start = span.start.max(now);
            span.end > now
        });
    }

    pub(super) fn plan(&mut self, now: f64) {
        self.forget_before(now);
        let floor = self.rule.duck_db.volume();
        let level = &mut self.level;
        let (mut time, mut value) = (now, level.hold(now));
        let mut head_for = |goal: f64, full_duration: f64, until: f64| {
            let needed =
                full_duration.max(DECLICK) * ((goal - value).abs() / (1.0 - floor)).min(1.0);
            if value != goal && time + needed <= until {
                value = goal;
                level.line_to(time + needed, value);
            } else if value != goal {
                value += (goal - value) * (until - time) / needed;
            }
            if until > time && until.is_finite() {
                level.line_to(until, value);
            }
            time = until;
        };
        for span in &self.spans {
            head_for(1.0, self.rule.release.0, span.start);
            head_for(floor, self.rule.attack.0, span.end);
        }
        if self.spans.last().is_none_or(|span| span.end.is_finite()) {
            head_for(1.0, self.rule.release.0, f64::INFINITY);
        }
    }
}

/// Returns whether `span` added anything.
fn merge(spans: &mut Vec<Span>, mut span: Span) -> bool {
    if span.end <= span.start {
        return false;
    }
    let first = spans.partition_point(|known| known.end < span.start);
    while let Some(&known) = spans.get(first).filter(|known| known.start <= span.end) {
        if known.start <= span.start && known.end >= span.end {
            return false;
        }
        span.start = span.start.min(known.start);
        span.end = span.end.max(known.end);
        spans.remove(first);
    }
    spans.insert(first, span);
    true
}
