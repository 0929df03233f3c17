//! One trigger's choices. The order in which random numbers are drawn is part of our formats:
//! depth first, and at each clip its gain, its pitch (each only if randomised), then its pick.
//! A repeat draws one seed. Each lap has a generator of its own from that and its number, and
//! draws its interval, its bearing and its distance before its child.

use super::graph::{ClipGraph, Kind};
use super::history::History;
use super::parameters::Setting;
use super::random::SplitMix64;
use crate::definition::SHORTEST_LAP;
use crate::units::{AudioTime, Decibels, Seconds};

/// A moment whose time depends on the lengths of files: `delay` after the end of `pick`, or
/// after the trigger when there is no pick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct After {
    pub pick: Option<usize>,
    pub delay: f64,
}

/// A sample or a repeat that a trigger has come to.
#[derive(Debug, Clone, PartialEq)]
pub struct Pick {
    /// Index into [`ClipGraph::nodes`].
    pub node: usize,
    pub gain: f64,
    pub pitch: f64,
    /// It starts at the latest of these, which name only earlier picks.
    pub starts_after: Vec<After>,
    pub laps: Option<Box<Laps>>,
}

/// All that a repeat's laps depend on, besides parameters.
#[derive(Debug, Clone, PartialEq)]
pub struct Laps {
    pub seed: u64,
    /// A copy, since how many laps are ever resolved depends on timing.
    pub history: History,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resolution {
    pub picks: Vec<Pick>,
    /// The event is over at the latest of these; `None` when it never ends.
    pub ends_after: Option<Vec<After>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lap {
    pub resolution: Resolution,
    /// From its start to the next lap's, unless that waits for its end.
    pub interval: Option<Seconds>,
    /// Its x and z, from the instance.
    pub place: Option<(f64, f64)>,
}

/// The values of [`ClipGraph::parameters`], and when they are read.
pub type Reading<'a> = (&'a [Setting], AudioTime);

impl ClipGraph {
    /// Depends on nothing but its arguments, and advances `history`. A repeat advances it by its
    /// first lap.
    pub fn resolve(
        &self,
        root: usize,
        seed: i64,
        reading: Reading,
        history: &mut History,
    ) -> Resolution {
        self.resolve_from((root, 0.0, 0.0), SplitMix64::new(seed), reading, history)
    }

    /// `repeat` is a pick that has laps.
    pub fn resolve_lap(
        &self,
        repeat: &Pick,
        number: u32,
        reading: Reading,
        history: &mut History,
    ) -> Option<Lap> {
        let (node, seed) = (&self.nodes[repeat.node], repeat.laps.as_ref()?.seed);
        let plan = node.repeat()?;
        let seed = SplitMix64::new(seed.wrapping_add(number.into()) as i64).next_u64();
        let mut random = SplitMix64::new(seed as i64);
        let extra = plan.interval_random * random.bipolar();
        let ((x, z), reach) = (random.direction(), random.unit());
        let distance = plan
            .scatter
            .map(|each| each.min + (each.max - each.min) * reach);
        let child = (node.children[0], repeat.gain, repeat.pitch);
        Some(Lap {
            resolution: self.resolve_from(child, random, reading, history),
            interval: plan.interval.map(|each| (each + extra).max(SHORTEST_LAP)),
            place: distance.map(|distance| (x * distance, z * distance)),
        })
    }

    fn resolve_from(
        &self,
        (node, gain, pitch): (usize, f64, f64),
        random: SplitMix64,
        reading: Reading,
        history: &mut History,
    ) -> Resolution {
        let mut resolver = Resolver {
            graph: self,
            random,
            reading,
            history,
            picks: Vec::new(),
        };
        let trigger = vec![After {
            pick: None,
            delay: 0.0,
        }];
        let ends_after = resolver.visit(node, gain, pitch, trigger);
        Resolution {
            picks: resolver.picks,
            ends_after,
        }
    }
}

struct Resolver<'a> {
    graph: &'a ClipGraph,
    random: SplitMix64,
    reading: Reading<'a>,
    history: &'a mut History,
    picks: Vec<Pick>,
}

