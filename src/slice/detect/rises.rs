//! The places where the sound rises, and what the plain hits around each say of the take.

use std::ops::Range;

use super::character::{Character, Timbre, nearest};
use super::novelty::{Novelty, peaks};
use crate::slice::level::{largest, median, share_of};
use crate::slice::survey::Survey;

/// Steady noise rises by less than this, by chance.
const LEAST_SALIENCE_DB: f32 = 2.0;
/// Rises closer than this are one, like a heel and its toe, unless they are rounds of a burst.
const SPACING_SECONDS: f64 = 0.12;
/// Short enough that a hit's own sound outweighs its room's.
const TIMBRE_SECONDS: f64 = 0.06;

/// An anchor has this share of the prominence of the take's strongest rise, which clutter has not.
const SHARE_OF_STRONGEST: f32 = 0.3;
/// It has this share of that of any rise within about one step, which a second swell has not.
const SHARE_OF_RIVAL: f32 = 0.5;
const RIVAL_SECONDS: f32 = 0.8;
/// Or it is as loud as they are, and rises out of near silence. The first of a group of barks is
/// more prominent than the others only because a longer silence comes before it.
const EQUAL_DB: f32 = 2.0;
const OUT_OF_SILENCE_DB: f32 = 20.0;
/// So many anchors around a rise judge it, so that a walk may turn into a run or leave the gravel.
const NEAREST_ANCHORS: usize = 10;
/// Over this range of counts, anchors become a series. Two may be the parts of one sound, and say
/// nothing of what else a take may hold.
const SERIES_ANCHORS: Range<f32> = 2.0..4.0;
/// Slower hits than this tell nothing more about how long one lasts.
pub const SLOWEST_CADENCE: f32 = 1.6;
/// Gaps that stray from the cadence by this log-ratio keep no time. A walker's stray by a fifth of it.
const UNSTEADY: f32 = 0.25;
/// No two real hits are more alike than this.
const ALIKE_WITHIN_DB: f32 = 2.0;

pub struct Rise {
    pub column: usize,
    pub time: f32,
    pub character: Character,
    pub timbre: Timbre,
    /// Salience, and more if the whole sound swells, which a syllable within a word does not.
    prominence: f32,
}

/// How a rise compares with the anchors: the rises that are plainly hits.
pub struct Company {
    /// From 0 to 1: how far the anchors are a series, and how far that series keeps time.
    pub series: f32,
    pub steadiness: f32,
    pub cadence: f32,
    /// No rise of the take is more prominent.
    pub is_strongest: bool,
    /// How far under their level it is.
    pub quiet_db: f32,
    /// Log-ratios, 0 where it is like them.
    pub odd_length: f32,
    pub odd_timbre: f32,
}

/// In order of time.
pub fn find(survey: &Survey, novelty: &Novelty) -> Vec<Rise> {
    let grid = survey.grid;
    let salience: Vec<f32> = (0..novelty.short.len())
        .map(|column| novelty.salience(column))
        .collect();
    peaks(&salience, grid.columns(SPACING_SECONDS), LEAST_SALIENCE_DB)
        .into_iter()
        .map(|column| Rise {
            column,
            time: grid.column_seconds(column),
            character: Character::at(survey, novelty, column),
            timbre: Timbre::at(survey, column, TIMBRE_SECONDS),
            prominence: salience[column] + novelty.swell_db(column) / 2.0,
        })
        .collect()
}

/// That of each rise.
pub fn companies(rises: &[Rise]) -> Vec<Company> {
    let anchors = anchors(rises);
    let usual_db = median(anchors.iter().map(|anchor| anchor.character.level_db)).unwrap_or(0.0);
    let around = |rise: &Rise| {
        let next = anchors.partition_point(|anchor| anchor.time < rise.time);
        &anchors[nearest(next, NEAREST_ANCHORS, anchors.len())]
    };
    let distances =
        (anchors.iter()).filter_map(|anchor| timbre_distance_db(anchor, around(anchor)));
    let alike_db = median(distances).unwrap_or(0.0).max(ALIKE_WITHIN_DB);

    let most = strongest(rises);

    let company = |rise: &Rise| {
        let around = around(rise);
        let series = share_of(around.len() as f32, SERIES_ANCHORS);
        let gaps = || around.windows(2).map(|pair| pair[1].time - pair[0].time);
        let cadence = median(gaps()).map_or(SLOWEST_CADENCE, |gap| gap.min(SLOWEST_CADENCE));
        let stray = median(gaps().map(|gap| (gap / cadence).ln().abs())).unwrap_or(0.0);
        let usual_spread = median(around.iter().map(|anchor| anchor.character.spread));
        let distance_db = timbre_distance_db(rise, around).unwrap_or(0.0);
        Company {
            series,
            steadiness: series * (1.0 - stray / UNSTEADY).max(0.0),
            cadence,
            is_strongest: rise.prominence >= most,
            quiet_db: (usual_db - rise.character.level_db).max(0.0),
            odd_length: usual_spread
                .map_or(0.0, |usual| (rise.character.spread / usual).ln().abs()),
            odd_timbre: (distance_db / alike_db).max(1.0).ln(),
        }
    };
    rises.iter().map(company).collect()
}

/// The `rises` within `seconds` of `time`.
pub fn within(rises: &[Rise], time: f32, seconds: f32) -> &[Rise] {
    let first = rises.partition_point(|rise| rise.time < time - seconds);
    &rises[first..rises.partition_point(|rise| rise.time < time + seconds)]
}

fn strongest(rises: &[Rise]) -> f32 {
    largest(rises.iter().map(|rise| rise.prominence))
}

fn anchors(rises: &[Rise]) -> Vec<&Rise> {
    let least = SHARE_OF_STRONGEST * strongest(rises);
    let is_anchor = |rise: &&Rise| {
        let rivals = within(rises, rise.time, RIVAL_SECONDS);
        let loudest_db = largest(rivals.iter().map(|rival| rival.character.level_db));
        let is_equal =
            rise.prominence > OUT_OF_SILENCE_DB && rise.character.level_db > loudest_db - EQUAL_DB;
        rise.prominence > least
            && (is_equal || rise.prominence >= SHARE_OF_RIVAL * strongest(rivals))
    };
    rises.iter().filter(is_anchor).collect()
}

/// How far `rise` is from the most similar of the other `anchors`.
fn timbre_distance_db(rise: &Rise, anchors: &[&Rise]) -> Option<f32> {
    let others = anchors.iter().filter(|other| other.column != rise.column);
    let distances = others.map(|other| rise.timbre.distance_db(&other.timbre));
    distances.reduce(f32::min)
}
