//! Automatic fire: rounds come too fast to pass for new hits, but at a steady period and level.
//!
//! Gravel can keep time for three crackles by chance, so a period only counts when the hits
//! around it bear it out.

use super::Onset;
use super::character::Timbre;
use super::novelty::{Novelty, peaks};
use crate::slice::level::{largest, power_db};
use crate::slice::survey::{BANDS, Column, Grid, Survey};

/// From 1,300 rounds a minute to 290. Anything slower is found as separate hits.
const PERIOD_SECONDS: (f64, f64) = (0.045, 0.21);
/// A round comes within this share of a period of when it is due.
const PERIOD_TOLERANCE: f32 = 0.1;
/// Two runs are of one gun if their periods differ by less than this share.
const SAME_PERIOD: f32 = 0.08;
/// Under half the shortest period, so that each round has a transient of its own.
const TRANSIENT_SECONDS: f64 = 0.02;
/// A hit's own transient is this near to it, and short of the next round.
const OWN_TRANSIENT_SECONDS: f64 = 0.04;
/// A round that barely rises out of the roar of the others still does by this much.
const LEAST_RISE_DB: f32 = 1.5;
/// Each round renews the treble, from one span to the next. A blast's rumble pulses without that.
const LEAST_TREBLE_RISE_DB: f32 = 2.3;
const TREBLE_SECONDS: f64 = 0.015;
/// How far a round's level may stray: while looking for a period, and once it is known.
const STRICT_LEVEL_DB: f32 = 4.5;
const LOOSE_LEVEL_DB: f32 = 6.0;
/// It may be louder by this much more, since each round adds to the tails of the others.
const PILE_UP_DB: f32 = 3.0;
/// A round rises by this share of what the others do, at least.
const LEAST_SHARE: f32 = 0.15;
/// Where the level has fallen this far it takes more, since the last round's tail crackles too.
const FADING_DB: f32 = 2.5;
const FADING_SHARE: f32 = 0.5;
/// So many rounds show when the next is due, and how loud.
const RECENT_ROUNDS: usize = 3;
/// Every other transient is no round if it rises by less than this share of the rest.
const OFFBEAT_SHARE: f32 = 0.55;
/// Two of each kind after the first show that.
const OFFBEAT_ROUNDS: usize = 5;
/// The rounds of a clear run rise this many times more than anything between them, or within so
/// many periods after the last.
const STANDS_OUT: f32 = 1.4;
const CLEAR_PERIODS: f32 = 1.5;
/// They also begin with the same timbre, which the crackles of one step do not.
const ALIKE_WITHIN_DB: f32 = 4.0;
const TIMBRE_SECONDS: f64 = 0.025;
/// Hits this near to each other vote on a period together, and share it.
const NEIGHBOURHOOD_SECONDS: f64 = 5.0;
/// Rounds after the second, for each hit in the neighbourhood, that must agree on a period.
const VOTES_PER_HIT: f32 = 0.6;
/// This many steady rounds are a burst in any company.
const UNMISTAKABLE_ROUNDS: usize = 7;

#[derive(Clone, Copy)]
struct Transient {
    column: usize,
    rise_db: f32,
    level_db: f32,
}

type Run = Vec<Transient>;

/// The period of a clear run that begins at `column`.
#[derive(Clone, Copy)]
struct Period {
    column: usize,
    /// In columns.
    length: f32,
    rounds: usize,
}

/// `onsets`, which are in order, with each burst split into its rounds.
pub fn split(survey: &Survey, novelty: &Novelty, onsets: Vec<Onset>) -> Vec<Onset> {
    let grid = survey.grid;
    let width = grid.columns(TRANSIENT_SECONDS);
    let transients: Vec<Transient> = peaks(&novelty.short, width, LEAST_RISE_DB)
        .into_iter()
        .map(|column| Transient {
            column,
            rise_db: novelty.short[column],
            level_db: novelty.loudest_db(column..column + width),
        })
        .collect();

    // A gun that spins up first fires its first round out of a whine, and that is no clear hit.
    let starts_long_run = |onset: &Onset| {
        let run = from_onset(grid, &transients, onset).map(|from| strongest_run(grid, from));
        run.is_some_and(|run| {
            run.len() >= UNMISTAKABLE_ROUNDS && is_clear(survey, &run, &transients)
        })
    };
    let may_be_burst = |onset: &Onset| {
        onset.word_end.is_none() && (onset.evidence >= 0.0 || starts_long_run(onset))
    };
    let (hits, mut onsets): (Vec<_>, Vec<_>) = onsets.into_iter().partition(may_be_burst);

    let periods = agreed_periods(survey, &transients, &hits);
    let longest_run = |from: &[Transient]| {
        let nearby = around(grid, &periods, from[0].column, |period| period.column);
        let runs = nearby
            .iter()
            .map(|period| follow(from, period.length, LOOSE_LEVEL_DB));
        runs.max_by_key(Vec::len).unwrap_or_default()
    };
    for (hit, run) in runs(grid, &transients, &hits, longest_run) {
        onsets.push(Onset {
            evidence: hit.evidence.max(0.0),
            ..hit
        });
        onsets.extend(run.iter().skip(1).map(|round| Onset {
            is_round: true,
            // The least that passes: asked for fewer hits, rounds rejoin their burst first.
            ..Onset::new(round.column, 0.0)
        }));
    }
    onsets
}

