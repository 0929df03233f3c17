//! One trigger's choices. The order in which random numbers are drawn is part of our formats:
//! depth first, and at each clip its gain, its pitch (each only if randomised), then its pick.

use super::graph::Kind;
use super::{ClipGraph, History, SplitMix64};
use crate::units::Decibels;

/// A moment whose time depends on the lengths of files: `delay` after the end of `voice`, or
/// after the trigger when there is no voice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct After {
    pub voice: Option<usize>,
    pub delay: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Voice {
    /// Index into [`ClipGraph::samples`].
    pub sample: usize,
    pub gain: f64,
    pub pitch: f64,
    /// The live blend curves above it, for [`ClipGraph::blend_volume`].
    pub live_curves: Vec<usize>,
    /// It starts at the latest of these, which name only earlier voices.
    pub starts_after: Vec<After>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resolution {
    pub voices: Vec<Voice>,
    /// The event is over at the latest of these; `None` when it loops.
    pub ends_after: Option<Vec<After>>,
}

impl ClipGraph {
    /// Depends on nothing but its arguments, and advances `history`.
    pub fn resolve(
        &self,
        seed: i64,
        parameter: &dyn Fn(&str) -> f64,
        history: &mut History,
    ) -> Resolution {
        let mut resolver = Resolver {
            graph: self,
            random: SplitMix64::new(seed),
            parameter,
            history,
            live_curves: Vec::new(),
            voices: Vec::new(),
        };
        let trigger = vec![After {
            voice: None,
            delay: 0.0,
        }];
        let ends_after = resolver.visit(self.nodes.len() - 1, 0.0, 0.0, trigger);
        Resolution {
            voices: resolver.voices,
            ends_after,
        }
    }
}

struct Resolver<'a> {
    graph: &'a ClipGraph,
    random: SplitMix64,
    parameter: &'a dyn Fn(&str) -> f64,
    history: &'a mut History,
    live_curves: Vec<usize>,
    voices: Vec<Voice>,
}

impl Resolver<'_> {
    /// Returns when the clip ends, or `None` if it never does.
    fn visit(
        &mut self,
        node: usize,
        gain: f64,
        pitch: f64,
        mut at: Vec<After>,
    ) -> Option<Vec<After>> {
        let node = &self.graph.nodes[node];
        let gain = gain + node.variation.gain.0 + self.spread(node.variation.gain_random.0);
        let pitch = pitch + node.variation.pitch.0 + self.spread(node.variation.pitch_random.0);
        let children = &node.children;
        match &node.kind {
            &Kind::Sample(sample) => {
                let voice = Some(self.voices.len());
                self.voices.push(Voice {
                    sample,
                    gain,
                    pitch,
                    live_curves: self.live_curves.clone(),
                    starts_after: at,
                });
                (!self.graph.samples[sample].looping).then(|| vec![After { voice, delay: 0.0 }])
            }
            Kind::Silence(duration) => {
                at.iter_mut().for_each(|moment| moment.delay += duration);
                Some(at)
            }
            Kind::Sequence => {
                (children.iter()).try_fold(at, |at, &child| self.visit(child, gain, pitch, at))
            }
            Kind::Random {
                weights,
                avoid,
                history_key,
            } => {
                let pick = self.pick(weights, *avoid, history_key);
                self.visit(children[pick], gain, pitch, at)
            }
            Kind::Switch(name) => {
                // The cast saturates, so a negative value takes the first child.
                let nearest = ((self.parameter)(name) + 0.5) as usize;
                self.visit(children[nearest.min(children.len() - 1)], gain, pitch, at)
            }
            Kind::Blend { curves, live } => {
                let mut ends = Some(at.clone());
                for (index, &child) in children.iter().enumerate() {
                    let curve = curves.get(index).copied().flatten();
                    let outer_curves = self.live_curves.len();
                    let volume = if *live {
                        self.live_curves.extend(curve);
                        1.0
                    } else {
                        self.graph.blend_volume(curve.as_slice(), self.parameter)
                    };
                    if volume > 0.0 {
                        let end = self.visit(
                            child,
                            gain + Decibels::of_volume(volume).0,
                            pitch,
                            at.clone(),
                        );
                        ends = ends.zip(end).map(|(ends, end)| latest_of(ends, end));
                    }
                    self.live_curves.truncate(outer_curves);
                }
                ends
            }
        }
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

/// Keeps one moment for each voice, or a sequence of blends would double the list at every step.
fn latest_of(mut moments: Vec<After>, more: Vec<After>) -> Vec<After> {
    for moment in more {
        match moments.binary_search_by_key(&moment.voice, |known| known.voice) {
            Ok(index) => moments[index].delay = moments[index].delay.max(moment.delay),
            Err(index) => moments.insert(index, moment),
        }
    }
    moments
}
