//! Places a hit's attack on the fine envelope: the start of its rise, not its loudest sample.

use std::ops::Range;

use super::character::HOLD_DB;
use super::edge;
use crate::slice::level::{largest, power_ratio};
use crate::slice::survey::{BLOCKS_PER_COLUMN, Survey};

/// The attack is where an envelope this fine first comes within 20 dB of the hit's top.
const ENVELOPE_SECONDS: f64 = 0.002;
/// The margin settles a close call in favour of the earlier instant, which loses none of the sound.
const ATTACK_DB: f32 = -21.5;
/// A word may hover at that level for a long time, so its margin is narrower.
const WORD_ATTACK_DB: f32 = -20.2;
/// Its attack may come this long before its spectrum stands out of the noise.
const WORD_MARGIN_SECONDS: f64 = 0.03;
/// Sound this loud that runs into the attack, like the "s" of "seven", belongs to the hit.
const SUSTAINED_LEAD_IN_DB: f32 = -36.0;
/// Before a sharp hit it must be louder, since a clip that starts early sounds late.
const PERCUSSIVE_LEAD_IN_DB: f32 = -30.0;

/// The slowest hits, such as a step on grass, start and peak within these of their steepest part.
const LOOK_BACK_SECONDS: f64 = 0.3;
const LOOK_AHEAD_SECONDS: f64 = 0.6;
/// A hit that holds for this long is sustained: a word or a soft step.
const SUSTAINED_SECONDS: f64 = 0.08;
/// Such a hit rises so slowly that the envelope can still place it over a background this high.
const SUSTAINED_BACKGROUND_DB: f32 = -14.0;

/// The background is the top of the quietest stretch of this length: a few cycles of mains hum.
const BACKGROUND_SECONDS: f64 = 0.05;
// Multiples of the background. Each is more than noise reaches in the time that it is searched.
const WORD_OVER_BACKGROUND: f32 = 1.5;
const ATTACK_OVER_BACKGROUND: f32 = 2.5;
const LEAD_IN_OVER_BACKGROUND: f32 = 4.0;
/// With less room than this over the background, a lull cannot be told from noise.
const CLEAR_OF_BACKGROUND: f32 = 6.0;
/// A hit this near the start of a file may have been trimmed, and so have no background.
const TRIMMED_SECONDS: f64 = 0.15;

/// How long a lull may be between the first sound of a hit and the rest of it: a heel before its
/// sole's crunch, a trigger before its shot, and one cycle of a low note.
const SUSTAINED_LULL_SECONDS: f64 = 0.12;
const PERCUSSIVE_LULL_SECONDS: f64 = 0.04;
const NOISY_LULL_SECONDS: f64 = 0.008;
/// Any longer, and the faint sound is a thing of its own.
const LEAD_IN_LULL_SECONDS: f64 = 0.015;

/// A click of the lips is over in this time, and has then fallen this far under a word's attack.
/// The burst of a "k" or a "t" dies away more slowly.
const CLICK_SECONDS: f64 = 0.012;
const CLICK_FALL_DB: f32 = -12.0;
/// A vowel follows its consonant sooner than this.
const CLICK_SILENCE_SECONDS: f64 = 0.06;

/// In blocks.
#[derive(Debug, Clone, Copy)]
pub struct Attack {
    pub block: usize,
    /// Where the quiet sound that leads into it begins.
    pub lead_in: usize,
}

impl Attack {
    pub fn bare(block: usize) -> Self {
        Self {
            block,
            lead_in: block,
        }
    }
}

/// The attack of the hit found at `column`. It lies in `room`, a range of blocks, not empty.
pub fn place(survey: &Survey, column: usize, room: Range<usize>) -> Attack {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let edge = edge::steepest(survey, column, &room);
    let first = room
        .start
        .max(edge.saturating_sub(blocks(LOOK_BACK_SECONDS)));
    let end = room.end.min(edge + blocks(LOOK_AHEAD_SECONDS));
    let envelope = smoothed(&survey.envelope.power, first..end, blocks(ENVELOPE_SECONDS));
    let (before, after) = envelope.split_at(edge - first);

    let top = largest(after.iter().copied());
    let loud = after
        .iter()
        .filter(|&&power| power > top * power_ratio(-HOLD_DB))
        .count();
    let is_sustained = loud > blocks(SUSTAINED_SECONDS);
    let nothing_before = if first == 0 { 0.0 } else { top };
    let (valley, background) =
        quietest(before, blocks(BACKGROUND_SECONDS)).unwrap_or((0, nothing_before));

    // What comes first in a trimmed file is far over the take's floor, and is the hit itself.
    let is_trimmed = room.start == 0 && edge < blocks(TRIMMED_SECONDS);
    let floor = survey
        .noise
        .steady_at(0)
        .map_or(0.0, |noise| LEAD_IN_OVER_BACKGROUND * noise.power);
    let (valley, background) = if is_trimmed && LEAD_IN_OVER_BACKGROUND * floor < background {
        (0, floor)
    } else {
        (valley, background)
    };

    let wanted = top * power_ratio(ATTACK_DB);
    let threshold = wanted.max(ATTACK_OVER_BACKGROUND * background);
    let highest = if is_sustained {
        top * power_ratio(SUSTAINED_BACKGROUND_DB)
    } else {
        wanted
    };
    if threshold > highest {
        // The rise starts under noise or an earlier tail.
        return Attack::bare(if is_sustained {
            edge::foot_of_swell(survey, edge, room.start)
        } else {
            edge
        });
    }
    let lull = blocks(
        match (CLEAR_OF_BACKGROUND * background < wanted, is_sustained) {
            (false, _) => NOISY_LULL_SECONDS,
            (true, false) => PERCUSSIVE_LULL_SECONDS,
            (true, true) => SUSTAINED_LULL_SECONDS,
        },
    );
    let crossing = after.iter().position(|&power| power >= threshold);
    let rising = valley..before.len() + crossing.unwrap_or(0);
    let attack = earliest(&envelope, rising, threshold, lull);
    let lead_in_db = if is_sustained {
        SUSTAINED_LEAD_IN_DB
    } else {
        PERCUSSIVE_LEAD_IN_DB
    };
    let faint = (top * power_ratio(lead_in_db)).max(LEAD_IN_OVER_BACKGROUND * background);
    Attack {
        block: first + attack,
        lead_in: first
            + earliest(
                &envelope,
                valley..attack,
                faint,
                blocks(LEAD_IN_LULL_SECONDS),
            ),
    }
}

