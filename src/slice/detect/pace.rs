//! What a take's own pace adds, where the sound alone is hidden by earlier tails.

use std::ops::Range;

use super::Onset;
use super::attack::{Attack, steepest_edge};
use super::character::nearest;
use super::novelty::Novelty;
use crate::slice::level::median;
use crate::slice::survey::{BLOCKS_PER_COLUMN, Grid, Survey};

/// So many gaps around one show what is usual there.
const NEAREST_GAPS: usize = 11;
/// A gap of this many usual ones is a hole. A longer one is a pause.
const HOLE_GAPS: Range<f32> = 1.35..3.0;
/// A hit in it leaves this many on either side.
const SIDE_GAPS: f32 = 0.6;
/// Only a clear transient can fill it.
const LEAST_RISE_DB: f32 = 6.0;
const HOLE_EVIDENCE: f32 = 4.0;

/// A round this far off the beat of its burst was placed on a later crack, or on an earlier tail.
const OFF_BEAT_SECONDS: f64 = 0.012;
const ON_BEAT_SECONDS: f64 = 0.004;
/// Gaps within this share of a burst's period come from the same gun.
const SAME_PERIOD: f32 = 0.2;
const NEAREST_ROUNDS: usize = 5;

/// Where the pace skips a beat, the best rise on that beat gains evidence. `onsets` are in order.
pub fn fill_holes(grid: Grid, novelty: &Novelty, onsets: &mut [Onset]) {
    let is_hit = |&index: &usize| onsets[index].evidence >= 0.0;
    let hits: Vec<usize> = (0..onsets.len()).filter(is_hit).collect();
    let times: Vec<f32> = (onsets.iter().map(|each| grid.column_seconds(each.column))).collect();
    let gaps: Vec<f32> = (hits.windows(2).map(|pair| times[pair[1]] - times[pair[0]])).collect();
    for (place, pair) in hits.windows(2).enumerate() {
        let around = &gaps[nearest(place, NEAREST_GAPS, gaps.len())];
        let usual = median(around.iter().copied()).unwrap_or(0.0);
        if !HOLE_GAPS.contains(&(gaps[place] / usual)) || onsets[pair[0]].word_end.is_some() {
            continue;
        }
        let beats = times[pair[0]] + SIDE_GAPS * usual..times[pair[1]] - SIDE_GAPS * usual;
        let fits = |&index: &usize| {
            beats.contains(&times[index]) && novelty.short[onsets[index].column] >= LEAST_RISE_DB
        };
        let best = (pair[0] + 1..pair[1])
            .filter(fits)
            .max_by(|&a, &b| onsets[a].evidence.total_cmp(&onsets[b].evidence));
        if let Some(best) = best {
            onsets[best].evidence += HOLE_EVIDENCE;
        }
    }
}

/// Places afresh each round that is off a beat which the rounds around it keep.
pub fn steady_rounds(survey: &Survey, onsets: &[Onset], attacks: &mut [Attack]) {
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
                    Attack::bare(steepest_edge(survey, due / BLOCKS_PER_COLUMN, &room));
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
    let agreeing = (expected.clone()).filter(|each| (each - due).abs() <= 1.5 * within as f32);
    (agreeing.count() > (expected.count() / 2).max(1)).then_some(due as usize)
}
