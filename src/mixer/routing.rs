//! The shape of the bus tree, and changing it while sounds play.

use std::rc::Rc;

use super::bindings::Target;
use super::bus::{Bus, Link};
use super::envelope::{Envelope, trace};
use crate::definition::{BusDefinition, CompressorEffect, Effect, LimiterEffect};
use crate::units::{AudioTime, Seconds};

pub(super) fn index_of(buses: &[Bus], id: &str) -> Option<usize> {
    (buses.iter()).position(|bus| !bus.retired && bus.definition.id == id)
}

/// The bus, its parent, and so on up.
pub(super) fn lineage(buses: &[Bus], bus: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bus), |&bus| buses[bus].parent)
}

/// Puts checked definitions in place of the old. Buses that stay keep their index and settings.
/// Returns the indices of those that are new.
pub(super) fn install(buses: &mut Vec<Bus>, definitions: Vec<BusDefinition>) -> Vec<usize> {
    let stays = |bus: &Bus| definitions.iter().any(|new| new.id == bus.definition.id);
    let (mut free, mut heirs) = (Vec::new(), Vec::new());
    for (index, bus) in buses.iter().enumerate() {
        let unused = bus.voices == 0 && Rc::strong_count(&bus.users) == 1;
        if bus.retired && unused && !stays(bus) {
            free.push(index);
        }
        // A bus that leaves hands its sounds to its nearest ancestor that stays.
        heirs.push(lineage(buses, index).find(|&above| stays(&buses[above])));
    }
    buses.iter_mut().for_each(|bus| bus.retired = true);

    let mut fresh = Vec::new();
    for definition in definitions {
        let same = (buses.iter()).position(|bus| bus.definition.id == definition.id);
        let index = same.unwrap_or_else(|| {
            let index = free.pop().unwrap_or(buses.len());
            match buses.get_mut(index) {
                Some(bus) => *bus = Bus::new(),
                None => buses.push(Bus::new()),
            }
            fresh.push(index);
            index
        });
        let bus = &mut buses[index];
        bus.has_had_effects |= !definition.effects.is_empty();
        (bus.definition, bus.retired, bus.bindings.have_changed) = (definition, false, true);
    }

    let root = (buses.iter()).position(|bus| !bus.retired && bus.definition.parent_id.is_none());
    for index in 0..buses.len() {
        let Bus {
            definition,
            retired,
            ..
        } = &buses[index];
        let mut outputs = vec![(heirs.get(index).copied().flatten().or(root), 1.0)];
        if !retired {
            outputs[0].0 = (definition.parent_id.as_ref()).and_then(|id| index_of(buses, id));
            for send in &definition.sends {
                let target = index_of(buses, &send.target_bus_id);
                outputs.push((target, send.level_db.volume()));
            }
        }
        let bus = &mut buses[index];
        (bus.parent, bus.outputs) = (outputs[0].0, outputs);
        // Nothing could resume it.
        bus.settings.paused &= !bus.retired;
    }
    fresh
}

/// Gives each bus the sends that only its bindings name. It drops the bindings that have lost
/// their bus or their effect, or that would now close a cycle.
pub(super) fn add_bound_sends(buses: &mut [Bus]) {
    for bus in buses.iter_mut().filter(|bus| !bus.retired) {
        bus.outputs.truncate(1 + bus.definition.sends.len());
    }
    for index in 0..buses.len() {
        let mut bindings = std::mem::take(&mut buses[index].bindings);
        let bus = &buses[index];
        bindings.remove(&|binding| match &binding.target {
            _ if bus.retired => true,
            &Target::Send(target) => {
                let mut reached = vec![false; buses.len()];
                mark_downstream(buses, target, &mut reached, false);
                buses[target].retired || reached[index]
            }
            Target::Effect { id, .. } => {
                (bus.definition.effects.iter()).all(|effect| effect.id() != Some(id))
            }
            _ => false,
        });
        let outputs = &mut buses[index].outputs;
        for binding in &bindings.all {
            if let Target::Send(target) = binding.target
                && outputs[1..].iter().all(|each| each.0 != Some(target))
            {
                outputs.push((Some(target), 1.0));
            }
        }
        buses[index].bindings = bindings;
    }
}

/// What the player's settings leave of a sound that would enter `bus`, where it is sent round them
/// to `target`. They always cover an event's send, and a bus's only where they are asked to.
pub(super) fn player_volume(
    buses: &[Bus],
    bus: Option<usize>,
    target: usize,
    is_of_event: bool,
) -> f64 {
    let mut volume = 1.0;
    for above in bus.into_iter().flat_map(|bus| lineage(buses, bus)) {
        if lineage(buses, target).any(|each| each == above) {
            break;
        }
        if is_of_event || buses[above].definition.covers_sends == Some(true) {
            volume *= buses[above].settings.player_volume();
        }
    }
    volume
}

