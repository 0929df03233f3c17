//! The plain rule: a contact is wherever a bone enters the bottom of its own travel.

use super::body::Body;
use super::geometry::{highest, lowest};
use super::timeline::Timeline;

/// The share of its travel within which a bone is down.
const BAND: f64 = 0.05;
/// Travel, in legs, that is only the rounding of a bone that stands still.
const ROUNDING: f64 = 1e-4;

/// The bone's height over its lowest at each index, and the indices at which it enters the band.
pub fn measure(bone: usize, body: &Body, timeline: &Timeline) -> (Vec<f64>, Vec<f64>) {
    let of_bone = |(_, sample)| timeline.motion.origin(sample, bone).y / body.leg;
    let altitudes = timeline.samples().map(of_bone);
    let bottom = lowest(altitudes.clone());
    let heights: Vec<f64> = altitudes.map(|altitude| altitude - bottom).collect();
    let travel = highest(heights.iter().copied());
    let inside = |index: usize| travel > ROUNDING && heights[index] < BAND * travel;
    let enters = |&index: &usize| index > 0 && inside(index) && !inside(index - 1);
    let entries = timeline.lap().filter(enters).map(|at| at as f64).collect();
    (heights, entries)
}
