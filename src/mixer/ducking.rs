use serde::{Deserialize, Serialize};

use super::{DECLICK, Envelope, Owner};
use crate::event::check::{self, Checked};
use crate::event::units::volume_of;

/// Lowers one bus while anything sounds on another, or below it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub struct DuckingRule {
    pub trigger_bus_id: String,
    pub target_bus_id: String,
    #[serde(default = "default_duck_db")]
    #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 0)))]
    pub duck_db: f64,
    /// Seconds to go all the way down.
    #[serde(default = "default_attack")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 600)))]
    pub attack: f64,
    /// Seconds to come all the way back.
    #[serde(default = "default_release")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 600)))]
    pub release: f64,
}

fn default_duck_db() -> f64 {
    -6.0
}

fn default_attack() -> f64 {
    0.1
}

fn default_release() -> f64 {
    0.4
}

impl DuckingRule {
    pub fn check(&self) -> Checked {
        check::named("triggerBusId", &self.trigger_bus_id)?;
        check::named("targetBusId", &self.target_bus_id)?;
        let distinct = self.trigger_bus_id != self.target_bus_id;
        check::require(distinct, "targetBusId", "must differ from triggerBusId")?;
        check::between("duckDb", self.duck_db, -1000, 0)?;
        check::between("attack", self.attack, 0, 600)?;
        check::between("release", self.release, 0, 600)
    }
}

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
        let floor = volume_of(self.rule.duck_db);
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
            head_for(1.0, self.rule.release, span.start);
            head_for(floor, self.rule.attack, span.end);
        }
        if self.spans.last().is_none_or(|span| span.end.is_finite()) {
            head_for(1.0, self.rule.release, f64::INFINITY);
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
