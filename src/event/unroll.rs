//! A resolution with its repeats written out, for a game that asks what a trigger would play.

use super::graph::ClipGraph;
use super::parameters::Setting;
use super::resolve::{After, Pick, Resolution, latest_of};
use crate::definition::MAX_CLIPS;
use crate::units::AudioTime;

impl ClipGraph {
    /// Gives only samples. An endless repeat gives `laps` laps, and all together stop at `MAX_CLIPS`.
    pub fn unroll(&self, resolution: &Resolution, inputs: &[Setting], laps: u32) -> Vec<Pick> {
        let mut unroller = Unroller {
            graph: self,
            inputs,
            endless_laps: laps,
            laps_left: MAX_CLIPS,
            picks: Vec::new(),
        };
        let (pick, delay) = (None, 0.0);
        unroller.add(resolution, &[After { pick, delay }]);
        unroller.picks
    }
}

struct Unroller<'a> {
    graph: &'a ClipGraph,
    inputs: &'a [Setting],
    endless_laps: u32,
    laps_left: usize,
    picks: Vec<Pick>,
}

impl Unroller<'_> {
    /// Returns when it ends.
    fn add(&mut self, resolution: &Resolution, begin: &[After]) -> Option<Vec<After>> {
        let mut ends: Vec<Vec<After>> = Vec::new();
        let translate = |moments: &[After], ends: &[Vec<After>]| {
            moments.iter().fold(Vec::new(), |all, moment| {
                let base = moment.pick.map_or(begin, |pick| &ends[pick]);
                latest_of(all, delayed(base, moment.delay))
            })
        };
        for pick in &resolution.picks {
            let starts_after = translate(&pick.starts_after, &ends);
            ends.push(match pick.laps {
                Some(_) => self.add_laps(pick, starts_after)?,
                None => {
                    self.picks.push(Pick {
                        starts_after,
                        ..pick.clone()
                    });
                    let (pick, delay) = (Some(self.picks.len() - 1), 0.0);
                    vec![After { pick, delay }]
                }
            });
        }
        Some(translate(resolution.ends_after.as_ref()?, &ends))
    }

    fn add_laps(&mut self, repeat: &Pick, mut begin: Vec<After>) -> Option<Vec<After>> {
        let (mut history, mut end) = (repeat.laps.as_ref()?.history.clone(), Vec::new());
        let count = self.graph.nodes[repeat.node].repeat()?.count;
        for number in 0..count.unwrap_or(self.endless_laps) {
            self.laps_left =
                (self.laps_left.checked_sub(1)).filter(|_| self.picks.len() < MAX_CLIPS)?;
            let reading = (self.inputs, AudioTime::ZERO);
            let lap = self
                .graph
                .resolve_lap(repeat, number, reading, &mut history)?;
            let lap_end = self.add(&lap.resolution, &begin);
            match lap.interval {
                Some(interval) => {
                    begin = delayed(&begin, interval.0);
                    end = latest_of(end, lap_end.unwrap_or_default());
                }
                None => (begin, end) = (lap_end.clone()?, lap_end?),
            }
        }
        Some(end)
    }
}

fn delayed(moments: &[After], delay: f64) -> Vec<After> {
    let mut moments = moments.to_vec();
    moments.iter_mut().for_each(|moment| moment.delay += delay);
    moments
}
