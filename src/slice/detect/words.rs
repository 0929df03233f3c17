//! A spoken word is one hit, though each of its syllables rises like a hit of its own.
//!
//! Speech shows in hits that swell and hold, and that differ from one another, which barks, shots
//! and soft steps do not. There, a word lasts from one real pause to the next.

use std::ops::Range;

use super::Onset;
use super::character::{Character, Timbre, nearest};
use super::novelty::Novelty;
use crate::slice::level::{median, power_db};
use crate::slice::survey::Survey;

/// This many neighbouring hits decide together whether they are speech.
const JUDGED_TOGETHER: usize = 11;
const LEAST_HOLD_SECONDS: f32 = 0.115;
/// A drum has begun to fade by the time that a syllable has its vowel.
const LEAST_LATE_DB: f32 = -2.0;
const LEAST_VARIETY_DB: f32 = 3.5;
const SYLLABLE_SECONDS: f64 = 0.12;

/// A word is the sound within this of the usual syllable, and this many times the noise.
const SPEECH_DB: f32 = -28.0;
const OVER_NOISE: f32 = 6.0;
/// The longest that a closed mouth, or a consonant lost in noise, interrupts a word.
const LULL_SECONDS: f64 = 0.28;
/// Unless the usual pause is well over that, a lull may as well lie between two hits.
const USUAL_PAUSE_SECONDS: f32 = 0.4;
const LONGEST_WORD_SECONDS: f64 = 1.5;
/// Sound this faint and this soon before a word is a breath, or the hiss of a gate that opens.
const PRELUDE_DB: f32 = -22.0;
const PRELUDE_SECONDS: f64 = 0.6;
/// A high sensitivity or a `count` can still make a hit of a syllable.
const SYLLABLE_EVIDENCE: f32 = -3.0;

/// `onsets`, in order, with one for each word and little evidence left for its later syllables.
pub fn join(survey: &Survey, novelty: &Novelty, mut onsets: Vec<Onset>) -> Vec<Onset> {
    let hits = onsets.iter().filter(|onset| onset.evidence >= 0.0);
    let columns: Vec<usize> = hits.map(|hit| hit.column).collect();
    let syllable = survey.grid.columns(SYLLABLE_SECONDS);
    for word in words(survey, novelty, &columns) {
        let place = |column: usize| onsets.partition_point(|onset| onset.column < column);
        let first = place(word.start.saturating_sub(syllable));
        let (later, end) = (place(word.start + syllable), place(word.end));
        let mut whole = Onset::new(word.start, 0.0);
        whole.word_end = Some(word.end);
        for onset in &mut onsets[first..end.max(later)] {
            whole.evidence = whole.evidence.max(onset.evidence);
            onset.evidence = onset.evidence.min(SYLLABLE_EVIDENCE);
        }
        let faint_db = novelty.loudest_db(word.clone()) + PRELUDE_DB;
        for onset in onsets[..first].iter_mut().rev() {
            let prelude = onset.column..word.start.saturating_sub(syllable / 2);
            if prelude.len() > survey.grid.columns(PRELUDE_SECONDS)
                || onset.word_end.is_some()
                || novelty.loudest_db(prelude) > faint_db
            {
                break;
            }
            onset.evidence = onset.evidence.min(SYLLABLE_EVIDENCE);
        }
        onsets.splice(first..later, [whole]);
    }
    onsets
}

/// The columns of each word.
fn words(survey: &Survey, novelty: &Novelty, hits: &[usize]) -> Vec<Range<usize>> {
    let grid = survey.grid;
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (column, usual_db) in syllables(survey, novelty, hits) {
        let free_from = stretches.last().map_or(0, |last| last.end);
        if column < free_from {
            continue;
        }
        let noise: f32 = survey.noise.at(column).bands.iter().sum();
        let gate_db = (usual_db + SPEECH_DB).max(power_db(OVER_NOISE * noise));
        let is_sound = |&at: &usize| novelty.loudest_db(at..at + 1) > gate_db;
        let mut ahead = (column..column + grid.columns(SYLLABLE_SECONDS)).filter(is_sound);
        let Some(inside) = ahead.next() else { continue };
        let reach = |outwards: &mut dyn Iterator<Item = usize>| {
            let mut edge = inside;
            for at in outwards {
                if at.abs_diff(edge) > grid.columns(LULL_SECONDS) {
                    break;
                }
                edge = if is_sound(&at) { at } else { edge };
            }
            edge
        };
        let start = reach(&mut (free_from..inside).rev());
        stretches.push(start..reach(&mut (inside..survey.columns.len())) + 1);
    }

    let is_word = |&index: &usize| {
        let around = &stretches[nearest(index, JUDGED_TOGETHER, stretches.len())];
        let pause = |pair: &[Range<usize>]| grid.column_seconds(pair[1].start - pair[0].end);
        stretches[index].len() <= grid.columns(LONGEST_WORD_SECONDS)
            && median(around.windows(2).map(pause)).is_none_or(|usual| usual >= USUAL_PAUSE_SECONDS)
    };
    let words = (0..stretches.len()).filter(is_word);
    words.map(|index| stretches[index].clone()).collect()
}

/// The hits that are speech, each with the usual level of those around it.
fn syllables(survey: &Survey, novelty: &Novelty, hits: &[usize]) -> Vec<(usize, f32)> {
    let span = |seconds| survey.grid.columns(seconds);
    let sound = |&column: &usize| {
        let first_db = novelty.loudest_db(column.saturating_sub(span(0.01))..column + span(0.025));
        let late_db = novelty.loudest_db(column + span(0.05)..column + span(0.2)) - first_db;
        let timbre = Timbre::at(survey, column, SYLLABLE_SECONDS);
        (Character::at(survey, novelty, column), late_db, timbre)
    };
    let sounds: Vec<_> = hits.iter().map(sound).collect();
    let judge = |(index, &column): (usize, &usize)| {
        let around = &sounds[nearest(index, JUDGED_TOGETHER, sounds.len())];
        let differences = |skip: usize| {
            let pairs = around.iter().zip(around.iter().skip(skip));
            pairs.map(|(a, b)| a.2.distance_db(&b.2))
        };
        let is_speech = median(around.iter().map(|each| each.0.hold))? > LEAST_HOLD_SECONDS
            && median(around.iter().map(|each| each.1))? > LEAST_LATE_DB
            && median(differences(1).chain(differences(2)))? > LEAST_VARIETY_DB;
        let usual_db = median(around.iter().map(|each| each.0.level_db))?;
        is_speech.then_some((column, usual_db))
    };
    hits.iter().enumerate().filter_map(judge).collect()
}