/// The attack of the word that fills `columns`. It follows a pause, so no lull need be judged.
pub fn of_word(survey: &Survey, columns: Range<usize>, room: Range<usize>) -> Attack {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let start = columns.start * BLOCKS_PER_COLUMN;
    let start = start
        .saturating_sub(blocks(WORD_MARGIN_SECONDS))
        .clamp(room.start, room.end - 1);
    let end = (columns.end * BLOCKS_PER_COLUMN).clamp(start + 1, room.end);
    let first = start
        .saturating_sub(blocks(LOOK_BACK_SECONDS))
        .max(room.start);
    let envelope = smoothed(&survey.envelope.power, first..end, blocks(ENVELOPE_SECONDS));
    let (before, word) = envelope.split_at(start - first);

    let top = largest(word.iter().copied());
    let background = quietest(before, blocks(BACKGROUND_SECONDS)).map_or(0.0, |(_, top)| top);
    let threshold = (top * power_ratio(WORD_ATTACK_DB)).max(WORD_OVER_BACKGROUND * background);
    let reaches = |blocks: Range<usize>, least: f32| {
        let least = least.max(WORD_OVER_BACKGROUND * background);
        (word.get(blocks)).is_none_or(|powers| powers.iter().any(|&power| power >= least))
    };
    let (click, silence) = (blocks(CLICK_SECONDS), blocks(CLICK_SILENCE_SECONDS));
    let is_click = |at: usize| {
        !reaches(
            at + click..at + 2 * click,
            threshold * power_ratio(CLICK_FALL_DB),
        ) && !reaches(at + click..at + silence, threshold)
    };
    let crossing = (0..word.len()).find(|&at| word[at] >= threshold && !is_click(at));
    let attack = before.len() + crossing.unwrap_or(0);
    let faint = (top * power_ratio(SUSTAINED_LEAD_IN_DB)).max(LEAD_IN_OVER_BACKGROUND * background);
    Attack {
        block: first + attack,
        lead_in: first + earliest(&envelope, 0..attack, faint, blocks(LEAD_IN_LULL_SECONDS)),
    }
}

/// How far back from the end of `blocks` the envelope keeps reaching `threshold`, over short lulls.
fn earliest(envelope: &[f32], blocks: Range<usize>, threshold: f32, lull: usize) -> usize {
    let mut earliest = blocks.end;
    for index in blocks.rev() {
        if envelope[index] >= threshold {
            earliest = index;
        } else if earliest - index >= lull {
            break;
        }
    }
    earliest
}

/// The mean of `width` blocks centred on the start of each of `blocks`.
fn smoothed(power: &[f32], blocks: Range<usize>, width: usize) -> Vec<f32> {
    let mut means = vec![0.0; blocks.len()];
    for shift in 0..width {
        let missing = (width / 2).saturating_sub(blocks.start + shift);
        let from = (blocks.start + shift + missing - width / 2).min(power.len());
        for (mean, power) in means.iter_mut().skip(missing).zip(&power[from..]) {
            *mean += power / width as f32;
        }
    }
    means
}

/// Where the stretch of `width` with the lowest top begins, and that top.
fn quietest(envelope: &[f32], width: usize) -> Option<(usize, f32)> {
    // It moves by a tenth of its width at a time.
    const PARTS: usize = 10;
    let part = width.div_ceil(PARTS);
    let top_of = |values: &[f32]| largest(values.iter().copied());
    let tops: Vec<f32> = envelope.chunks_exact(part).map(top_of).collect();
    let stretches = tops.windows(PARTS).map(top_of).enumerate();
    let (index, top) = stretches.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((index * part, top))
}
