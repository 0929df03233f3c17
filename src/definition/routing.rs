//! The rules between the buses of a mixer.

use super::check::{self, Checked};
use super::{BusDefinition, BusSend, Effect, MAX_BUSES, ParameterBinding};
use crate::data::{Fault, Joined, Limit};

pub(super) const BUS_COUNT: Limit =
    Limit::range(1.0, MAX_BUSES as f64, "must hold from 1 to 256 buses");

/// In a whole mixer. The longest takes 14 MB, so the other limits would allow 100 GB of them.
const MAX_REVERBS: usize = 32;

/// Checks a mixer whose buses have each been read.
pub fn check_buses(buses: &[BusDefinition]) -> Checked {
    check::inside("buses", BUS_COUNT.check_number(buses.len() as f64))?;
    check_routing(buses)
}

/// Browsers disagree on what a cycle does, so none may reach them.
pub(super) fn check_routing(buses: &[BusDefinition]) -> Checked {
    check::unique_ids("buses", buses, |bus| &bus.id)?;
    let effects = buses.iter().flat_map(|bus| &bus.effects);
    let reverbs = effects.filter(|effect| matches!(effect, Effect::Reverb(_)));
    let few = reverbs.count() <= MAX_REVERBS;
    check::require(few, "buses", "must not hold over 32 reverbs in all")?;
    let mut cleared = vec![false; buses.len()];
    (0..buses.len()).try_for_each(|bus| follow(buses, bus, &mut Vec::new(), &mut cleared))
}

/// Checks that the buses, sends and effects that bindings name are there. A bound send that a bus
/// does not have is added to it, so it must close no cycle.
pub fn check_bindings(mut buses: Vec<BusDefinition>, bindings: &[ParameterBinding]) -> Checked {
    check::each("bindings", bindings, |binding| {
        let find = |field: &str, id: &str| {
            let unknown = || Fault::new(format!("names unknown bus \"{id}\"")).in_field(field);
            buses
                .iter()
                .position(|bus| bus.id == id)
                .ok_or_else(unknown)
        };
        let bus = find("busId", &binding.bus_id)?;
        if let Some(id) = &binding.effect_id {
            let effect = (buses[bus].effects.iter()).find(|effect| effect.id() == Some(id));
            check::require(effect.is_some(), "effectId", "names no effect of that bus")?;
            check::require(
                effect.is_some_and(|effect| effect.with(binding.target(), 0.0).is_some()),
                "target",
                "must be a numeric field of that effect, and of a reverb only \"mix\"",
            )?;
        }
        let Some(id) = &binding.target_bus_id else {
            return Ok(());
        };
        find("targetBusId", id)?;
        buses[bus].sends.push(BusSend {
            target_bus_id: id.clone(),
            ..BusSend::default()
        });
        let cycle = follow(&buses, bus, &mut Vec::new(), &mut vec![false; buses.len()]);
        check::require(
            cycle.is_ok(),
            "targetBusId",
            "would close a cycle of parents and sends",
        )
    })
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
        let cycle = Joined(&route[first..], " -> ");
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

impl BusDefinition {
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
