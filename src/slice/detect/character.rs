//! What the sound after a rise is like, so that it can be compared with others in its take.

use std::ops::Range;

use super::novelty::Novelty;
use crate::slice::level::{SILENCE_POWER, largest, power_db, share_of};
use crate::slice::survey::{BANDS, BLOCKS_PER_COLUMN, Bands, Column, Survey};

/// Even a soft step has reached its level by then.
const LOUDEST_WITHIN_SECONDS: f64 = 0.15;
/// About a syllable. Any longer would reach the next step of a run.
const HOLD_WITHIN_SECONDS: f64 = 0.3;
/// A sound holds until it is half as loud.
pub const HOLD_DB: f32 = 10.0;
/// Bands further under the loudest are mostly noise.
const TIMBRE_RANGE_DB: f32 = 40.0;

/// A drum has begun to fade by the time that a syllable has its vowel: it is lower by this much,
/// or more, in the second span of seconds from its rise than in the first.
const FADED_DB: f32 = 2.0;
const EARLY_SECONDS: Range<f64> = -0.01..0.025;
const LATE_SECONDS: Range<f64> = 0.05..0.2;

/// The quickest vowel holds this long. What is briefer is not tested for a pitch.
pub const VOWEL_SECONDS: f32 = 0.07;
/// A few periods of a low voice, over which its pitch hardly glides.
const PITCH_WINDOW_SECONDS: f64 = 0.04;
/// Some multiple of any voice's period lies in this.
const PITCH_PERIOD_SECONDS: Range<f64> = 0.003..0.014;
/// The vowel may come in any of this many parts of the hold, after a consonant.
const VOWEL_PLACES: usize = 3;
/// Noise correlates with itself up to the first by chance, and a vowel reaches the second.
const VOICED_CORRELATION: Range<f32> = 0.45..0.7;

/// Low, middle and high bands. A click can stand out in the last while a rumble fills the others.
const REGISTERS: [Range<usize>; 3] = [0..7, 7..12, 12..BANDS];

pub struct Character {
    pub level_db: f32,
    /// For how many seconds it stays near that level.
    pub hold: f32,
    /// The columns over which it spreads. Unlike the hold, one snapping twig does not decide it.
    pub spread: f32,
    /// It does not fade from its start.
    pub is_sustained: bool,
    /// From 0 for noise to 1 for a pitch that is held, like a vowel's.
    pub voice: f32,
}

impl Character {
    pub fn at(survey: &Survey, novelty: &Novelty, column: usize) -> Self {
        let ahead = |seconds| column..column + survey.grid.columns(seconds);
        let level_db = novelty.loudest_db(ahead(LOUDEST_WITHIN_SECONDS));
        let held = novelty.count_over(ahead(HOLD_WITHIN_SECONDS), level_db - HOLD_DB);
        let hold = survey.grid.column_seconds(held.max(1));

        let [early_db, late_db] = [EARLY_SECONDS, LATE_SECONDS]
            .map(|span| novelty.loudest_db(columns_from(survey, column, span)));
        let is_sustained = late_db > early_db - FADED_DB;

        let part = ahead(HOLD_WITHIN_SECONDS).len() / VOWEL_PLACES;
        let places = (0..VOWEL_PLACES).filter(|_| is_sustained && hold > VOWEL_SECONDS);
        let parts = places.map(|place| column + place * part..column + (place + 1) * part);
        let correlation =
            largest(parts.map(|part| periodicity(survey, novelty.loudest_column(part))));
        Self {
            level_db,
            hold,
            spread: novelty.spread(ahead(HOLD_WITHIN_SECONDS)),
            is_sustained,
            voice: share_of(correlation, VOICED_CORRELATION),
        }
    }
}

/// The top of each register, or else its floor, over `seconds` from `column`.
pub fn registers_db(
    survey: &Survey,
    novelty: &Novelty,
    column: usize,
    seconds: Range<f64>,
) -> [f32; REGISTERS.len()] {
    let columns = &survey.columns[columns_from(survey, column, seconds)];
    REGISTERS.map(|bands| {
        let sum = |all: &Bands| all[bands.clone()].iter().sum::<f32>();
        // Two columns at a time, since one alone flickers.
        let pairs = columns.chunks_exact(2);
        let top = largest(pairs.map(|pair| sum(&pair[0].bands) + sum(&pair[1].bands))) / 2.0;
        power_db(top.max(sum(&survey.noise.at(column).bands)) + sum(&novelty.floors))
    })
}

/// Those of the take's columns that lie over `seconds` from `column`.
fn columns_from(survey: &Survey, column: usize, seconds: Range<f64>) -> Range<usize> {
    let at = |seconds: f64| {
        let columns = (seconds / f64::from(survey.grid.column_seconds(1))).round() as isize;
        (column.saturating_add_signed(columns)).min(survey.columns.len())
    };
    at(seconds.start)..at(seconds.end)
}

/// A voice's power pulses at its pitch, so the fine envelope correlates with itself a period on.
fn periodicity(survey: &Survey, column: usize) -> f32 {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let (width, longest) = (
        blocks(PITCH_WINDOW_SECONDS),
        blocks(PITCH_PERIOD_SECONDS.end),
    );
    let start = (column * BLOCKS_PER_COLUMN).min(survey.envelope.power.len());
    let powers = survey.envelope.power[start..]
        .windows(2)
        .take(width + longest);
    // The change from block to block, which leaves out the slow swell and decay.
    let changes: Vec<f32> = powers.map(|pair| pair[1].sqrt() - pair[0].sqrt()).collect();
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let size = |window| product(window, window).sqrt() + SILENCE_POWER;
    let mut windows = changes.windows(width);
    let Some(first) = windows.next() else {
        return 0.0;
    };
    let later = windows.skip(blocks(PITCH_PERIOD_SECONDS.start));
    largest(later.map(|later| product(first, later) / size(later))) / size(first)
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