/// The level of one of a bus's `outputs`.
fn output_level(buses: &[Bus], bus: &Bus, output: usize, time: AudioTime) -> f64 {
    match bus.outputs[output] {
        (Some(target), level) if output > 0 => {
            let bound = bus.bindings.volume_at(Some(target), time);
            level * bound * player_volume(buses, bus.parent, target, false)
        }
        (_, level) => level,
    }
}

/// Works out what each bus takes from its ancestors.
pub(super) fn inherit(buses: &mut [Bus], all_paused: bool) {
    for index in 0..buses.len() {
        let (mut rate, mut held, mut delay) = (1.0, all_paused, Seconds::ZERO);
        for above in lineage(buses, index) {
            let above = &buses[above];
            rate *= above.settings.rate;
            held |= above.settings.paused;
            for effect in &above.definition.effects {
                match effect {
                    Effect::Compressor(_) => delay = delay + CompressorEffect::DELAY,
                    Effect::Limiter(_) => delay = delay + LimiterEffect::DELAY,
                    _ => {}
                }
            }
        }
        let bus = &mut buses[index];
        (bus.total_rate, bus.held, bus.delay) = (rate, held, delay);
    }
}

/// The bus's `reach`, which is worked out if it is NaN.
pub(super) fn reach(buses: &mut [Bus], index: usize) -> f64 {
    if buses[index].reach.is_nan() {
        let mut onward = 0.0_f64;
        for output in 0..buses[index].outputs.len() {
            let target = buses[index].outputs[output].0;
            let level = output_level(buses, &buses[index], output, AudioTime::NEVER);
            onward = onward.max(level * target.map_or(1.0, |target| reach(buses, target)));
        }
        let bus = &mut buses[index];
        bus.reach = (onward * bus.level * bus.snapshot_db.volume()).min(1e6);
    }
    buses[index].reach
}

/// Marks a bus, and every bus that it leads to: by its links, or else by what they are to become.
pub(super) fn mark_downstream(buses: &[Bus], index: usize, marked: &mut [bool], by_links: bool) {
    if std::mem::replace(&mut marked[index], true) {
        return;
    }
    let Bus { links, outputs, .. } = &buses[index];
    for place in 0..if by_links { links.len() } else { outputs.len() } {
        let target = if by_links {
            links[place].target
        } else {
            outputs[place].0
        };
        if let Some(target) = target {
            mark_downstream(buses, target, marked, by_links);
        }
    }
}

/// Plans the level of each link that can have changed: of all of them, if `are_rerouted`.
pub(super) fn plan_links(buses: &mut [Bus], are_rerouted: bool, now: AudioTime, soon: AudioTime) {
    for index in 0..buses.len() {
        for place in 0..buses[index].links.len() {
            let bus = &buses[index];
            if bus.outputs.len() == 1 && !are_rerouted {
                break;
            }
            let (start, ease) = bus.pace_of_change(now, soon);
            let line = trace(&bus.bindings.corners_after(start), &|time| {
                let outputs = 0..bus.outputs.len();
                let own = outputs.filter(|&each| bus.outputs[each].0 == bus.links[place].target);
                own.fold(0.0, |sum, each| sum + output_level(buses, bus, each, time))
            });
            buses[index].links[place].level.follow(&line, ease);
        }
    }
}

/// Cross-fades each bus's links to where it is now sent.
pub(super) fn relink(buses: &mut [Bus], last_id: &mut u32, now: AudioTime, soon: AudioTime) {
    for bus in buses.iter_mut() {
        for &(target, _) in &bus.outputs {
            if bus.links.iter().all(|link| link.target != target) {
                *last_id += 1;
                let (id, level) = (*last_id, Envelope::new(0.0));
                bus.links.push(Link { id, target, level });
            }
        }
    }
    // Browsers mute a cycle, so where old links would close one with the new, all change at once.
    let has_cycle = (0..buses.len()).any(|index| {
        let mut reached = vec![false; buses.len()];
        for target in buses[index].links.iter().filter_map(|link| link.target) {
            mark_downstream(buses, target, &mut reached, true);
        }
        reached[index]
    });
    for bus in buses.iter_mut() {
        bus.sounding &= !has_cycle;
    }
    plan_links(buses, true, now, soon);
    for Bus { links, outputs, .. } in buses {
        let is_wanted = |link: &Link| outputs.iter().any(|each| each.0 == link.target);
        links.retain(|link| is_wanted(link) || link.level.last().time > now);
    }
}
