//! Keeps the rounds of a burst on their beat, where earlier tails hide their attacks.

use std::ops::Range;

use super::Onset;
use super::attack::Attack;
use super::character::nearest;
use super::edge;
use crate::slice::level::median;
use crate::slice::survey::{BLOCKS_PER_COLUMN, Survey};

/// So many gaps around one show the gun's period, however short each burst.
const NEAREST_GAPS: usize = 11;
/// A round this far off the beat of its burst was placed on a later crack, or on an earlier tail.
const OFF_BEAT_SECONDS: f64 = 0.012;
/// A gun keeps time to within this.
const ON_BEAT_SECONDS: f64 = 0.004;
/// Gaps within this share of a burst's period come from the same gun.
const SAME_PERIOD: f32 = 0.2;
/// A round and two on each side: enough to outvote one that is wrong, and too few to drift.
const NEAREST_ROUNDS: usize = 5;
/// Two rounds may err in opposite ways, so they agree within this many times `ON_BEAT_SECONDS`.
const AGREEMENT: f32 = 1.5;

/// Places afresh each round that is off a beat which the rounds around it keep.
pub fn steady(survey: &Survey, onsets: &[Onset], attacks: &mut [Attack]) {
    let placed: Vec<f32> = attacks.iter().map(|each| each.block as f32).collect();
    let rounds: Vec<usize> = (1..onsets.len())
        .filter(|&at| onsets[at].is_round)
        .collect();
    let [off_beat, on_beat] = [OFF_BEAT_SECONDS, ON_BEAT_SECONDS].map(|at| survey.grid.blocks(at));
    let mut done = 0;
    for later in rounds.chunk_by(|a, b| a + 1 == *b) {
        let burst = later[0] - 1..later[0] + later.len();
        let rough = (placed[burst.end - 1] - placed[burst.start]) / later.len() as f32;
        for (place, &round) in (done..).zip(later) {
            let around = rounds[nearest(place, NEAREST_GAPS, rounds.len())].iter();
            let gaps = around.map(|&at| placed[at] - placed[at - 1]);
            let period = median(gaps.filter(|gap| (gap - rough).abs() < SAME_PERIOD * rough));
            let due = period.and_then(|period| due(&placed, &burst, round, period, on_beat));
            let Some(due) = due.filter(|due| due.abs_diff(attacks[round].block) > off_beat) else {
                continue;
            };
            let next = attacks.get(round + 1).map(|next| next.block);
            let room = due.saturating_sub(on_beat)..due + on_beat;
            if attacks[round - 1].block < room.start
                && room.end < next.unwrap_or(survey.envelope.power.len())
            {
                attacks[round] =
                    Attack::bare(edge::steepest(survey, due / BLOCKS_PER_COLUMN, &room));
            }
        }
        done += later.len();
    }
}

/// The block at which most of the rounds around `round` expect it, if they agree.
fn due(
    placed: &[f32],
    burst: &Range<usize>,
    round: usize,
    period: f32,
    within: usize,
) -> Option<usize> {
    let around = nearest(round - burst.start, NEAREST_ROUNDS, burst.len());
    let others = (around.map(|at| burst.start + at)).filter(|&other| other != round);
    let expected = others.map(|other| placed[other] + (round as f32 - other as f32) * period);
    let due = median(expected.clone())?;
    let agreeing =
        (expected.clone()).filter(|each| (each - due).abs() <= AGREEMENT * within as f32);
    (agreeing.count() > (expected.count() / 2).max(1)).then_some(due as usize)
}
