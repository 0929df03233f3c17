//! Clips that change level, such as a climb or a drop from a ledge, have no one floor.

use super::geometry::{Vector, median};
use super::ground::GRIP_SPEED;
use super::path::Sample;
use super::plants::runs;
use super::rig::Motion;
use super::slide;

/// Feet that all end this many legs higher or lower than they began have changed level.
const STOREY: f64 = 0.15;
/// Seconds for which a foot must rest to show a tread.
const TREAD: f64 = 0.08;
/// The share of the clip for which each foot must rest.
const RESTING: f64 = 0.3;
/// The sines of 15° and 55°. Feet that slide at less of a slope are on a floor, and at more of one
/// are treading water.
const PITCH: std::ops::Range<f64> = 0.26..0.82;
/// How far a resting sole's velocity may be from that of sliding stairs, as a share of it.
const STEADY: f64 = 0.25;

pub struct Stairs {
    /// Their velocity, under a clip that climbs on the spot.
    pub slide: Vector,
    /// For each foot, the sole's distance from the level at which it next rests.
    pub heights: Vec<Vec<f64>>,
}

/// `drift` is the hips' mean velocity.
pub fn find(paths: &[Vec<Sample>], motion: &Motion, up: Vector, drift: Vector) -> Option<Stairs> {
    let usual = slide::usual(paths);
    let on_the_spot = drift.length() < GRIP_SPEED
        && usual.length() > GRIP_SPEED
        && PITCH.contains(&usual.unit().dot(up).abs());
    let slide = if on_the_spot {
        usual
    } else {
        Vector::default()
    };
    let slack = if on_the_spot {
        STEADY * slide.length()
    } else {
        GRIP_SPEED
    };
    let mut climbs = Vec::new();
    let mut heights = Vec::new();
    for path in paths {
        let altitude =
            |index: usize| (path[index].place - slide * (index as f64 * motion.interval())).dot(up);
        let at_rest = |sample: &Sample| (sample.velocity - slide).length() < slack;
        let mut treads = vec![None; path.len()];
        for run in runs(&path.iter().map(at_rest).collect::<Vec<_>>()) {
            if run.len() >= motion.span(TREAD) || run.end == path.len() {
                treads[run.clone()].fill(Some(median(run.map(altitude))));
            }
        }
        if (treads.iter().flatten().count() as f64) < RESTING * path.len() as f64 {
            return None;
        }
        // In a loop, the tread after the last is the first, one cycle's climb further on.
        let climb = altitude(path.len() - 1) - altitude(0);
        let mut next = treads.iter().flatten().next()? + climb;
        let mut above = vec![0.0; path.len()];
        for index in (0..path.len()).rev() {
            next = treads[index].unwrap_or(next);
            above[index] = (altitude(index) - next).abs();
        }
        climbs.push(climb);
        heights.push(above);
    }
    let all = |way: f64| climbs.iter().all(|climb| climb * way > STOREY);
    (all(1.0) || all(-1.0)).then_some(Stairs { slide, heights })
}
