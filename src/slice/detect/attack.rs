//! Places a hit's attack on the fine envelope: the start of its rise, not its loudest sample.

use std::ops::Range;

use crate::slice::level::{SILENCE_POWER, largest, place_of_largest, power_ratio};
use crate::slice::survey::{BLOCKS_PER_COLUMN, Survey};

/// The attack is where the 2 ms envelope first comes within 20 dB of the hit's top. The margin
/// settles a close call in favour of the earlier instant, which loses none of the sound.
const ATTACK_DB: f32 = -21.5;
/// A word may hover at that level for a long time, so its margin is narrower.
const WORD_ATTACK_DB: f32 = -20.2;
/// Its attack may come this long before its spectrum stands out of the noise.
const WORD_MARGIN_SECONDS: f64 = 0.03;
/// Sound this loud that runs into the attack, like the "s" of "seven", belongs to the hit.
const SUSTAINED_LEAD_IN_DB: f32 = -36.0;
const PERCUSSIVE_LEAD_IN_DB: f32 = -30.0;

const LOOK_BACK_SECONDS: f64 = 0.3;
const LOOK_AHEAD_SECONDS: f64 = 0.6;
/// A hit that stays within 10 dB of its top for this long is sustained: a word or a soft step.
const SUSTAINED_SECONDS: f64 = 0.08;
/// How long a lull may be between the first sound of a hit and the rest of it.
const SUSTAINED_LULL_SECONDS: f64 = 0.12;
const PERCUSSIVE_LULL_SECONDS: f64 = 0.04;
const NOISY_LULL_SECONDS: f64 = 0.008;
const LEAD_IN_LULL_SECONDS: f64 = 0.015;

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
    let edge = steepest_edge(survey, column, &room);
    let first = room
        .start
        .max(edge.saturating_sub(blocks(LOOK_BACK_SECONDS)));
    let end = room.end.min(edge + blocks(LOOK_AHEAD_SECONDS));
    let envelope = smoothed(&survey.envelope.power, first..end, blocks(0.002));
    let (before, after) = envelope.split_at(edge - first);

    let top = largest(after.iter().copied());
    let loud = after.iter().filter(|&&power| power > top / 10.0).count();
    let is_sustained = loud > blocks(SUSTAINED_SECONDS);
    let nothing_before = if first == 0 { 0.0 } else { top };
    let (valley, background) = quietest(before, blocks(0.05)).unwrap_or((0, nothing_before));

    let wanted = top * power_ratio(ATTACK_DB);
    let threshold = wanted.max(2.5 * background);
    if threshold > if is_sustained { top / 25.0 } else { wanted } {
        // The rise starts under noise or an earlier tail, so its steepest part is all that shows.
        return Attack::bare(edge);
    }
    let lull = blocks(match (6.0 * background < wanted, is_sustained) {
        (false, _) => NOISY_LULL_SECONDS,
        (true, false) => PERCUSSIVE_LULL_SECONDS,
        (true, true) => SUSTAINED_LULL_SECONDS,
    });
    let crossing = after.iter().position(|&power| power >= threshold);
    let rising = valley..before.len() + crossing.unwrap_or(0);
    let attack = earliest(&envelope, rising, threshold, lull);
    let lead_in_db = if is_sustained {
        SUSTAINED_LEAD_IN_DB
    } else {
        PERCUSSIVE_LEAD_IN_DB
    };
    let faint = (top * power_ratio(lead_in_db)).max(4.0 * background);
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
    let envelope = smoothed(&survey.envelope.power, first..end, blocks(0.002));
    let (before, word) = envelope.split_at(start - first);

    let top = largest(word.iter().copied());
    let background = quietest(before, blocks(0.05)).map_or(0.0, |(_, top)| top);
    let threshold = (top * power_ratio(WORD_ATTACK_DB)).max(1.5 * background);
    let crossing = word.iter().position(|&power| power >= threshold);
    let attack = before.len() + crossing.unwrap_or(0);
    let faint = (top * power_ratio(SUSTAINED_LEAD_IN_DB)).max(4.0 * background);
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

/// The block near `column` at which power and brightness together jump the most.
pub fn steepest_edge(survey: &Survey, column: usize, room: &Range<usize>) -> usize {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let centre = column * BLOCKS_PER_COLUMN;
    let inside = |block: usize| block.clamp(room.start, room.end - 1);
    let near = inside(centre.saturating_sub(blocks(0.025)))..=inside(centre + blocks(0.02));

    let mut jumps = vec![1.0; near.clone().count()];
    for curve in [&survey.envelope.power, &survey.envelope.brightness] {
        let mean = |from: usize, to: usize, length: usize| {
            curve[from..to.min(curve.len())].iter().sum::<f32>() / length as f32
        };
        let (ahead, behind) = (blocks(0.006), blocks(0.012));
        let afters: Vec<f32> = near.clone().map(|at| mean(at, at + ahead, ahead)).collect();
        let floor = largest(afters.iter().copied()) / 300.0 + SILENCE_POWER;
        for ((jump, after), at) in jumps.iter_mut().zip(afters).zip(near.clone()) {
            *jump *= (after + floor) / (mean(at.saturating_sub(behind), at, behind) + floor);
        }
    }
    near.start() + place_of_largest(jumps)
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
    const PARTS: usize = 10;
    let part = width.div_ceil(PARTS);
    let top_of = |values: &[f32]| largest(values.iter().copied());
    let tops: Vec<f32> = envelope.chunks_exact(part).map(top_of).collect();
    let stretches = tops.windows(PARTS).map(top_of).enumerate();
    let (index, top) = stretches.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((index * part, top))
}
