//! Where a rise shows on the fine envelope, when noise or an earlier tail hides its very start.

use std::ops::Range;

use crate::slice::level::{SILENCE_POWER, largest, place_of_largest};
use crate::slice::survey::{BLOCKS_PER_COLUMN, Survey};

/// A column's rise compares the 15 ms after it with the 25 before, so its edge is about that near.
const EARLIEST_SECONDS: f64 = 0.025;
const LATEST_SECONDS: f64 = 0.02;
/// A jump is from one span to the next. The first covers a cycle of a low ring.
const BEHIND_SECONDS: f64 = 0.012;
const AHEAD_SECONDS: f64 = 0.006;
/// A jump between levels under this share of the loudest (25 dB down) counts for little.
const FLOOR_SHARE: f32 = 1.0 / 300.0;

/// A swell is followed back in these steps, on means long enough to even out its crackles.
const SWELL_STEP_SECONDS: f64 = 0.005;
const SWELL_MEAN_SECONDS: f64 = 0.03;
/// Its valley is looked for this far back.
const SWELL_SECONDS: f64 = 0.15;
/// It has begun once it is this many times its valley, which a tail does not flicker up to.
const OVER_VALLEY: f32 = 3.0;

/// The block near `column` at which power and brightness together jump the most.
pub fn steepest(survey: &Survey, column: usize, room: &Range<usize>) -> usize {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let centre = column * BLOCKS_PER_COLUMN;
    let inside = |block: usize| block.clamp(room.start, room.end - 1);
    let near = inside(centre.saturating_sub(blocks(EARLIEST_SECONDS)))
        ..=inside(centre + blocks(LATEST_SECONDS));

    let mut jumps = vec![1.0; near.clone().count()];
    for curve in [&survey.envelope.power, &survey.envelope.brightness] {
        let mean = |from: usize, to: usize, length: usize| {
            curve[from..to.min(curve.len())].iter().sum::<f32>() / length as f32
        };
        let (ahead, behind) = (blocks(AHEAD_SECONDS), blocks(BEHIND_SECONDS));
        let afters: Vec<f32> = near.clone().map(|at| mean(at, at + ahead, ahead)).collect();
        let floor = largest(afters.iter().copied()) * FLOOR_SHARE + SILENCE_POWER;
        for ((jump, after), at) in jumps.iter_mut().zip(afters).zip(near.clone()) {
            *jump *= (after + floor) / (mean(at.saturating_sub(behind), at, behind) + floor);
        }
    }
    near.start() + place_of_largest(jumps)
}

/// Where the swell that is under way at `edge` left the valley before it, but not before `first`.
/// That is `edge` itself for a sound that starts at once.
pub fn foot_of_swell(survey: &Survey, edge: usize, first: usize) -> usize {
    let blocks = |seconds| survey.grid.blocks(seconds);
    let (step, width) = (blocks(SWELL_STEP_SECONDS), blocks(SWELL_MEAN_SECONDS));
    let earliest = (edge.saturating_sub(blocks(SWELL_SECONDS))).max(first + width);
    let before = |at: usize| {
        let sum = |curve: &[f32]| curve[at - width..at].iter().sum::<f32>().sqrt();
        sum(&survey.envelope.power) * sum(&survey.envelope.brightness)
    };
    let levels: Vec<f32> = (earliest..=edge).rev().step_by(step).map(before).collect();
    let valley = levels.iter().copied().fold(f32::MAX, f32::min);
    let steps = levels
        .iter()
        .position(|&level| level <= OVER_VALLEY * valley);
    edge - step * steps.unwrap_or(0)
}
