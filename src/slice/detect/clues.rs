//! The figures by which a rise is judged: some of its own, and some of the gap before it.
//! `weights.rs` holds the log-odds that each is worth.

use std::ops::Range;

use super::character::registers_db;
use super::novelty::Novelty;
use super::rises::{self, Company, Rise, SLOWEST_CADENCE};
use crate::slice::level::{largest, share_of};
use crate::slice::survey::Survey;

/// What each of a rise's own clues says, in their order.
pub const OWN: [&str; 10] = [
    "Any rise",
    "The bands rise on the long scale",
    "One register rises at once",
    "It is in a series",
    "It is the strongest rise of a take that has no series",
    "It is far quieter than the plain hits",
    "It is that, in a series",
    "It has an odd length, for its series",
    "It is quiet and has an odd timbre",
    "It is a click beside a voice",
];

/// The same for the gap from one hit to the next.
pub const GAP: [&str; 5] = [
    "It is short for two sounds outside a series",
    "It is short for a word to end in, and no repeat like a second bark",
    "It is short for its series",
    "It is short for a series that keeps time",
    "It skips a beat of a series that keeps time",
];

/// Seconds from a rise. The gap between them keeps the rise itself out of what came before.
const ONSET: Range<f64> = 0.0..0.02;
const JUST_BEFORE: Range<f64> = -0.035..-0.005;

/// The hits of an even take lie within this of their usual level. It is also the unit of quietness.
const QUIET_DB: f32 = 10.0;
/// Most words are over in this time.
const WORD_SECONDS: f32 = 0.7;
/// Over this range of distances in timbre, a second sound goes from a repeat to another syllable.
const UNLIKE_DB: Range<f32> = 2.0..5.0;
/// Any sound of speech but a click holds for longer.
const CLICK_SECONDS: f32 = 0.03;

/// Most single sounds, such as a door and its latch, have begun all their parts by then.
const PARTS_SECONDS: f32 = 0.24;
/// The shortest gaps of an uneven series, and of one that keeps time, as shares of the cadence.
const UNEVEN_CADENCES: f32 = 0.6;
const STEADY_CADENCES: f32 = 0.8;
/// Over this range of cadences, a gap goes from late to plainly a beat missed.
const SKIP_CADENCES: Range<f32> = 1.2..1.8;
/// Every longer gap has the same clues.
pub const LONG_GAP_SECONDS: f32 = SKIP_CADENCES.end * SLOWEST_CADENCE;

pub struct Clues {
    pub(super) rises: Vec<Rise>,
    companies: Vec<Company>,
    /// For each rise.
    pub own: Vec<[f32; OWN.len()]>,
}

impl Clues {
    pub fn gather(survey: &Survey, novelty: &Novelty) -> Self {
        let rises = rises::find(survey, novelty);
        let companies = rises::companies(&rises);
        let own = (rises.iter().zip(&companies))
            .map(|(rise, company)| own(survey, novelty, &rises, rise, company))
            .collect();
        Self {
            rises,
            companies,
            own,
        }
    }

    pub fn time(&self, rise: usize) -> f32 {
        self.rises[rise].time
    }

    /// If these two rises are hits, and none between them is.
    pub fn gap(&self, from: usize, to: usize) -> [f32; GAP.len()] {
        let (seconds, company) = (self.time(to) - self.time(from), &self.companies[to]);
        let first = &self.rises[from];
        let unlike = share_of(first.timbre.distance_db(&self.rises[to].timbre), UNLIKE_DB);
        let cadences = seconds / company.cadence;

        [
            (1.0 - company.series) * (1.0 - seconds / PARTS_SECONDS).max(0.0),
            first.character.voice * unlike * (1.0 - seconds / WORD_SECONDS).max(0.0),
            company.series * (UNEVEN_CADENCES - cadences).max(0.0),
            company.steadiness * (STEADY_CADENCES - cadences).max(0.0),
            company.steadiness * share_of(cadences, SKIP_CADENCES),
        ]
    }

    /// How the gaps' clues change if `rise` is a hit, between the other `hits`, which are in order.
    pub fn gaps_with(&self, rise: usize, hits: &[usize]) -> [f32; GAP.len()] {
        let before = hits[..hits.partition_point(|&hit| hit < rise)]
            .last()
            .copied();
        let after = hits.get(hits.partition_point(|&hit| hit <= rise)).copied();
        let [first, second, whole] = [(before, Some(rise)), (Some(rise), after), (before, after)]
            .map(|(from, to)| {
                from.zip(to)
                    .map_or([0.0; GAP.len()], |(from, to)| self.gap(from, to))
            });
        std::array::from_fn(|clue| first[clue] + second[clue] - whole[clue])
    }
}

fn own(
    survey: &Survey,
    novelty: &Novelty,
    all: &[Rise],
    rise: &Rise,
    company: &Company,
) -> [f32; OWN.len()] {
    let [onset, before] =
        [ONSET, JUST_BEFORE].map(|span| registers_db(survey, novelty, rise.column, span));
    let sudden_db = largest(
        onset
            .iter()
            .zip(before)
            .map(|(onset, before)| onset - before),
    );
    let quiet = company.quiet_db / QUIET_DB;
    let very_quiet = (quiet - 1.0).max(0.0);
    let beside = rises::within(all, rise.time, WORD_SECONDS).iter();
    let voice = largest(beside.map(|other| other.character.voice)).max(0.0);
    [
        1.0,
        novelty.long[rise.column].ln_1p(),
        sudden_db.max(0.0).ln_1p(),
        company.series,
        (1.0 - company.series) * f32::from(company.is_strongest),
        very_quiet,
        very_quiet * company.series,
        company.series * company.odd_length,
        company.series * company.odd_timbre * quiet,
        voice * (CLICK_SECONDS / rise.character.hold).max(1.0).ln(),
    ]
}
