use serde::{Deserialize, Serialize};

use super::check::{self, Checked};
use crate::units::{Decibels, Seconds};

/// Lowers one bus while anything sounds on another, or below it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub struct DuckingRule {
    pub trigger_bus_id: String,
    pub target_bus_id: String,
    #[serde(default = "default_duck_db")]
    #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 0)))]
    pub duck_db: Decibels,
    /// Seconds to go all the way down.
    #[serde(default = "default_attack")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 600)))]
    pub attack: Seconds,
    /// Seconds to come all the way back.
    #[serde(default = "default_release")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 600)))]
    pub release: Seconds,
}

fn default_duck_db() -> Decibels {
    Decibels(-6.0)
}

fn default_attack() -> Seconds {
    Seconds(0.1)
}

fn default_release() -> Seconds {
    Seconds(0.4)
}

impl DuckingRule {
    pub fn check(&self) -> Checked {
        check::named("triggerBusId", &self.trigger_bus_id)?;
        check::named("targetBusId", &self.target_bus_id)?;
        let distinct = self.trigger_bus_id != self.target_bus_id;
        check::require(distinct, "targetBusId", "must differ from triggerBusId")?;
        check::between("duckDb", self.duck_db.0, -1000, 0)?;
        check::between("attack", self.attack.0, 0, 600)?;
        check::between("release", self.release.0, 0, 600)
    }
}
