//! Finds the hits in a surveyed take.

mod attack;
mod burst;
mod character;
mod double;
mod evidence;
mod novelty;
mod pace;
mod phrases;
mod words;

use std::collections::BTreeSet;
use std::ops::Range;

pub use double::is_double_hit;
pub use novelty::{Novelty, mean_rise_db, range_floors};

use super::level::{largest, place_of_largest};
use super::survey::{BLOCKS_PER_COLUMN, Survey};
use crate::manifest::settings::{Mode, Settings};
use attack::Attack;

/// The evidence that the whole range of sensitivity spans.
const EVIDENCE_PER_SENSITIVITY: f32 = 14.0;
/// Its top end reaches further, for faint and dull sounds, which have much evidence against them.
const EVIDENCE_PER_SENSITIVITY_SQUARED: f32 = 40.0;
/// A rise with at least this much evidence is no hit, but may well be a sound of its own.
const DOUBTFUL_EVIDENCE: f32 = -2.5;
/// So may one with less, if it is sharp.
const DOUBTFUL_EVIDENCE_IF_SHARP: f32 = -5.0;
/// In the dense mode any transient that rises this much is a hit.
const DENSE_RISE_DB: f32 = 3.3;
const DENSE_EVIDENCE_PER_LOG_RISE: f32 = 5.0;
const DENSE_SPACING_SECONDS: f64 = 0.04;

/// In frames.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub attack: usize,
    /// Where the quiet sound that leads into the attack begins.
    pub lead_in: usize,
    /// The hit sounds at least until here, whatever lulls it has.
    pub lasts_until: usize,
    /// False for a hit that `count` leaves out. It gets no clip, but still ends the one before.
    pub is_wanted: bool,
    /// Where a later rise begins that only just failed to be a hit, if one does before the next.
    pub doubt: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
struct Onset {
    column: usize,
    /// Log-odds that this is a hit.
    evidence: f32,
    /// Whether it is a later round of a burst.
    is_round: bool,
    /// The column at which it ends, if it is a spoken word.
    word_end: Option<usize>,
}

impl Onset {
    fn new(column: usize, evidence: f32) -> Self {
        Self {
            column,
            evidence,
            is_round: false,
            word_end: None,
        }
    }
}

/// In order of time.
pub fn find_hits(survey: &Survey, novelty: &Novelty, settings: &Settings) -> Vec<Hit> {
    let hop = survey.grid.hop();
    if settings.mode == Mode::Phrases {
        let phrases = phrases::find(survey, settings);
        let onsets: Vec<Onset> = (phrases.iter().map(|each| Onset::new(each.start, 0.0))).collect();
        let attacks = place_all(survey, &onsets, false).into_iter().zip(phrases);
        return attacks
            .map(|(attack, phrase)| Hit {
                lasts_until: phrase.end * hop,
                ..hit_at(survey, attack)
            })
            .collect();
    }

    let candidates = candidates(survey, novelty, settings);
    let is_doubt = |onset: &&Onset| {
        let is_sharp = novelty.short[onset.column] >= evidence::SHARP_FROM_DB;
        let least = if is_sharp {
            DOUBTFUL_EVIDENCE_IF_SHARP
        } else {
            DOUBTFUL_EVIDENCE
        };
        (least..0.0).contains(&onset.evidence)
    };
    let doubts: Vec<usize> = candidates
        .iter()
        .filter(is_doubt)
        .map(|each| each.column)
        .collect();
    let (onsets, wanted): (Vec<Onset>, Vec<bool>) =
        choose(survey, candidates, settings).into_iter().unzip();
    let attacks = place_all(survey, &onsets, settings.mode == Mode::Dense);
    let hit = |index: usize| {
        let Onset {
            column, word_end, ..
        } = onsets[index];
        let sure_until = word_end.unwrap_or(column);
        let later = doubts.get(doubts.partition_point(|&doubt| doubt <= sure_until));
        let is_before_next =
            |&&doubt: &&usize| onsets.get(index + 1).is_none_or(|next| doubt < next.column);
        let whole = 0..survey.envelope.power.len();
        let edge = |&column| attack::steepest_edge(survey, column, &whole) * survey.grid.block;
        let bare = hit_at(survey, attacks[index]);
        Hit {
            lasts_until: word_end.map_or(bare.lasts_until, |end| end * hop),
            is_wanted: wanted[index],
            doubt: later.filter(is_before_next).map(edge),
            ..bare
        }
    };
    (0..onsets.len()).map(hit).collect()
}

