use serde::{Deserialize, Serialize};

use super::Parameters;
use super::check::{self, Checked};

/// A state of the mix. Buses that it does not name stay as they are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", deny_unknown_fields)]
pub struct MixerSnapshot {
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub id: String,
    /// Decibels by bus id, on top of each bus's own gain.
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, Gain>")
    )]
    pub gains: Parameters,
}

#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only describes a snapshot's values")]
struct Gain(#[schemars(range(min = -1000, max = 60))] f64);

impl MixerSnapshot {
    pub fn check(&self) -> Checked {
        check::named("id", &self.id)?;
        check::inside("gains", self.gains.check_each(check::gain))
    }
}
