//! Spoken phrases: stretches of sound with a real pause on either side.

use std::ops::Range;

use super::novelty::usual_top;
use super::words::OVER_NOISE;
use crate::manifest::settings::Settings;
use crate::slice::level::{SILENCE_POWER, power_ratio};
use crate::slice::survey::{Column, Survey};

/// Speech is within this of the take's loud syllables, at the default sensitivity.
const SPEECH_DB: f32 = -30.0;
/// The range of sensitivity takes that from only the vowels to a whisper.
const DB_PER_SENSITIVITY: f32 = -30.0;
/// A phrase has a syllable this far over the gate; a breath or a click of the tongue has not.
const SYLLABLE_OVER_GATE: f32 = 10.0;
/// Two periods of the lowest voice.
const SMOOTHING_SECONDS: f64 = 0.02;

/// The columns of each phrase.
pub fn find(survey: &Survey, settings: &Settings) -> Vec<Range<usize>> {
    let width = survey.grid.columns(SMOOTHING_SECONDS);
    let in_bands = |column: &Column| column.bands.iter().sum::<f32>();
    let powers: Vec<f32> = (survey.columns.windows(width))
        .map(|columns| columns.iter().map(in_bands).sum::<f32>() / width as f32)
        .collect();
    let top = usual_top(powers.iter().copied());
    let gate_db = SPEECH_DB + DB_PER_SENSITIVITY * (super::above_default(settings));
    let gate = top * power_ratio(gate_db) + SILENCE_POWER;

    let pause = survey.grid.columns(settings.min_gap);
    let mut phrases: Vec<Range<usize>> = Vec::new();
    for (column, &power) in powers.iter().enumerate() {
        if power <= gate.max(OVER_NOISE * in_bands(survey.noise.at(column))) {
            continue;
        }
        match phrases.last_mut() {
            Some(phrase) if column - phrase.end + width < pause.max(width + 1) => {
                phrase.end = column + 1;
            }
            _ => phrases.push(column..column + 1),
        }
    }
    let is_syllable = |&power: &f32| power > SYLLABLE_OVER_GATE * gate;
    phrases.retain(|phrase| powers[phrase.clone()].iter().any(is_syllable));
    if let Some(count) = settings.count {
        join_down_to(count as usize, &mut phrases);
    }
    let centred = |phrase: Range<usize>| phrase.start + width - 1..phrase.end + width - 1;
    phrases.into_iter().map(centred).collect()
}

/// Keeps only the longest pauses.
fn join_down_to(count: usize, phrases: &mut Vec<Range<usize>>) {
    let mut by_pause: Vec<usize> = (1..phrases.len()).collect();
    by_pause.sort_by_key(|&index| phrases[index].start - phrases[index - 1].end);
    by_pause.truncate(phrases.len().saturating_sub(count));
    by_pause.sort_unstable();
    for index in by_pause.into_iter().rev() {
        phrases[index - 1].end = phrases.remove(index).end;
    }
}