/// The frame of the first attack in a cut that somebody else made.
pub fn attack_within(survey: &Survey, novelty: &Novelty, frames: &Range<usize>) -> usize {
    let columns = survey.grid.columns_over(frames);
    let loudest = place_of_largest(
        survey.columns[columns.clone()]
            .iter()
            .map(|each| each.power),
    );
    let rising = columns.start..=columns.start + loudest;
    let strongest = largest(rising.clone().map(|column| novelty.short[column]));
    let mut strong = rising.filter(|&column| novelty.short[column] >= strongest / 2.0);
    let column = strong.next().unwrap_or(columns.start);
    let attack = attack::place(survey, column, survey.grid.blocks_over(frames));
    (attack.block * survey.grid.block).clamp(frames.start, frames.end - 1)
}

/// Every onset that might be a hit. It is one if its evidence is not negative.
fn candidates(survey: &Survey, novelty: &Novelty, settings: &Settings) -> Vec<Onset> {
    let mut onsets = if settings.mode == Mode::Dense {
        let spacing = DENSE_SPACING_SECONDS.min(settings.min_gap);
        let columns = novelty::peaks(&novelty.short, survey.grid.columns(spacing), 1.0);
        let evidence = |rise_db: f32| DENSE_EVIDENCE_PER_LOG_RISE * (rise_db / DENSE_RISE_DB).ln();
        let onset = |column: usize| Onset::new(column, evidence(novelty.short[column]));
        columns.into_iter().map(onset).collect()
    } else {
        let mut onsets = words::join(survey, novelty, evidence::weigh(survey, novelty));
        pace::fill_holes(survey.grid, novelty, &mut onsets);
        onsets
    };
    let lean = settings.sensitivity as f32 - 0.5;
    let mut shift = EVIDENCE_PER_SENSITIVITY * lean;
    if settings.mode == Mode::Hits {
        shift += EVIDENCE_PER_SENSITIVITY_SQUARED * lean.max(0.0).powi(2);
    }
    for onset in &mut onsets {
        onset.evidence += shift;
    }
    if settings.mode == Mode::Dense {
        return onsets;
    }
    let may_be_burst = |onset: &Onset| onset.evidence >= 0.0 && onset.word_end.is_none();
    let (hits, mut others): (Vec<_>, _) = onsets.into_iter().partition(may_be_burst);
    others.extend(burst::split(survey, novelty, &hits));
    others
}

/// Applies `min_gap` and `count`, best evidence first. Says of each onset whether it is wanted.
fn choose(survey: &Survey, mut onsets: Vec<Onset>, settings: &Settings) -> Vec<(Onset, bool)> {
    onsets.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    let gap = settings.min_gap / survey.grid.shape.seconds(survey.grid.hop());
    let too_near = (gap.ceil() as usize).saturating_sub(1);
    let mut taken = BTreeSet::new();
    let mut chosen = Vec::new();
    for onset in onsets {
        let around = onset.column.saturating_sub(too_near)..=onset.column + too_near;
        let is_hit = onset.evidence >= 0.0;
        let is_wanted = (settings.count).map_or(is_hit, |count| taken.len() < count as usize);
        if taken.range(around).next().is_none() && (is_wanted || is_hit && !onset.is_round) {
            taken.insert(onset.column);
            chosen.push((onset, is_wanted));
        }
    }
    chosen.sort_by_key(|(onset, _)| onset.column);
    chosen
}

fn place_all(survey: &Survey, onsets: &[Onset], is_crowded: bool) -> Vec<Attack> {
    let blocks = survey.envelope.power.len();
    let margin = survey.grid.blocks(0.03);
    let block_of = |onset: &Onset| onset.column * BLOCKS_PER_COLUMN;
    let mut start = 0;
    let mut attacks = Vec::with_capacity(onsets.len());
    for (index, onset) in onsets.iter().enumerate() {
        // Neighbours share out the blocks between them, so attacks stay apart and in order.
        let next = onsets.get(index + 1).map(block_of);
        let margin = next.map_or(0, |next| margin.min((next - block_of(onset)) / 2));
        let end = next.map_or(blocks, |next| next - margin);
        let room = start..end;
        let attack = if is_crowded || onset.is_round {
            Attack::bare(attack::steepest_edge(survey, onset.column, &room))
        } else if let Some(end) = onset.word_end {
            attack::of_word(survey, onset.column..end, room)
        } else {
            attack::place(survey, onset.column, room)
        };
        start = (attack.block + margin).min(next.unwrap_or(blocks));
        attacks.push(attack);
    }
    pace::steady_rounds(survey, onsets, &mut attacks);
    attacks
}

fn hit_at(survey: &Survey, attack: Attack) -> Hit {
    let frame = |block: usize| (block * survey.grid.block).min(survey.grid.shape.frames - 1);
    Hit {
        attack: frame(attack.block),
        lead_in: frame(attack.lead_in),
        lasts_until: frame(attack.block),
        is_wanted: true,
        doubt: None,
    }
}