fn agreed_periods(survey: &Survey, transients: &[Transient], hits: &[Onset]) -> Vec<Period> {
    let grid = survey.grid;
    let runs = runs(grid, transients, hits, |from| strongest_run(grid, from));
    let clear: Vec<Period> = runs
        .iter()
        .filter(|(_, run)| is_clear(survey, run, transients))
        .map(|(hit, run)| Period {
            column: hit.column,
            length: period_of(run),
            rounds: run.len(),
        })
        .collect();
    let is_agreed = |period: &&Period| {
        let voters = around(grid, &runs, period.column, |(hit, _)| hit.column).len();
        let nearby = around(grid, &clear, period.column, |other| other.column).iter();
        let agreeing =
            nearby.filter(|other| (other.length / period.length - 1.0).abs() < SAME_PERIOD);
        let votes: usize = agreeing.map(|other| other.rounds - 2).sum();
        votes as f32 >= VOTES_PER_HIT * voters as f32 || period.rounds >= UNMISTAKABLE_ROUNDS
    };
    clear.iter().filter(is_agreed).copied().collect()
}

/// The `items`, which are in order of time, in the neighbourhood of `column`.
fn around<T>(grid: Grid, items: &[T], column: usize, column_of: impl Fn(&T) -> usize) -> &[T] {
    let reach = grid.columns(NEIGHBOURHOOD_SECONDS);
    let first = items.partition_point(|item| column_of(item) + reach < column);
    &items[first..items.partition_point(|item| column_of(item) <= column + reach)]
}

/// Each hit with the run that `find` sees from there on. A hit inside an earlier run is left out.
fn runs(
    grid: Grid,
    transients: &[Transient],
    hits: &[Onset],
    find: impl Fn(&[Transient]) -> Run,
) -> Vec<(Onset, Run)> {
    let reach = grid.columns(OWN_TRANSIENT_SECONDS);
    let (mut runs, mut free_from) = (Vec::new(), 0);
    for &hit in hits {
        if hit.column < free_from {
            continue;
        }
        let run = from_onset(grid, transients, &hit).map_or_else(Vec::new, &find);
        if let [_, .., last] = run[..] {
            free_from = last.column + reach + 1;
        }
        runs.push((hit, run));
    }
    runs
}

/// The transients from the onset's own on, if it has one.
fn from_onset<'a>(
    grid: Grid,
    transients: &'a [Transient],
    onset: &Onset,
) -> Option<&'a [Transient]> {
    let reach = grid.columns(OWN_TRANSIENT_SECONDS);
    let first = transients.partition_point(|each| each.column + reach < onset.column);
    let distance = |&index: &usize| transients[index].column.abs_diff(onset.column);
    let near = (first..transients.len()).take_while(|index| distance(index) <= reach);
    near.min_by_key(distance).map(|start| &transients[start..])
}

/// The best run that starts with `from[0]`, at any period.
fn strongest_run(grid: Grid, from: &[Transient]) -> Run {
    let [shortest, longest] = [PERIOD_SECONDS.0, PERIOD_SECONDS.1].map(|at| grid.columns(at));
    from.iter()
        .map(|second| second.column - from[0].column)
        .skip_while(|&gap| gap < shortest)
        .take_while(|&gap| gap <= longest)
        .map(|gap| without_offbeats(follow(from, gap as f32, STRICT_LEVEL_DB)))
        .max_by(|a, b| total_rise_db(a).total_cmp(&total_rise_db(b)))
        .unwrap_or_default()
}

