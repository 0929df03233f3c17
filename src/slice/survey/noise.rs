//! The noise floor, as the spectrum of the quietest moments. It may drift over a long take.

use super::{BANDS, Bands, Column, Grid};
use crate::slice::level::{SILENCE_POWER, median, power_db};

const MOMENT_SECONDS: f64 = 0.04;
const SECTION_SECONDS: f64 = 15.0;
/// The percentiles of moments that count. The very quietest are fades and dropouts.
const QUIET: (usize, usize) = (2, 8);

pub struct Noise {
    /// The take's spectrum, smoothed over moments of 40 ms.
    pub moments: Vec<Bands>,
    sections: Vec<Column>,
    section_columns: usize,
}

impl Noise {
    pub(super) fn measure(grid: Grid, columns: &[Column]) -> Self {
        let moment = grid.columns(MOMENT_SECONDS).min(columns.len());
        let moments: Vec<Column> = columns.chunks_exact(moment).map(Column::mean).collect();
        let sections = (columns.len() / grid.columns(SECTION_SECONDS)).max(1);
        let section = moments.len().div_ceil(sections);
        Self {
            sections: moments.chunks(section).map(quiet_spectrum).collect(),
            section_columns: section * moment,
            moments: moments.iter().map(|moment| moment.bands).collect(),
        }
    }

    pub fn at(&self, column: usize) -> &Column {
        &self.sections[(column / self.section_columns).min(self.sections.len() - 1)]
    }

    pub fn floor_db(&self) -> f32 {
        power_db(median(self.sections.iter().map(|section| section.power)).unwrap_or(0.0))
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
}

/// Moments are ranked by the product of their bands, so that no one band decides.
fn quiet_spectrum(moments: &[Column]) -> Column {
    let product = |moment: &Column| -> f64 {
        let bands = moment.bands.iter();
        bands.map(|band| f64::from(band + SILENCE_POWER)).product()
    };
    let mut ranked: Vec<_> = moments.iter().map(|each| (product(each), each)).collect();
    ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let quiet = &ranked[ranked.len() * QUIET.0 / 100..=ranked.len() * QUIET.1 / 100];
    Column::mean(&quiet.iter().map(|each| *each.1).collect::<Vec<_>>())
}
