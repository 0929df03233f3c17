//! How hard a contact is, from 0 to 1. Lengths are in legs, and speeds in legs a second.
//!
//! The floor has to stop the body's fall, so that counts in full. The foot's own descent and the
//! pace count less and less as they grow, since animators exaggerate them: they order the gaits,
//! and cannot lift a sprint over a jump's landing.

use super::geometry::{highest, lowest};
use super::timeline::Timeline;
use super::track::Tracks;

/// Seconds before a plant in which the foot and the body are on their way down.
const DESCENT: f64 = 0.15;
/// Seconds over which a speed is taken: longer than a marker's jitter.
const WINDOW: f64 = 0.04;
/// Seconds from the top of a jump to its landing. The knees give for half as long again.
const FALL: f64 = 0.3;
/// Seconds. The hips' whole drop counts as the speed that would cover it in this time.
const DROP: f64 = 0.5;
/// The most that the foot's descent can add, and the most that the pace can.
const SOLE: f64 = 0.5;
const PACE: f64 = 1.5;
/// The speed at which each adds half of that: a walk that is about to break into a run.
const HALF_WAY: f64 = 2.0;
/// The impact that has a strength of a half: that of a brisk walk.
const MIDDLING: f64 = 1.3;
/// The speed of a strike that has that strength: a light jab.
const JAB: f64 = 4.0;

pub fn of_plant(tracks: &Tracks, foot: usize, index: usize, timeline: &Timeline) -> f64 {
    let (window, last) = (timeline.span(WINDOW), tracks.hips.len() - 1);
    let before = |seconds: f64| index.saturating_sub(timeline.span(seconds))..=index.min(last);
    let descent = |altitude: &[f64]| {
        let fallen = |from: usize| altitude[from] - altitude[(from + window).min(last)];
        highest(before(DESCENT).map(fallen)).max(0.0) / timeline.seconds(window)
    };
    let after = index.min(last)..=(index + timeline.span(FALL / 2.0)).min(last);
    let hips = |at: usize| tracks.hips[at];
    let drop = highest(before(FALL).map(hips)) - lowest(after.map(hips));
    let tapered = |speed: f64| speed / (speed + HALF_WAY);
    let impact = descent(&tracks.hips)
        + drop / DROP
        + SOLE * tapered(descent(&tracks.soles[foot].altitude))
        + PACE * tapered(tracks.speeds[index.min(last)]);
    of_ratio(impact / MIDDLING)
}

pub fn of_strike(speed: f64) -> f64 {
    of_ratio(speed / JAB)
}

/// Energy goes with the square of a speed.
fn of_ratio(ratio: f64) -> f64 {
    1.0 - 1.0 / (1.0 + ratio * ratio)
}
