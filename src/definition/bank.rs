use serde::{Deserialize, Serialize};

use super::check::{self, Checked};
use super::{BusDefinition, DuckingRule, MixerSnapshot, ParameterBinding, check_buses};
use super::{EventDescription, Parameters};
use crate::data::Fault;

/// The newest JSON form that this release reads, and the one that it writes.
pub const JSON_VERSION: u32 = 1;

pub const BANK_FORMAT: &str = "heelstrike-bank";

/// For each of a bank's lists.
pub const MAX_BANK_ITEMS: usize = 10_000;

/// A game's sound design in one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", default, deny_unknown_fields)]
pub struct SoundBank {
    /// Where editors find this format's JSON Schema.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// Always "heelstrike-bank".
    pub format: String,
    pub version: u32,
    /// Loading a bank replaces the one loaded under the same id, and leaves others alone.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub id: String,
    /// Played by their ids.
    pub events: Vec<EventDescription>,
    /// Replaces the mixer. When absent, the bank uses the buses that are there.
    #[cfg_attr(feature = "schema", schemars(length(min = 1, max = super::MAX_BUSES)))]
    pub buses: Option<Vec<BusDefinition>>,
    /// The value that each parameter has until the game sets it.
    pub parameters: Parameters,
    pub bindings: Vec<ParameterBinding>,
    /// Applied by their ids.
    pub snapshots: Vec<MixerSnapshot>,
    pub duckers: Vec<DuckingRule>,
}

impl Default for SoundBank {
    fn default() -> Self {
        Self {
            schema: None,
            format: BANK_FORMAT.to_owned(),
            version: JSON_VERSION,
            id: "main".to_owned(),
            events: Vec::new(),
            buses: None,
            parameters: Parameters::default(),
            bindings: Vec::new(),
            snapshots: Vec::new(),
            duckers: Vec::new(),
        }
    }
}

impl SoundBank {
    pub fn check(&self) -> Checked {
        check::require(
            self.format == BANK_FORMAT,
            "format",
            "must be \"heelstrike-bank\"",
        )?;
        check::require(self.version == JSON_VERSION, "version", "must be 1")?;
        check::named("id", &self.id)?;
        for (field, length) in [
            ("events", self.events.len()),
            ("parameters", self.parameters.0.len()),
            ("bindings", self.bindings.len()),
            ("snapshots", self.snapshots.len()),
            ("duckers", self.duckers.len()),
        ] {
            check::require(
                length <= MAX_BANK_ITEMS,
                field,
                "must not hold over 10000 items",
            )?;
        }
        check::each("events", &self.events, EventDescription::check)?;
        check::unique_ids("events", &self.events, |event| &event.id)?;
        check::inside("parameters", self.parameters.check_each(check::finite))?;
        check::each("bindings", &self.bindings, ParameterBinding::check)?;
        check::each("snapshots", &self.snapshots, MixerSnapshot::check)?;
        check::unique_ids("snapshots", &self.snapshots, |snapshot| &snapshot.id)?;
        check::each("duckers", &self.duckers, DuckingRule::check)?;
        let Some(buses) = &self.buses else {
            return Ok(());
        };
        check_buses(buses)?;
        self.check_bus_names(&|id| buses.iter().any(|bus| bus.id == id))
    }

    /// Checks that every bus that the bank mentions exists.
    pub fn check_bus_names(&self, exists: &dyn Fn(&str) -> bool) -> Checked {
        let known = |field: &str, id: &str| match exists(id) {
            true => Ok(()),
            false => Err(Fault::new(format!("names unknown bus \"{id}\"")).in_field(field)),
        };
        check::each("events", &self.events, |event| {
            known("busId", &event.bus_id)
        })?;
        check::each("bindings", &self.bindings, |binding| {
            known("busId", &binding.bus_id)
        })?;
        check::each("snapshots", &self.snapshots, |snapshot| {
            (snapshot.gains.0.iter()).try_for_each(|(id, _)| known("gains", id))
        })?;
        check::each("duckers", &self.duckers, |rule| {
            known("triggerBusId", &rule.trigger_bus_id)?;
            known("targetBusId", &rule.target_bus_id)
        })
    }
}
