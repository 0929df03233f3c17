//! Weighs each rise: is it a new hit, or part of another, or not a hit at all?
//!
//! The evidence is a sum of log-odds. Its weights come from a logistic regression on takes
//! assembled from game one-shots; docs/benchmarks/slicing.md says how.

use super::Onset;
use super::novelty::{Novelty, peaks};
use crate::slice::level::{largest, median};
use crate::slice::survey::Grid;

const LEAST_SALIENCE_DB: f32 = 2.0;
/// Rises closer than this are one, unless they turn out to be rounds of a burst.
const SPACING_SECONDS: f64 = 0.12;
const LOUDEST_WITHIN_SECONDS: f64 = 0.15;

const PRIOR: f32 = -4.2;
const PER_LOG_RISE: f32 = 3.4;
/// Soon after a stronger rise, it is a toe, a syllable or a rattle.
const PER_CADENCE_TOO_SOON: f32 = -11.4;
const CLEAR_AFTER_CADENCES: f32 = 0.8;
/// Just before a stronger rise, it is a scuff or a consonant, which the attack may take in.
const PER_LOG_TOO_CLOSE: f32 = -8.5;
const CLEAR_BEFORE_CADENCES: f32 = 0.5;
const CLEAR_BEFORE_SECONDS: f32 = 0.4;
/// Quiet and sharp is a soft hit. Quiet and dull is handling noise.
const PER_QUIET_DB: f32 = -0.1;
const PER_QUIET_DULL_DB: f32 = -2.3;
const QUIET_FROM_DB: f32 = 10.0;
pub const SHARP_FROM_DB: f32 = 15.0;

/// Slower hits than this tell nothing more about how long one lasts.
const SLOWEST_CADENCE: f32 = 1.6;
const CADENCE_GAPS: usize = 9;
const RIVAL_SECONDS: f32 = 0.8;

struct Rise {
    column: usize,
    time: f32,
    salience: f32,
    level_db: f32,
    /// Salience, and more if the whole sound swells, which a syllable within a word does not.
    prominence: f32,
}

pub fn weigh(grid: Grid, novelty: &Novelty) -> Vec<Onset> {
    let rises = rises(grid, novelty);
    let anchors = anchors(&rises);
    let usual_db = median(anchors.iter().map(|anchor| anchor.level_db)).unwrap_or(0.0);

    let weigh_one = |(index, rise): (usize, &Rise)| {
        let cadence = cadence(&anchors, rise.time);
        let after = gap_to_stronger(rise, rises[..index].iter().rev()) / cadence;
        let before = gap_to_stronger(rise, rises[index + 1..].iter());
        let room = CLEAR_BEFORE_SECONDS.min(CLEAR_BEFORE_CADENCES * cadence);
        let quiet_db = (usual_db - rise.level_db - QUIET_FROM_DB).max(0.0);
        let dullness = (1.0 - novelty.short[rise.column] / SHARP_FROM_DB).max(0.0);
        let evidence = PRIOR
            + PER_LOG_RISE * novelty.long[rise.column].ln_1p()
            + PER_CADENCE_TOO_SOON * (CLEAR_AFTER_CADENCES - after).max(0.0)
            + PER_LOG_TOO_CLOSE * (room / before).max(1.0).ln()
            + (PER_QUIET_DB + PER_QUIET_DULL_DB * dullness) * quiet_db;
        Onset::new(rise.column, evidence)
    };
    rises.iter().enumerate().map(weigh_one).collect()
}

fn rises(grid: Grid, novelty: &Novelty) -> Vec<Rise> {
    let salience: Vec<f32> = (0..novelty.short.len())
        .map(|column| novelty.salience(column))
        .collect();
    let ahead = grid.columns(LOUDEST_WITHIN_SECONDS);
    peaks(&salience, grid.columns(SPACING_SECONDS), LEAST_SALIENCE_DB)
        .into_iter()
        .map(|column| Rise {
            column,
            time: grid.column_seconds(column),
            salience: salience[column],
            level_db: novelty.loudest_db(column..column + ahead),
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

/// The median gap between the anchors around `time`, so that a walk may turn into a run.
fn cadence(anchors: &[&Rise], time: f32) -> f32 {
    let next = anchors.partition_point(|anchor| anchor.time < time);
    let last_start = anchors.len().saturating_sub(CADENCE_GAPS + 1);
    let first = next.saturating_sub(CADENCE_GAPS / 2 + 1).min(last_start);
    let pairs = anchors[first..].windows(2).take(CADENCE_GAPS);
    let gaps = pairs.map(|pair| pair[1].time - pair[0].time);
    median(gaps).map_or(SLOWEST_CADENCE, |gap| gap.min(SLOWEST_CADENCE))
}

fn gap_to_stronger<'a>(rise: &Rise, outwards: impl Iterator<Item = &'a Rise>) -> f32 {
    outwards
        .map(|other| ((other.time - rise.time).abs(), other.salience))
        .take_while(|&(gap, _)| gap < SLOWEST_CADENCE)
        .find(|&(_, salience)| salience > rise.salience)
        .map_or(f32::INFINITY, |(gap, _)| gap)
}
