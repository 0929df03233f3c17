use serde::{Deserialize, Serialize};

use super::EventDescription;
use super::check::{self, Checked};

/// The stored form of an emitter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub struct AudioEmitter {
    #[serde(default)]
    pub event: Option<EventDescription>,
    /// An event of a loaded bank, in place of `event`.
    #[serde(default)]
    pub event_id: Option<String>,
    /// Plays the event as soon as the emitter is made.
    #[serde(default)]
    pub autoplay: bool,
    /// Linear.
    #[serde(default = "check::one")]
    pub volume: f64,
}

/// The stored form of an emitter's rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", deny_unknown_fields)]
pub struct AudioEventTrigger {
    pub rules: Vec<TriggerRule>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TriggerRule {
    /// The message that plays the event.
    pub start_event: String,
    /// The message that stops what this rule started.
    #[serde(default)]
    pub stop_event: Option<String>,
    #[serde(default)]
    pub event: Option<EventDescription>,
    /// An event of a loaded bank, in place of `event`.
    #[serde(default)]
    pub event_id: Option<String>,
}

impl AudioEmitter {
    pub fn check(&self) -> Checked {
        check::volume("volume", self.volume)?;
        check_event(&self.event, &self.event_id, self.autoplay)
    }
}

impl AudioEventTrigger {
    pub fn check(&self) -> Checked {
        check::each("rules", &self.rules, |rule| {
            check::named("startEvent", &rule.start_event)?;
            check_event(&rule.event, &rule.event_id, true)
        })
    }
}

fn check_event(event: &Option<EventDescription>, id: &Option<String>, needed: bool) -> Checked {
    match (event, id) {
        (Some(event), id) => {
            check::require(id.is_none(), "eventId", "must not be given with event")?;
            check::inside("event", event.check())
        }
        (None, Some(id)) => check::named("eventId", id),
        (None, None) => check::require(!needed, "event", "is missing, so nothing would play"),
    }
}
