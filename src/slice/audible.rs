//! Tells sound from the noise floor, column by column.

use std::ops::Range;

use super::detect::{mean_rise_db, range_floors};
use super::level::largest;
use super::survey::{Bands, Column, Survey};

const SMOOTHING_SECONDS: f64 = 0.025;
/// Sound lifts the bands this far over the noise on average, or else all its power this far.
/// The first hears a scuff over rumble, and the second a low ring under hiss.
const BANDS_OVER_NOISE_DB: f32 = 2.5;
const POWER_OVER_NOISE: f32 = 4.0;

pub struct Audibility<'a> {
    survey: &'a Survey,
    floors: Bands,
    width: usize,
}

impl<'a> Audibility<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        Self {
            survey,
            // Far lower than for finding hits, since a quiet hit's tail counts too.
            floors: range_floors(&survey.noise.moments).map(|floor| floor / 1e3),
            width: survey.grid.columns(SMOOTHING_SECONDS),
        }
    }

    pub fn top(&self, columns: Range<usize>) -> f32 {
        largest(self.survey.columns[columns].iter().map(|each| each.power))
    }

    /// Whether the moment up to `column` has more than `least` power, and stands over the noise.
    pub fn is_heard(&self, column: usize, least: f32) -> bool {
        self.stands_out(column, least, 1.0)
    }

    /// The same, but by a margin that noise does not reach by chance.
    pub fn is_plain(&self, column: usize, least: f32) -> bool {
        self.stands_out(column, least, 3.0)
    }

    fn stands_out(&self, column: usize, least: f32, margin: f32) -> bool {
        let columns = &self.survey.columns[(column + 1).saturating_sub(self.width)..=column];
        let power = columns.iter().map(|each| each.power).sum::<f32>() / columns.len() as f32;
        let noise = self.survey.noise.at(column);
        let bands_stand_out = || {
            let floor = std::array::from_fn(|band| noise.bands[band] + self.floors[band]);
            mean_rise_db(&Column::mean(columns).bands, &floor) > margin * BANDS_OVER_NOISE_DB
        };
        power > least && (power > margin * POWER_OVER_NOISE * noise.power || bands_stand_out())
    }
}
