//! What the sound after a rise is like, so that it can be compared with others in its take.

use std::ops::Range;

use super::novelty::Novelty;
use crate::slice::level::{largest, power_db};
use crate::slice::survey::{BANDS, Bands, Column, Survey};

const LOUDEST_WITHIN_SECONDS: f64 = 0.15;
const HOLD_WITHIN_SECONDS: f64 = 0.3;
const HOLD_DB: f32 = 10.0;
/// Bands further under the loudest are mostly noise.
const TIMBRE_RANGE_DB: f32 = 40.0;

pub struct Character {
    pub level_db: f32,
    /// For how many seconds it stays near that level.
    pub hold: f32,
}

impl Character {
    pub fn at(survey: &Survey, novelty: &Novelty, column: usize) -> Self {
        let ahead = |seconds| column..column + survey.grid.columns(seconds);
        let level_db = novelty.loudest_db(ahead(LOUDEST_WITHIN_SECONDS));
        let held = novelty.count_over(ahead(HOLD_WITHIN_SECONDS), level_db - HOLD_DB);
        Self {
            level_db,
            hold: survey.grid.column_seconds(held.max(1)),
        }
    }
}

/// The shape of a spectrum in decibels, whatever its level.
pub struct Timbre(Bands);

impl Timbre {
    pub fn at(survey: &Survey, column: usize, seconds: f64) -> Self {
        let end = (column + survey.grid.columns(seconds)).min(survey.columns.len());
        let levels = (Column::mean(&survey.columns[column..end]).bands).map(power_db);
        let least = largest(levels) - TIMBRE_RANGE_DB;
        let levels = levels.map(|level| level.max(least));
        let mean = levels.iter().sum::<f32>() / BANDS as f32;
        Self(levels.map(|level| level - mean))
    }

    /// The root mean square of the bands' differences.
    pub fn distance_db(&self, other: &Self) -> f32 {
        let squares = self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b));
        (squares.sum::<f32>() / BANDS as f32).sqrt()
    }
}

/// The `count` places nearest to `place` in a list of `length`, or all of them.
pub fn nearest(place: usize, count: usize, length: usize) -> Range<usize> {
    let first = (place.saturating_sub(count / 2)).min(length.saturating_sub(count));
    first..length.min(first + count)
}
