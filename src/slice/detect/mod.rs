//! Finds the hits in a surveyed take.

mod attack;
mod burst;
mod character;
pub mod clues;
mod double;
mod edge;
mod evidence;
mod novelty;
mod phrases;
mod rises;
mod rounds;
mod weights;
mod words;

use std::collections::BTreeSet;
use std::ops::Range;

pub use character::HOLD_DB;
pub use double::is_double_hit;
pub use novelty::{Novelty, mean_rise_db, range_floors};

use super::level::{largest, place_of_largest};
use super::survey::{BLOCKS_PER_COLUMN, Survey};
use crate::manifest::settings::{Mode, Settings};
use attack::Attack;
use clues::Clues;

/// The evidence that the whole range of sensitivity spans.
const EVIDENCE_PER_SENSITIVITY: f32 = 10.0;
/// Its top end reaches further, for faint and odd sounds, which have much evidence against them.
const EVIDENCE_PER_SENSITIVITY_SQUARED: f32 = 40.0;
/// A rise with at least this much evidence is no hit, but may well be a sound of its own.
const DOUBTFUL_EVIDENCE: f32 = -2.5;
/// So may one with less, if it is sharp.
const DOUBTFUL_EVIDENCE_IF_SHARP: f32 = -5.0;
/// On the short scale, a knock rises by this much and a rustle by less.
const SHARP_DB: f32 = 15.0;
/// In the dense mode any transient that rises this much is a hit.
const DENSE_RISE_DB: f32 = 3.3;
/// With this, the range of sensitivity takes that rise from four times as much to a quarter.
const DENSE_EVIDENCE_PER_LOG_RISE: f32 = 3.6;
/// No sensitivity makes a hit of less, which is the flicker of steady noise.
const DENSE_LEAST_RISE_DB: f32 = 1.0;
/// Closer strokes are a flam, and are heard as one.
const DENSE_SPACING_SECONDS: f64 = 0.04;
/// An attack may lie this long before the column that found it, so the hit before leaves it room.
const ATTACK_ROOM_SECONDS: f64 = 0.03;
/// In somebody's cut, the first rise with this share of the strongest is the attack: the heel.
const FIRST_RISE_SHARE: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Speech {
    Word,
    /// A part of a sentence, in which no pause sets the words apart.
    Syllable,
}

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
    pub speech: Option<Speech>,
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
    is_voiced: bool,
}

impl Onset {
    fn new(column: usize, evidence: f32) -> Self {
        Self {
            column,
            evidence,
            is_round: false,
            word_end: None,
            is_voiced: false,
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
        let is_sharp = novelty.short[onset.column] >= SHARP_DB;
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
            column,
            word_end,
            is_voiced,
            ..
        } = onsets[index];
        let sure_until = word_end.unwrap_or(column);
        let later = doubts.get(doubts.partition_point(|&doubt| doubt <= sure_until));
        let is_before_next =
            |&&doubt: &&usize| onsets.get(index + 1).is_none_or(|next| doubt < next.column);
        let whole = 0..survey.envelope.power.len();
        let edge = |&column| edge::steepest(survey, column, &whole) * survey.grid.block;
        let bare = hit_at(survey, attacks[index]);
        Hit {
            lasts_until: word_end.map_or(bare.lasts_until, |end| end * hop),
            is_wanted: wanted[index],
            doubt: later.filter(is_before_next).map(edge),
            speech: (word_end.map(|_| Speech::Word)).or(is_voiced.then_some(Speech::Syllable)),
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
    let mut strong = rising.filter(|&column| novelty.short[column] >= FIRST_RISE_SHARE * strongest);
    let column = strong.next().unwrap_or(columns.start);
    let attack = attack::place(survey, column, survey.grid.blocks_over(frames));
    (attack.block * survey.grid.block).clamp(frames.start, frames.end - 1)
}

/// Every onset that might be a hit. It is one if its evidence is not negative.
fn candidates(survey: &Survey, novelty: &Novelty, settings: &Settings) -> Vec<Onset> {
    let above_default = above_default(settings);
    let mut lean = EVIDENCE_PER_SENSITIVITY * above_default;
    if settings.mode == Mode::Dense {
        let spacing = survey
            .grid
            .columns(DENSE_SPACING_SECONDS.min(settings.min_gap));
        let columns = novelty::peaks(&novelty.short, spacing, DENSE_LEAST_RISE_DB);
        let evidence = |rise_db: f32| DENSE_EVIDENCE_PER_LOG_RISE * (rise_db / DENSE_RISE_DB).ln();
        let onset = |column: usize| Onset::new(column, lean + evidence(novelty.short[column]));
        return columns.into_iter().map(onset).collect();
    }
    lean += EVIDENCE_PER_SENSITIVITY_SQUARED * above_default.max(0.0).powi(2);
    let clues = Clues::gather(survey, novelty);
    let onsets = words::join(
        survey,
        novelty,
        &clues.rises,
        &evidence::weigh(&clues, lean),
        lean,
    );
    burst::split(survey, novelty, onsets)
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
    let margin = survey.grid.blocks(ATTACK_ROOM_SECONDS);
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
            Attack::bare(edge::steepest(survey, onset.column, &room))
        } else if let Some(end) = onset.word_end {
            attack::of_word(survey, onset.column..end, room)
        } else {
            attack::place(survey, onset.column, room)
        };
        start = (attack.block + margin).min(next.unwrap_or(blocks));
        attacks.push(attack);
    }
    rounds::steady(survey, onsets, &mut attacks);
    attacks
}

/// From −0.5 to 0.5.
fn above_default(settings: &Settings) -> f32 {
    settings.sensitivity as f32 - 0.5
}

fn hit_at(survey: &Survey, attack: Attack) -> Hit {
    let frame = |block: usize| (block * survey.grid.block).min(survey.grid.shape.frames - 1);
    Hit {
        attack: frame(attack.block),
        lead_in: frame(attack.lead_in),
        lasts_until: frame(attack.block),
        is_wanted: true,
        doubt: None,
        speech: None,
    }
}
