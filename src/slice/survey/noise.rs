//! The noise floor, as the spectrum of the quietest moments. It may drift over a long take.

use std::ops::Range;

use super::{BANDS, Column, Grid};
use crate::slice::level::{SILENCE_POWER, median, power_db};

/// Two cycles of mains hum, and short enough to fit between the steps of a run.
const MOMENT_SECONDS: f64 = 0.04;
/// Moments are shorter in a take that is one brief sound, or the sound would be its own floor.
const FEWEST_MOMENTS: usize = 12;
/// Long enough to hold some pauses, and short enough to follow a passing car.
const SECTION_SECONDS: f64 = 15.0;
/// The percentiles of moments that count. The very quietest are fades and dropouts.
const QUIET: (usize, usize) = (2, 8);
/// Real noise is about as loud this many moments earlier. The end of a tail was louder then.
const STEADY_MOMENTS: usize = 4;
const STEADY_WITHIN_DB: f32 = 2.0;
/// The floor is real noise if one in this many of the quiet moments is steady.
const STEADY_ONE_IN: usize = 3;

pub struct Noise {
    /// The take's spectrum, smoothed over moments of 40 ms.
    pub moments: Vec<Column>,
    moment_columns: usize,
    sections: Vec<Section>,
    section_columns: usize,
}

struct Section {
    quiet: Column,
    is_steady: bool,
}

impl Noise {
    pub(super) fn measure(grid: Grid, columns: &[Column]) -> Self {
        let moment = (columns.len() / FEWEST_MOMENTS).clamp(1, grid.columns(MOMENT_SECONDS));
        let moments: Vec<Column> = columns.chunks_exact(moment).map(Column::mean).collect();
        let sections = (columns.len() / grid.columns(SECTION_SECONDS)).max(1);
        let section = moments.len().div_ceil(sections);
        Self {
            sections: moments.chunks(section).map(Section::measure).collect(),
            section_columns: section * moment,
            moment_columns: moment,
            moments,
        }
    }

    pub fn at(&self, column: usize) -> &Column {
        &self.section(column).quiet
    }

    /// `None` where the sound never stops, so that its quietest moments are only the ends of tails.
    pub fn steady_at(&self, column: usize) -> Option<&Column> {
        let section = self.section(column);
        section.is_steady.then_some(&section.quiet)
    }

    pub fn moments_within(&self, columns: Range<usize>) -> &[Column] {
        let size = self.moment_columns;
        let moments = columns.start.div_ceil(size)..columns.end / size;
        self.moments.get(moments).unwrap_or_default()
    }

    pub fn floor_db(&self) -> f32 {
        power_db(median(self.sections.iter().map(|each| each.quiet.power)).unwrap_or(0.0))
    }

    fn section(&self, column: usize) -> &Section {
        &self.sections[(column / self.section_columns).min(self.sections.len() - 1)]
    }
}

impl Section {
    fn measure(moments: &[Column]) -> Self {
        let levels: Vec<f32> = moments.iter().map(Column::mean_band_db).collect();
        let mut ranked: Vec<usize> = (0..moments.len()).collect();
        ranked.sort_unstable_by(|&a, &b| levels[a].total_cmp(&levels[b]));
        let quiet = &ranked[ranked.len() * QUIET.0 / 100..=ranked.len() * QUIET.1 / 100];
        let fall_db = |&at: &usize| levels[at.saturating_sub(STEADY_MOMENTS)] - levels[at];
        let steady = quiet.iter().filter(|at| fall_db(at) < STEADY_WITHIN_DB);
        Self {
            is_steady: STEADY_ONE_IN * steady.count() >= quiet.len(),
            quiet: Column::mean(&quiet.iter().map(|&at| moments[at]).collect::<Vec<_>>()),
        }
    }
}

impl Column {
    pub fn mean(columns: &[Self]) -> Self {
        let share = 1.0 / columns.len().max(1) as f32;
        let mut mean = Self::default();
        for column in columns {
            for band in 0..BANDS {
                mean.bands[band] += column.bands[band] * share;
            }
            mean.power += column.power * share;
            mean.moment += column.moment * share;
        }
        mean
    }

    /// A level that no one band decides.
    pub fn mean_band_db(&self) -> f32 {
        let powers = self
            .bands
            .iter()
            .map(|band| f64::from(band + SILENCE_POWER));
        let half = |skip| {
            powers
                .clone()
                .skip(skip)
                .step_by(2)
                .product::<f64>()
                .log10()
        };
        (10.0 * (half(0) + half(1)) / BANDS as f64) as f32
    }
}
