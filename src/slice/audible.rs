//! Tells a hit's sound from the noise floor, column by column.

use std::ops::Range;

use super::detect::{mean_rise_db, range_floors};
use super::level::{largest, median};
use super::survey::{Bands, Column, Survey};

/// Evens out noise, and a cycle of the lowest ring.
const SMOOTHING_SECONDS: f64 = 0.025;
/// Sound lifts the bands this far over the noise on average, or else all its power this far.
/// The first hears a scuff over rumble, and the second a low ring under hiss.
const BANDS_OVER_NOISE_DB: f32 = 2.5;
const POWER_OVER_NOISE: f32 = 4.0;
/// Noise does not pass either by this factor by chance.
const PLAIN_MARGIN: f32 = 3.0;
/// The bands' floors are this share of those for finding hits, since a quiet hit's tail counts too.
const FLOOR_SHARE: f32 = 1e-3;

/// Each group of this many hits has a floor of its own.
const HITS_IN_A_GROUP: usize = 16;
/// Where the level falls by less over a quarter of the time between hits, it is no longer a tail.
const LEVEL_WITHIN_DB: f32 = 1.5;
/// Those quarters, in percent of that time. They stop short of the next hit's first stirring.
const QUARTERS: [Range<usize>; 2] = [45..70, 70..95];
/// The floor is then measured over most of both.
const LATE: Range<usize> = 60..95;
/// With no gap long enough to judge, or fewer than this, a long steady hit might pass for noise.
const FEWEST_GAPS: usize = 3;

pub struct Audibility<'a> {
    survey: &'a Survey,
    /// From each column on, the steady sound between the hits, if there is any.
    between_hits: Vec<(usize, Option<Column>)>,
    floors: Bands,
    width: usize,
}

impl<'a> Audibility<'a> {
    /// `attacks` are frames, in order.
    pub fn new(survey: &'a Survey, attacks: &[usize]) -> Self {
        let mut columns: Vec<usize> = attacks.iter().map(|at| at / survey.grid.hop()).collect();
        columns.push(survey.columns.len());
        let spans: Vec<_> = columns.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let groups = spans.chunks(HITS_IN_A_GROUP);
        Self {
            survey,
            between_hits: (groups.map(|spans| (spans[0].start, plateau(survey, spans)))).collect(),
            floors: range_floors(&survey.noise.moments).map(|floor| floor * FLOOR_SHARE),
            width: survey.grid.columns(SMOOTHING_SECONDS),
        }
    }

    pub fn top(&self, columns: Range<usize>) -> f32 {
        largest(self.survey.columns[columns].iter().map(|each| each.power))
    }

    /// How many of `columns` have more than `least` power.
    pub fn count_over(&self, columns: Range<usize>, least: f32) -> usize {
        let columns = self.survey.columns[columns].iter();
        columns.filter(|each| each.power > least).count()
    }

    /// Whether the moment up to `column` has more than `least` power, and stands over the noise.
    pub fn is_heard(&self, column: usize, least: f32) -> bool {
        self.stands_out(column, least, 1.0)
    }

    /// The same, but by a margin that noise does not reach by chance.
    pub fn is_plain(&self, column: usize, least: f32) -> bool {
        self.stands_out(column, least, PLAIN_MARGIN)
    }

    fn stands_out(&self, column: usize, least: f32, margin: f32) -> bool {
        let columns = &self.survey.columns[(column + 1).saturating_sub(self.width)..=column];
        let power = columns.iter().map(|each| each.power).sum::<f32>() / columns.len() as f32;
        let is_over = |noise: &Column| {
            let floor = std::array::from_fn(|band| noise.bands[band] + self.floors[band]);
            power > margin * POWER_OVER_NOISE * noise.power
                || mean_rise_db(&Column::mean(columns).bands, &floor) > margin * BANDS_OVER_NOISE_DB
        };
        power > least && self.noise_at(column).is_none_or(is_over)
    }

    /// A walker's own rustle makes the floor between steps higher than that of the empty room.
    fn noise_at(&self, column: usize) -> Option<&Column> {
        let begun = self.between_hits.partition_point(|group| group.0 <= column);
        let local = self.between_hits[..begun].last();
        (local.and_then(|group| group.1.as_ref())).or(self.survey.noise.steady_at(column))
    }
}

/// The spectrum late in `spans`, if the sound has stopped falling by then.
fn plateau(survey: &Survey, spans: &[Range<usize>]) -> Option<Column> {
    let part = |span: &Range<usize>, percents: Range<usize>| {
        let at = |percent: usize| span.start + span.len() * percent / 100;
        survey
            .noise
            .moments_within(at(percents.start)..at(percents.end))
    };
    let level_db = |moments: &[Column]| median(moments.iter().map(Column::mean_band_db));
    let fall_db = |span| {
        let [earlier, later] = QUARTERS.map(|quarter| level_db(part(span, quarter)));
        Some(earlier? - later?)
    };
    let falls: Vec<f32> = spans.iter().filter_map(fall_db).collect();
    if falls.len() < FEWEST_GAPS.max(spans.len() / 2) || median(falls)? > LEVEL_WITHIN_DB {
        return None;
    }
    let late = || spans.iter().flat_map(|span| part(span, LATE));
    let usual = |of: &dyn Fn(&Column) -> f32| median(late().map(of)).unwrap_or(0.0);
    Some(Column {
        bands: std::array::from_fn(|band| usual(&|moment| moment.bands[band])),
        power: usual(&|moment| moment.power),
        moment: 0.0,
    })
}
