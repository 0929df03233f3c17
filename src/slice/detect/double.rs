//! A double hit has two rises, like a heel and then a toe. A late peak alone is a soft step.

use std::ops::Range;

use super::novelty::{Novelty, peaks};
use crate::slice::survey::Grid;

/// A second strike is a clear transient: twice the power, on average over the bands.
const LEAST_RISE_DB: f32 = 3.0;
/// Both strikes come within this of the clip's top.
const STRIKE_DB: f32 = 9.0;
/// A strike reaches its level in this time, or in the longer one from an attack, which starts lower.
const STRIKE_SECONDS: f64 = 0.02;
const FIRST_STRIKE_SECONDS: f64 = 0.03;
/// From the least that is heard as two sounds to the toe of a slow walk.
const TOE_SECONDS: (f64, f64) = (0.025, 0.16);
/// How far the sound dips before a toe, and before a strike that comes later than any toe.
const TOE_DIP_DB: f32 = 6.0;
const LATE_DIP_DB: f32 = 20.0;
/// The dip comes just before the strike.
const DIP_SECONDS: f64 = 0.04;
/// Over this span after a strike the sound has died away by this much, where gravel crackles on.
const DECAY_SECONDS: (f64, f64) = (0.06, 0.15);
const DECAY_DB: f32 = 7.0;

/// `columns` run from the attack to the end of the clip.
pub fn is_double_hit(grid: Grid, novelty: &Novelty, columns: Range<usize>) -> bool {
    let span = |seconds| grid.columns(seconds);
    let Range { start, end } = columns;
    let loudest_db = |from: usize, to: usize| novelty.loudest_db(from..to.min(end));
    let least_db = loudest_db(start, end) - STRIKE_DB;
    let first_db = loudest_db(start, start + span(FIRST_STRIKE_SECONDS));

    let is_second_strike = |offset: usize| {
        let at = start + offset;
        let strike_db = loudest_db(at, at + span(STRIKE_SECONDS));
        let dip_db = strike_db - novelty.quietest_db(at - offset.min(span(DIP_SECONDS))..at);
        let is_toe = offset <= span(TOE_SECONDS.1);
        offset >= span(TOE_SECONDS.0)
            && at + span(FIRST_STRIKE_SECONDS) < end
            && strike_db > least_db
            && dip_db > if is_toe { TOE_DIP_DB } else { LATE_DIP_DB }
            && loudest_db(at + span(DECAY_SECONDS.0), at + span(DECAY_SECONDS.1))
                < first_db.max(strike_db) - DECAY_DB
    };
    let rises = peaks(
        &novelty.short[start..end],
        span(STRIKE_SECONDS),
        LEAST_RISE_DB,
    );
    first_db > least_db && rises.into_iter().any(is_second_strike)
}
