//! A spoken word is one hit, though each of its syllables rises like a hit of its own.
//!
//! Speech shows in hits that swell and hold, and that differ from one another, which barks, shots
//! and soft steps do not. A lone hit must have a voice. A word lasts from one real pause to the next.

use std::ops::Range;

use super::Onset;
use super::character::{Timbre, VOWEL_SECONDS, nearest};
use super::novelty::Novelty;
use super::rises::Rise;
use crate::slice::level::{median, power_db};
use crate::slice::survey::Survey;

/// This many neighbouring hits decide together whether they are speech.
const JUDGED_TOGETHER: usize = 11;
/// Halfway from noise to a clear vowel.
const LEAST_VOICE: f32 = 0.5;
/// Where noise or a whisper hides the voice, hits must hold for longer than most soft steps do.
const UNVOICED_HOLD_SECONDS: f32 = 0.115;
/// Two barks of one dog differ by less in timbre, and two syllables by more.
const LEAST_VARIETY_DB: f32 = 3.5;
/// A quick syllable.
const SYLLABLE_SECONDS: f64 = 0.12;

/// A word is the sound within this of the usual syllable, which takes in its consonants.
const SPEECH_DB: f32 = -28.0;
/// Noise does not flicker up to this many times its mean power.
pub const OVER_NOISE: f32 = 6.0;
/// The longest that a closed mouth, or a consonant lost in noise, interrupts a word.
const LULL_SECONDS: f64 = 0.28;
/// Unless the usual pause is well over that, a lull may as well lie between two hits.
const USUAL_PAUSE_SECONDS: f32 = 0.4;
/// Anything longer is several words.
const LONGEST_WORD_SECONDS: f64 = 1.5;
/// Sound this faint and this near a word is a breath, a last "t", or the hiss of a gate.
const FAINT_DB: f32 = -22.0;
const NEAR_SECONDS: f64 = 0.6;
/// A high sensitivity or a `count` can still make a hit of a syllable.
const SYLLABLE_EVIDENCE: f32 = -3.0;

/// A hit that is speech, with what is usual for those around it.
struct Syllable {
    rise: usize,
    usual_db: f32,
    is_voiced: bool,
}

/// An onset for each rise, but one for each word, and little evidence left for its other parts.
pub fn join(
    survey: &Survey,
    novelty: &Novelty,
    rises: &[Rise],
    evidence: &[f32],
    lean: f32,
) -> Vec<Onset> {
    let onset = |(rise, &evidence): (&Rise, &f32)| Onset::new(rise.column, evidence);
    let mut onsets: Vec<Onset> = rises.iter().zip(evidence).map(onset).collect();
    let syllables = syllables(survey, rises, evidence);
    for syllable in &syllables {
        onsets[syllable.rise].is_voiced = syllable.is_voiced;
    }
    let words = words(survey, novelty, rises, &syllables);

    let span = |seconds| survey.grid.columns(seconds);
    let place = |column: usize| rises.partition_point(|rise| rise.column < column);
    let mut wholes = Vec::new();
    for word in &words {
        let inside = place(word.start.saturating_sub(span(SYLLABLE_SECONDS)))..place(word.end);
        let faint_db = novelty.loudest_db(word.clone()) + FAINT_DB;
        let near = place(word.start.saturating_sub(span(NEAR_SECONDS)))
            ..place(word.end + span(NEAR_SECONDS));
        for rise in near {
            let column = rises[rise].column;
            let is_faint = novelty.loudest_db(column..column + span(SYLLABLE_SECONDS)) < faint_db;
            if is_faint || inside.contains(&rise) {
                onsets[rise].evidence = evidence[rise].min(SYLLABLE_EVIDENCE + lean);
            }
        }
        wholes.push(Onset {
            word_end: Some(word.end),
            ..Onset::new(
                word.start,
                evidence[inside].iter().copied().fold(0.0, f32::max),
            )
        });
    }
    // The rise with which a word begins is the word.
    onsets.retain(|onset| {
        let next =
            words.partition_point(|word| word.start + span(SYLLABLE_SECONDS) <= onset.column);
        (words.get(next)).is_none_or(|word| onset.column + span(SYLLABLE_SECONDS) < word.start)
    });
    onsets.extend(wholes);
    onsets.sort_by_key(|onset| onset.column);
    onsets
}

/// The columns of each word.
fn words(
    survey: &Survey,
    novelty: &Novelty,
    rises: &[Rise],
    syllables: &[Syllable],
) -> Vec<Range<usize>> {
    let grid = survey.grid;
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for &Syllable { rise, usual_db, .. } in syllables {
        let column = rises[rise].column;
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

fn syllables(survey: &Survey, rises: &[Rise], evidence: &[f32]) -> Vec<Syllable> {
    let hits: Vec<usize> = (0..rises.len())
        .filter(|&rise| evidence[rise] >= 0.0)
        .collect();
    let sound = |&rise: &usize| {
        let Rise {
            character, column, ..
        } = &rises[rise];
        (character, Timbre::at(survey, *column, SYLLABLE_SECONDS))
    };
    let sounds: Vec<_> = hits.iter().map(sound).collect();
    let judge = |(index, &rise): (usize, &usize)| {
        let around = &sounds[nearest(index, JUDGED_TOGETHER, sounds.len())];
        let differences = |skip: usize| {
            let pairs = around.iter().zip(around.iter().skip(skip));
            pairs.map(|(a, b)| a.1.distance_db(&b.1))
        };
        let is_voiced = median(around.iter().map(|each| each.0.voice))? > LEAST_VOICE;
        let least_hold = if is_voiced {
            VOWEL_SECONDS
        } else {
            UNVOICED_HOLD_SECONDS
        };
        let is_speech = median(around.iter().map(|each| each.0.hold))? > least_hold
            && 2 * around.iter().filter(|each| each.0.is_sustained).count() >= around.len()
            && median(differences(1).chain(differences(2)))
                .map_or(is_voiced, |db| db > LEAST_VARIETY_DB);
        let usual_db = median(around.iter().map(|each| each.0.level_db))?;
        is_speech.then_some(Syllable {
            rise,
            usual_db,
            is_voiced,
        })
    };
    hits.iter().enumerate().filter_map(judge).collect()
}
