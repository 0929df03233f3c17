use serde::{Deserialize, Serialize};

use crate::event::Parameters;
use crate::event::check::{self, Checked};

/// A state of the mix. Buses that it does not name stay as they are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", deny_unknown_fields)]
pub struct MixerSnapshot {
    pub id: String,
    /// Decibels by bus id, on top of each bus's own gain.
    pub gains: Parameters,
}

impl MixerSnapshot {
    pub fn check(&self) -> Checked {
        check::named("id", &self.id)?;
        check::inside("gains", self.gains.check_each(check::gain))
    }
}