/// The run that starts with `from[0]` and keeps to about `period` columns.
fn follow(from: &[Transient], period: f32, level_tolerance_db: f32) -> Run {
    let mut run = vec![from[0]];
    let (mut rest, mut rise_db) = (&from[1..], 0.0);
    loop {
        let last = run[run.len() - 1].column;
        let expected = ((last - run[0].column) as f32 + period) / run.len() as f32;
        let slack = expected * PERIOD_TOLERANCE + 1.0;
        let level_db = mean_level_db(&run[run.len().saturating_sub(RECENT_ROUNDS)..]);
        let usual_rise_db = rise_db / (run.len() - 1).max(1) as f32;
        let rises_enough = |each: &Transient| {
            let is_fading = each.level_db < level_db - FADING_DB;
            each.rise_db > usual_rise_db * if is_fading { FADING_SHARE } else { LEAST_SHARE }
        };
        // Every round so far has its say, so that one found late does not lose the next.
        let ahead = |(index, round): (usize, &Transient)| {
            (run.len() - index) as f32 * expected - (last - round.column) as f32
        };
        let due = run.iter().enumerate().rev().take(RECENT_ROUNDS).map(ahead);
        let due = due.sum::<f32>() / run.len().min(RECENT_ROUNDS) as f32;
        let lateness = |each: &Transient| (each.column - last) as f32 - due;
        let next = rest
            .iter()
            .enumerate()
            .take_while(|(_, each)| lateness(each) <= slack)
            .filter(|(_, each)| lateness(each) >= -slack && rises_enough(each))
            .filter(|(_, each)| {
                (-level_tolerance_db..=level_tolerance_db + PILE_UP_DB)
                    .contains(&(each.level_db - level_db))
            })
            .max_by(|a, b| a.1.rise_db.total_cmp(&b.1.rise_db));
        let Some((index, &round)) = next else {
            return run;
        };
        run.push(round);
        rise_db += round.rise_db;
        rest = &rest[index + 1..];
    }
}

/// A shot with a second crack half-way to the next keeps time at twice the rate.
fn without_offbeats(run: Run) -> Run {
    let rise_db = |first: usize| {
        let rounds = run.iter().skip(first).step_by(2);
        rounds.clone().map(|round| round.rise_db).sum::<f32>() / rounds.len() as f32
    };
    if run.len() >= OFFBEAT_ROUNDS && rise_db(1) < OFFBEAT_SHARE * rise_db(2) {
        run.into_iter().step_by(2).collect()
    } else {
        run
    }
}

fn is_clear(survey: &Survey, run: &[Transient], transients: &[Transient]) -> bool {
    run.len() > 2
        && stands_out(run, transients)
        && treble_rise_db(survey, run) > LEAST_TREBLE_RISE_DB
        && (run.len() >= UNMISTAKABLE_ROUNDS || sounds_alike(survey, run))
}

fn stands_out(run: &[Transient], transients: &[Transient]) -> bool {
    let first = transients.partition_point(|each| each.column < run[0].column);
    let end = run[run.len() - 1].column + (CLEAR_PERIODS * period_of(run)) as usize;
    let least_db = mean_level_db(run) - STRICT_LEVEL_DB;
    let is_round = |column| {
        run.binary_search_by_key(&column, |round| round.column)
            .is_ok()
    };
    let others = transients[first..]
        .iter()
        .take_while(|each| each.column < end)
        .filter(|each| each.level_db > least_db && !is_round(each.column));
    let rival_db = largest(others.map(|each| each.rise_db)).max(LEAST_RISE_DB);
    total_rise_db(run) / (run.len() - 1) as f32 > STANDS_OUT * rival_db
}

/// The mean change of the upper bands at the later rounds, where a fall counts against them.
fn treble_rise_db(survey: &Survey, run: &[Transient]) -> f32 {
    let width = survey.grid.columns(TREBLE_SECONDS);
    let treble_db = |from: usize| {
        let end = (from + width).min(survey.columns.len());
        let bands = Column::mean(&survey.columns[from..end]).bands;
        bands[BANDS / 2..]
            .iter()
            .copied()
            .map(power_db)
            .sum::<f32>()
            / (BANDS / 2) as f32
    };
    let rise_db = |round: &Transient| {
        treble_db(round.column) - treble_db(round.column.saturating_sub(width + 1))
    };
    run[1..].iter().map(rise_db).sum::<f32>() / (run.len() - 1) as f32
}

fn sounds_alike(survey: &Survey, run: &[Transient]) -> bool {
    let timbre = |round: &Transient| Timbre::at(survey, round.column, TIMBRE_SECONDS);
    let first = timbre(&run[0]);
    let distances = run[1..]
        .iter()
        .map(|round| timbre(round).distance_db(&first));
    distances.sum::<f32>() / ((run.len() - 1) as f32) < ALIKE_WITHIN_DB
}

fn period_of(run: &[Transient]) -> f32 {
    (run[run.len() - 1].column - run[0].column) as f32 / (run.len() - 1) as f32
}

/// The first round rises out of silence, so it is no guide to the others.
fn total_rise_db(run: &[Transient]) -> f32 {
    run.iter().skip(1).map(|round| round.rise_db).sum()
}

fn mean_level_db(run: &[Transient]) -> f32 {
    run.iter().map(|round| round.level_db).sum::<f32>() / run.len() as f32
}
