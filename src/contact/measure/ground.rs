//! How high each sole is over its floor. Lengths are in legs.

use super::body::Body;
use super::geometry::{highest, lowest, quantile};
use super::limits::{BRISK, DOWN, RISER, SUNKEN, TOUCH};
use super::support::{self, Support, taps};
use super::timeline::Timeline;
use super::track::{Sole, Tracks};
use super::treads;

/// The share of a gripping foot's samples that lie under a floor on which it never rests.
const BRIEF_STANCE: f64 = 0.2;
/// The least that hips travel to stand on another level: the depth of a stair.
const NEXT_STEP: f64 = 0.25;
/// Hips that rise and fall by less than this have lost their track, as in many retargeted clips.
const PINNED: f64 = 0.001;
/// The most that this lifts a standing foot, and the least by which a knee shortens its leg.
const BOB: f64 = 0.1;

#[derive(Debug)]
pub struct Ground {
    /// For each foot, its height over its floor at each index.
    pub heights: Vec<Vec<f64>>,
    pub support: Support,
    /// The rig has a floor of its own, and the feet stop elsewhere.
    pub floats: bool,
}

impl Ground {
    pub fn under(body: &Body, tracks: &Tracks, timeline: &Timeline) -> Self {
        let mut treads = treads::find(tracks, timeline);
        let hips = || tracks.hips.iter().copied();
        let (moves, rise) = (tracks.range > NEXT_STEP, highest(hips()) - lowest(hips()));
        let climbs = moves && rise > RISER;
        // A body that keeps its level has one floor, so a foot that rests elsewhere is dangling.
        if let Some(floor) = tracks.floor.filter(|_| body.grounded && !climbs) {
            let drifted = |level: f64| moves && (level - floor).abs() < RISER;
            for treads in &mut treads {
                treads.retain(|tread| tracks.is_on_rigs_floor(tread.level) || drifted(tread.level));
            }
        }
        // A foot that sinks a little way through the rig's floor met it on the way.
        for treads::Tread { level, .. } in treads.iter_mut().flatten() {
            let sunken = |floor: &f64| (0.0..SUNKEN).contains(&(floor - *level));
            *level = tracks.floor.filter(sunken).unwrap_or(*level);
        }
        let shared = shared_floor(tracks);
        let over_floor = |(sole, treads): (&Sole, &Vec<treads::Tread>)| -> Vec<f64> {
            let floor = treads::floor_under(sole, treads)
                .unwrap_or_else(|| vec![touched_floor(sole, shared, tracks); sole.altitude.len()]);
            let pairs = sole.altitude.iter().zip(floor);
            pairs.map(|(altitude, floor)| altitude - floor).collect()
        };
        let mut heights: Vec<Vec<f64>> = tracks.soles.iter().zip(&treads).map(over_floor).collect();

        if tracks.travels && rise < PINNED && has_knees(body, timeline) {
            restore_bob(&mut heights, &tracks.soles);
        }
        let levels = || treads.iter().flatten().map(|tread| tread.level);
        let meets_floor = levels().any(|level| tracks.is_on_rigs_floor(level))
            || (tracks.floor.is_some()
                && (tracks.speed > BRISK || taps(tracks) || !timeline.looped));
        let floats = body.grounded && !meets_floor && !climbs;
        Self {
            support: support::of(&heights, tracks, timeline, floats),
            floats,
            heights,
        }
    }
}

fn gripping_altitudes(sole: &Sole) -> impl Iterator<Item = f64> {
    let gripping = (0..sole.altitude.len()).filter(|&index| sole.grips(index));
    gripping.map(|index| sole.altitude[index])
}

fn shared_floor(tracks: &Tracks) -> f64 {
    let soles = tracks.soles.iter();
    quantile(soles.clone().flat_map(gripping_altitudes), BRIEF_STANCE)
        .unwrap_or_else(|| lowest(soles.flat_map(|sole| sole.altitude.iter().copied())))
}

/// The floor of a foot that never rests, as in a run: where it grips, if that is near the others.
fn touched_floor(sole: &Sole, shared: f64, tracks: &Tracks) -> f64 {
    let own = quantile(gripping_altitudes(sole), BRIEF_STANCE).unwrap_or(shared);
    let own = own.max(shared - DOWN).min(shared + DOWN);
    // A foot that only taps is hardly ever at its lowest.
    let bottom = lowest(sole.altitude.iter().copied());
    (tracks.floor).map_or(own, |floor| own.min(bottom + TOUCH).max(floor))
}

/// A stiff leg is as long all through its swing, and was animated with no bob in mind.
fn has_knees(body: &Body, Timeline { motion, .. }: &Timeline) -> bool {
    body.feet.iter().all(|foot| {
        let length = |at| (motion.origin(at, foot.bone) - motion.origin(at, body.hips)).length();
        let lengths = || (0..motion.samples()).map(length);
        highest(lengths()) - lowest(lengths()) > BOB * body.leg
    })
}

/// Hips that cannot dip hold the feet over the floor at each stride's ends. The body would have
/// come down onto the lowest foot that grips.
fn restore_bob(heights: &mut [Vec<f64>], soles: &[Sole]) {
    for at in 0..heights.first().map_or(0, Vec::len) {
        let gripping = heights.iter().zip(soles).filter(|(_, sole)| sole.grips(at));
        let gap = lowest(gripping.map(|(heights, _)| heights[at]));
        if (0.0..BOB).contains(&gap) {
            heights.iter_mut().for_each(|heights| heights[at] -= gap);
        }
    }
}
