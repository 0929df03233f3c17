//! Weighs each rise: is it a new hit, or part of another, or not a hit at all?
//!
//! The evidence is a sum of log-odds. Its weights come from a logistic regression on takes
//! assembled from game one-shots; docs/benchmarks/slicing.md says how.

use super::Onset;
use super::character::{Character, Timbre, nearest};
use super::novelty::{Novelty, peaks};
use crate::slice::level::{largest, median};
use crate::slice::survey::Survey;

const LEAST_SALIENCE_DB: f32 = 2.0;
/// Rises closer than this are one, unless they turn out to be rounds of a burst.
const SPACING_SECONDS: f64 = 0.12;
const TIMBRE_SECONDS: f64 = 0.06;

const PRIOR: f32 = -1.6;
const PER_LOG_RISE: f32 = 3.5;
/// Soon after a stronger rise, it is a toe, a syllable or a rattle.
const PER_CADENCE_TOO_SOON: f32 = -7.4;
const CLEAR_AFTER_CADENCES: f32 = 0.8;
/// Just before a stronger rise, it is a scuff or a consonant, which the attack may take in.
const PER_LOG_TOO_CLOSE: f32 = -9.3;
const CLEAR_BEFORE_CADENCES: f32 = 0.5;
const CLEAR_BEFORE_SECONDS: f32 = 0.4;
/// Quiet and sharp is a soft hit. Quiet and dull is handling noise.
const PER_QUIET_DB: f32 = -0.15;
const PER_QUIET_DULL_DB: f32 = -0.6;
const QUIET_FROM_DB: f32 = 10.0;
pub const SHARP_FROM_DB: f32 = 15.0;
/// The hits of a take resemble each other, in how long they hold and in timbre. Clutter does not.
const PER_LOG_ODD_HOLD: f32 = -1.7;
const PER_LOG_ODD_TIMBRE: f32 = -2.1;
/// No two real hits are more alike than this.
const ALIKE_WITHIN_DB: f32 = 2.0;

/// Slower hits than this tell nothing more about how long one lasts.
const SLOWEST_CADENCE: f32 = 1.6;
/// So many anchors around a rise judge it, so that a walk may turn into a run or leave the gravel.
const NEAREST_ANCHORS: usize = 10;
const RIVAL_SECONDS: f32 = 0.8;

struct Rise {
    column: usize,
    time: f32,
    salience: f32,
    character: Character,
    timbre: Timbre,
    /// Salience, and more if the whole sound swells, which a syllable within a word does not.
    prominence: f32,
}

pub fn weigh(survey: &Survey, novelty: &Novelty) -> Vec<Onset> {
    let rises = rises(survey, novelty);
    let anchors = anchors(&rises);
    let usual_db = median(anchors.iter().map(|anchor| anchor.character.level_db)).unwrap_or(0.0);
    let around = |rise: &Rise| {
        let next = anchors.partition_point(|anchor| anchor.time < rise.time);
        &anchors[nearest(next, NEAREST_ANCHORS, anchors.len())]
    };
    let distances =
        (anchors.iter()).filter_map(|anchor| timbre_distance_db(anchor, around(anchor)));
    let alike_db = median(distances).unwrap_or(0.0).max(ALIKE_WITHIN_DB);

    let weigh_one = |(index, rise): (usize, &Rise)| {
        let around = around(rise);
        let cadence = cadence(around);
        let after = gap_to_stronger(rise, rises[..index].iter().rev()) / cadence;
        let before = gap_to_stronger(rise, rises[index + 1..].iter());
        let room = CLEAR_BEFORE_SECONDS.min(CLEAR_BEFORE_CADENCES * cadence);
        let quiet_db = (usual_db - rise.character.level_db - QUIET_FROM_DB).max(0.0);
        let dullness = (1.0 - novelty.short[rise.column] / SHARP_FROM_DB).max(0.0);
        let usual_hold = median(around.iter().map(|anchor| anchor.character.hold));
        let odd_hold = usual_hold.map_or(1.0, |usual| rise.character.hold / usual);
        let odd_timbre = timbre_distance_db(rise, around).map_or(1.0, |db| db / alike_db);
        let evidence = PRIOR
            + PER_LOG_RISE * novelty.long[rise.column].ln_1p()
            + PER_CADENCE_TOO_SOON * (CLEAR_AFTER_CADENCES - after).max(0.0)
            + PER_LOG_TOO_CLOSE * (room / before).max(1.0).ln()
            + (PER_QUIET_DB + PER_QUIET_DULL_DB * dullness) * quiet_db
            + PER_LOG_ODD_HOLD * odd_hold.ln().abs()
            + PER_LOG_ODD_TIMBRE * odd_timbre.max(1.0).ln();
        Onset::new(rise.column, evidence)
    };
    rises.iter().enumerate().map(weigh_one).collect()
}

fn rises(survey: &Survey, novelty: &Novelty) -> Vec<Rise> {
    let grid = survey.grid;
    let salience: Vec<f32> = (0..novelty.short.len())
        .map(|column| novelty.salience(column))
        .collect();
    peaks(&salience, grid.columns(SPACING_SECONDS), LEAST_SALIENCE_DB)
        .into_iter()
        .map(|column| Rise {
            column,
            time: grid.column_seconds(column),
            salience: salience[column],
            character: Character::at(survey, novelty, column),
            timbre: Timbre::at(survey, column, TIMBRE_SECONDS),
            prominence: salience[column] + novelty.swell_db(column) / 2.0,
        })
        .collect()
}

/// The rises that are plainly hits, which show the take's own pace and level.
fn anchors(rises: &[Rise]) -> Vec<&Rise> {
    let strongest = largest(rises.iter().map(|rise| rise.prominence));
    let is_anchor = |rise: &&Rise| {
        let first = rises.partition_point(|other| other.time < rise.time - RIVAL_SECONDS);
        let mut rivals = rises[first..]
            .iter()
            .take_while(|other| other.time < rise.time + RIVAL_SECONDS);
        rise.prominence > 0.3 * strongest
            && rivals.all(|rival| rise.prominence >= 0.5 * rival.prominence)
    };
    rises.iter().filter(is_anchor).collect()
}

/// How far `rise` is from the most similar of the other `anchors`.
fn timbre_distance_db(rise: &Rise, anchors: &[&Rise]) -> Option<f32> {
    let others = anchors.iter().filter(|other| other.column != rise.column);
    let distances = others.map(|other| rise.timbre.distance_db(&other.timbre));
    distances.reduce(f32::min)
}

fn cadence(anchors: &[&Rise]) -> f32 {
    let gaps = anchors.windows(2).map(|pair| pair[1].time - pair[0].time);
    median(gaps).map_or(SLOWEST_CADENCE, |gap| gap.min(SLOWEST_CADENCE))
}

fn gap_to_stronger<'a>(rise: &Rise, outwards: impl Iterator<Item = &'a Rise>) -> f32 {
    outwards
        .map(|other| ((other.time - rise.time).abs(), other.salience))
        .take_while(|&(gap, _)| gap < SLOWEST_CADENCE)
        .find(|&(_, salience)| salience > rise.salience)
        .map_or(f32::INFINITY, |(gap, _)| gap)
}
