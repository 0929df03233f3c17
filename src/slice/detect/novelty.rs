//! How much the sound rises at each column: spectral flux in decibels, on two time scales.

use std::ops::Range;

use crate::slice::level::{
    SILENCE_POWER, largest, place_of_largest, power_db, power_ratio, quantile,
};
use crate::slice::survey::{BANDS, Bands, Column, Survey};

/// Seconds ahead and behind. The short scale sees every transient; the long one sees a new sound.
const SHORT: (f64, f64) = (0.015, 0.025);
const LONG: (f64, f64) = (0.1, 0.18);

// Each band gets a floor, so that what nobody would hear cannot rise. It is the sum of three.
/// The noise is measured in its quietest moments, and its usual ones are this much stronger.
const NOISE_MARGIN: f32 = 2.3;
/// Room for a hit 25 dB under the loudest to rise by nearly as much again.
const UNDER_OWN_TOP_DB: f32 = -48.0;
/// An empty band, such as the top of an MP3, holds only rounding and leakage under this.
const UNDER_LOUDEST_BAND_DB: f32 = -75.0;

/// This quantile ignores one bump of the microphone, but misses the hits of a sparse take.
const TOP_QUANTILE: f32 = 0.98;
/// So the top is never taken to be further than this under the very loudest.
const TOP_WITHIN_DB: f32 = -20.0;

pub struct Novelty {
    /// The mean rise of the bands in decibels, where a fall counts as none.
    pub short: Vec<f32>,
    pub long: Vec<f32>,
    /// The ratio by which all bands together rise, on the long scale.
    swell: Vec<f32>,
    /// The power just ahead, on the short scale.
    power: Vec<f32>,
    /// Under these, nobody would hear a band.
    pub floors: Bands,
}

impl Novelty {
    pub fn measure(survey: &Survey) -> Self {
        let floors = range_floors(&survey.noise.moments);
        let count = survey.columns.len();
        let mut novelty = Self {
            short: Vec::with_capacity(count),
            long: Vec::with_capacity(count),
            swell: Vec::with_capacity(count),
            power: Vec::with_capacity(count),
            floors,
        };
        let [mut short, mut long] = [SHORT, LONG].map(|(ahead, behind)| {
            let [ahead, behind] = [ahead, behind].map(|span| survey.grid.columns(span) as isize);
            // The column just behind overlaps the present one, so it belongs to neither side.
            [0..ahead, -1 - behind..-1].map(|columns| SlidingMean::new(survey, columns))
        });
        for column in 0..count {
            let noise = &survey.noise.at(column).bands;
            let floor = std::array::from_fn(|band| floors[band] + NOISE_MARGIN * noise[band]);

            let (ahead, behind) = (short[0].next(&floor), short[1].next(&floor));
            novelty.short.push(mean_rise_db(&ahead, &behind));
            novelty.power.push(ahead.iter().sum());

            let (ahead, behind) = (long[0].next(&floor), long[1].next(&floor));
            novelty.long.push(mean_rise_db(&ahead, &behind));
            let swell = ahead.iter().sum::<f32>() / behind.iter().sum::<f32>();
            novelty.swell.push(swell);
        }
        novelty
    }

    /// Both scales together.
    pub fn salience(&self, column: usize) -> f32 {
        (self.short[column] + self.long[column]) / 2.0
    }

    pub fn swell_db(&self, column: usize) -> f32 {
        power_db(self.swell[column]).max(0.0)
    }

    pub fn loudest_db(&self, columns: Range<usize>) -> f32 {
        power_db(largest(self.powers(columns)))
    }

    /// How many columns a steady sound would fill, with the same sums of amplitude and of power.
    pub fn spread(&self, columns: Range<usize>) -> f32 {
        let amplitude: f32 = self.powers(columns.clone()).map(f32::sqrt).sum();
        amplitude * amplitude / self.powers(columns).sum::<f32>()
    }

