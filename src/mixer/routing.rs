//! The shape of the bus tree, and changing it while sounds play.

use std::rc::Rc;

use super::bus::{Bus, Link};
use super::envelope::Envelope;
use crate::definition::{BusDefinition, CompressorEffect, Effect};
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
        (bus.definition, bus.retired) = (definition, false);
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

/// Works out what each bus takes from its ancestors.
pub(super) fn inherit(buses: &mut [Bus], all_paused: bool) {
    for index in 0..buses.len() {
        let (mut rate, mut held, mut delay) = (1.0, all_paused, Seconds::ZERO);
        for above in lineage(buses, index) {
            let above = &buses[above];
            rate *= above.settings.rate;
            held |= above.settings.paused;
            for effect in &above.definition.effects {
                if let Effect::Compressor(_) = effect {
                    delay = delay + CompressorEffect::DELAY;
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
            let (target, level) = buses[index].outputs[output];
            onward = onward.max(level * target.map_or(1.0, |target| reach(buses, target)));
        }
        let bus = &mut buses[index];
        bus.reach = (onward * bus.level * bus.snapshot_db.volume()).min(1e6);
    }
    buses[index].reach
}

/// Marks a bus, and every bus that its links lead to.
pub(super) fn mark_downstream(buses: &[Bus], index: usize, marked: &mut [bool]) {
    if !std::mem::replace(&mut marked[index], true) {
        for target in buses[index].links.iter().filter_map(|link| link.target) {
            mark_downstream(buses, target, marked);
        }
    }
}

/// Cross-fades each bus's links to where its definition now sends it.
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
            mark_downstream(buses, target, &mut reached);
        }
        reached[index]
    });
    for bus in buses {
        bus.sounding &= !has_cycle;
        let (start, duration) = bus.pace_of_change(now, soon);
        for link in &mut bus.links {
            let outputs = bus.outputs.iter().filter(|each| each.0 == link.target);
            let level = outputs.map(|&(_, level)| level).sum();
            if level != link.level.last().value || has_cycle {
                link.level.ramp(start, duration, level);
            }
        }
        (bus.links).retain(|link| link.level.last().value != 0.0 || link.level.last().time > now);
    }
}