impl Resolver<'_> {
    /// Returns when the clip ends, or `None` if it never does.
    fn visit(
        &mut self,
        index: usize,
        gain: f64,
        pitch: f64,
        mut at: Vec<After>,
    ) -> Option<Vec<After>> {
        let node = &self.graph.nodes[index];
        let gain = gain + node.variation.gain.0 + self.spread(node.variation.gain_random.0);
        let pitch = pitch + node.variation.pitch.0 + self.spread(node.variation.pitch_random.0);
        let (children, (inputs, time)) = (&node.children, self.reading);
        let mut laps = None;
        let ends = match &node.kind {
            &Kind::Sample(sample) => !self.graph.samples[sample].looping,
            Kind::Repeat(plan) => {
                let (seed, history) = (self.random.next_u64(), self.history.clone());
                laps = Some(Box::new(Laps { seed, history }));
                plan.count.is_some()
            }
            Kind::Silence(duration) => {
                at.iter_mut().for_each(|moment| moment.delay += duration);
                return Some(at);
            }
            Kind::Sequence => {
                return (children.iter())
                    .try_fold(at, |at, &child| self.visit(child, gain, pitch, at));
            }
            Kind::Random {
                weights,
                avoid,
                history_key,
            } => {
                let pick = self.pick(weights, *avoid, history_key);
                return self.visit(children[pick], gain, pitch, at);
            }
            Kind::Switch { input, names } => {
                let Setting { number, name } = &inputs[*input];
                let named = names
                    .iter()
                    .position(|each| Some(&**each) == name.as_deref());
                // The cast saturates, so a negative value takes the first child.
                let nearest = named.unwrap_or((number.value_at(time) + 0.5) as usize);
                return self.visit(children[nearest.min(children.len() - 1)], gain, pitch, at);
            }
            Kind::Blend { input, curves } => {
                let mut ends = Some(at.clone());
                for (index, &child) in children.iter().enumerate() {
                    let volume = match curves.get(index) {
                        Some(Some(curve)) => curve.volume_at(inputs[*input].number.value_at(time)),
                        _ => 1.0,
                    };
                    if volume > 0.0 {
                        let gain = gain + Decibels::of_volume(volume).0;
                        let end = self.visit(child, gain, pitch, at.clone());
                        ends = ends.zip(end).map(|(ends, end)| latest_of(ends, end));
                    }
                }
                return ends;
            }
        };
        let pick = Pick {
            node: index,
            gain,
            pitch,
            starts_after: at,
            laps,
        };
        (self.graph).resolve_lap(&pick, 0, self.reading, self.history);
        self.picks.push(pick);
        let pick = Some(self.picks.len() - 1);
        ends.then(|| vec![After { pick, delay: 0.0 }])
    }

    fn spread(&mut self, reach: f64) -> f64 {
        if reach > 0.0 {
            reach * self.random.bipolar()
        } else {
            0.0
        }
    }

    fn pick(&mut self, weights: &[f64], avoid: usize, history_key: &str) -> usize {
        let draw = self.random.unit();
        if avoid == 0 {
            return pick_weighted(weights, &[], draw);
        }
        let recent = self.history.picks_mut(history_key);
        recent.drain(..recent.len().saturating_sub(avoid));
        let pick = pick_weighted(weights, recent, draw);
        if recent.len() == avoid {
            recent.remove(0);
        }
        recent.push(pick as u32);
        pick
    }
}

fn pick_weighted(weights: &[f64], avoided: &[u32], draw: f64) -> usize {
    let allowed = || {
        (weights.iter().copied().enumerate())
            .filter(|&(index, weight)| weight > 0.0 && !avoided.contains(&(index as u32)))
    };
    let mut rest = draw * allowed().map(|(_, weight)| weight).sum::<f64>();
    let mut pick = 0;
    for (index, weight) in allowed() {
        pick = index;
        rest -= weight;
        if rest < 0.0 {
            break;
        }
    }
    pick
}

/// Keeps one moment for each pick, or a sequence of blends would double the list at every step.
pub(super) fn latest_of(mut moments: Vec<After>, more: Vec<After>) -> Vec<After> {
    for moment in more {
        match moments.binary_search_by_key(&moment.pick, |known| known.pick) {
            Ok(index) => moments[index].delay = moments[index].delay.max(moment.delay),
            Err(index) => moments.insert(index, moment),
        }
    }
    moments
}