    pub fn loudest_column(&self, columns: Range<usize>) -> usize {
        columns.start + place_of_largest(self.powers(columns))
    }

    pub fn quietest_db(&self, columns: Range<usize>) -> f32 {
        power_db(self.powers(columns).fold(f32::MAX, f32::min))
    }

    pub fn count_over(&self, columns: Range<usize>, least_db: f32) -> usize {
        let least = power_ratio(least_db);
        self.powers(columns).filter(|&power| power > least).count()
    }

    fn powers(&self, columns: Range<usize>) -> impl Iterator<Item = f32> {
        let rest = self.power.iter().skip(columns.start);
        rest.take(columns.len()).copied()
    }
}

/// Where `curve` passes `least` and is the first to reach its highest within `radius` either way.
pub fn peaks(curve: &[f32], radius: usize, least: f32) -> Vec<usize> {
    let is_peak = |&place: &usize| {
        let height = curve[place];
        let mut before = curve[..place].iter().rev().take(radius);
        let mut after = curve[place + 1..].iter().take(radius);
        height > least && after.all(|&each| each <= height) && before.all(|&each| each < height)
    };
    (0..curve.len()).filter(is_peak).collect()
}

pub fn mean_rise_db(to: &Bands, from: &Bands) -> f32 {
    let ratios: Bands = std::array::from_fn(|band| to[band] / from[band]);
    // A logarithm of the product stands for one of each band.
    let mut products = [1.0; 2];
    for ratios in ratios.as_chunks::<2>().0 {
        for (product, &ratio) in products.iter_mut().zip(ratios) {
            *product *= f64::from(if ratio > 1.0 { ratio } else { 1.0 });
        }
    }
    (10.0 / BANDS as f64 * (products[0] * products[1]).min(f64::MAX).log10()) as f32
}

pub fn usual_top(powers: impl Iterator<Item = f32> + Clone) -> f32 {
    let usual = quantile(powers.clone(), TOP_QUANTILE).unwrap_or(0.0);
    usual.max(largest(powers) * power_ratio(TOP_WITHIN_DB))
}

pub fn range_floors(moments: &[Column]) -> Bands {
    let tops: Bands =
        std::array::from_fn(|band| usual_top(moments.iter().map(|moment| moment.bands[band])));
    let shared = largest(tops) * power_ratio(UNDER_LOUDEST_BAND_DB) + SILENCE_POWER;
    tops.map(|top| top * power_ratio(UNDER_OWN_TOP_DB) + shared)
}

/// The mean of a window of columns that moves along the take. Noise lies beyond both ends.
struct SlidingMean<'a> {
    survey: &'a Survey,
    columns: Range<isize>,
    /// In double precision, or a loud sound would leave a residue on its way out.
    sums: [f64; BANDS],
}

impl<'a> SlidingMean<'a> {
    fn new(survey: &'a Survey, columns: Range<isize>) -> Self {
        let sums = std::array::from_fn(|band| {
            let power = |column| f64::from(Self::bands(survey, column)[band]);
            columns.clone().map(power).sum()
        });
        Self {
            survey,
            columns,
            sums,
        }
    }

    fn next(&mut self, floor: &Bands) -> Bands {
        let Range { start, end } = self.columns;
        let share = 1.0 / (end - start) as f32;
        let mean = std::array::from_fn(|band| self.sums[band] as f32 * share + floor[band]);
        let [leaving, entering] = [start, end].map(|column| Self::bands(self.survey, column));
        for band in 0..BANDS {
            self.sums[band] += f64::from(entering[band]) - f64::from(leaving[band]);
        }
        self.columns = start + 1..end + 1;
        mean
    }

    fn bands(survey: &Survey, column: isize) -> &Bands {
        let inside = survey.columns.get(column as usize);
        &inside
            .unwrap_or_else(|| survey.noise.at(column.max(0) as usize))
            .bands
    }
}
