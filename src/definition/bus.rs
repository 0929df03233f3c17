use serde::{Deserialize, Serialize};

use super::AnimationCurve;
use super::Effect;
use super::check::{self, Checked};
use crate::data::Fault;
use crate::units::Decibels;

pub const MAX_BUSES: usize = 256;
const MAX_EFFECTS: usize = 32;
/// In a whole mixer. The longest takes 14 MB, so the other limits would allow 100 GB of them.
const MAX_REVERBS: usize = 32;

/// A chain of effects, then a fader, feeding its parent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub struct BusDefinition {
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub id: String,
    /// A bus with no parent feeds the engine's output.
    #[serde(default)]
    pub parent_id: Option<String>,
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 60)))]
    pub gain_db: Decibels,
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(length(max = MAX_EFFECTS)))]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub sends: Vec<BusSend>,
}

/// A copy of a bus's output, taken after its fader, into another bus.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BusSend {
    pub target_bus_id: String,
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(range(min = -1000, max = 60)))]
    pub level_db: Decibels,
}

/// Scales a bus by the linear volume that a curve gives for a parameter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ParameterBinding {
    pub parameter: String,
    pub bus_id: String,
    pub curve: AnimationCurve,
}

impl BusDefinition {
    pub fn check(&self) -> Checked {
        check::key("id", &self.id)?;
        check::gain("gainDb", self.gain_db.0)?;
        let few = self.effects.len() <= MAX_EFFECTS;
        check::require(few, "effects", "must not hold over 32 effects")?;
        check::each("effects", &self.effects, Effect::check)?;
        let few = self.sends.len() <= MAX_BUSES;
        check::require(few, "sends", "must not hold over 256 sends")?;
        check::unique_ids("sends", &self.sends, |send| &send.target_bus_id)?;
        check::each("sends", &self.sends, |send| {
            check::gain("levelDb", send.level_db.0)
        })
    }

    fn outputs(&self) -> impl Iterator<Item = &String> {
        (self.parent_id.iter()).chain(self.sends.iter().map(|send| &send.target_bus_id))
    }

    /// Gives a fault the path of the field that is at `place` among `outputs`.
    fn blame(&self, place: usize, fault: Fault) -> Fault {
        match place.checked_sub(self.parent_id.iter().len()) {
            Some(send) => fault
                .in_field("targetBusId")
                .in_item(send)
                .in_field("sends"),
            None => fault.in_field("parentId"),
        }
    }
}

impl ParameterBinding {
    pub fn check(&self) -> Checked {
        check::named("parameter", &self.parameter)?;
        check::inside("curve", self.curve.check())
    }
}

pub fn default_buses() -> Vec<BusDefinition> {
    let bus = |id: &str| BusDefinition {
        id: id.to_owned(),
        parent_id: (id != "master").then(|| "master".to_owned()),
        ..BusDefinition::default()
    };
    ["master", "effects", "music", "ambient"]
        .into_iter()
        .map(bus)
        .collect()
}

/// Checks a whole mixer. Browsers disagree on what a cycle does, so none may reach them.
pub fn check_buses(buses: &[BusDefinition]) -> Checked {
    let sized = (1..=MAX_BUSES).contains(&buses.len());
    check::require(sized, "buses", "must hold from 1 to 256 buses")?;
    check::each("buses", buses, BusDefinition::check)?;
    check::unique_ids("buses", buses, |bus| &bus.id)?;
    let effects = buses.iter().flat_map(|bus| &bus.effects);
    let reverbs = effects.filter(|effect| matches!(effect, Effect::Reverb(_)));
    let few = reverbs.count() <= MAX_REVERBS;
    check::require(few, "buses", "must not hold over 32 reverbs in all")?;
    let mut cleared = vec![false; buses.len()];
    (0..buses.len()).try_for_each(|bus| follow(buses, bus, &mut Vec::new(), &mut cleared))
}

fn follow<'a>(
    buses: &'a [BusDefinition],
    index: usize,
    route: &mut Vec<&'a str>,
    cleared: &mut [bool],
) -> Checked {
    let id = buses[index].id.as_str();
    if cleared[index] {
        return Ok(());
    }
    if let Some(first) = route.iter().position(|&passed| passed == id) {
        let cycle = route[first..].join(" -> ");
        let problem = format!("is on a cycle of parents and sends: {cycle} -> {id}");
        return Err(Fault::new(problem).in_item(index).in_field("buses"));
    }
    route.push(id);
    for (place, output) in buses[index].outputs().enumerate() {
        let unknown = || {
            let fault = Fault::new(format!("of bus \"{id}\" names unknown bus \"{output}\""));
            buses[index]
                .blame(place, fault)
                .in_item(index)
                .in_field("buses")
        };
        let next = buses
            .iter()
            .position(|bus| &bus.id == output)
            .ok_or_else(unknown)?;
        follow(buses, next, route, cleared)?;
    }
    route.pop();
    cleared[index] = true;
    Ok(())
}
