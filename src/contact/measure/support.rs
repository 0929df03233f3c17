//! Whether anything bears the body, or it is in water or in the air. Lengths are in legs.

use std::ops::Range;

use super::geometry::{highest, lowest, median, runs};
use super::limits::{BRISK, SUNKEN, TOUCH};
use super::timeline::Timeline;
use super::track::{Sole, Tracks};

/// Hips that are lower than this over the feet are not standing on them.
const UPRIGHT: f64 = 0.5;
/// Seconds for which a body may be off its feet with no leap to be seen, as in a run.
const FLIGHT: f64 = 0.3;
/// Legs a second squared. A leap is drawn with at least this much gravity, a fifth of the real one.
const GRAVITY: f64 = 2.0;
/// The share of the clip for which a standing body may seem to be off its feet, by noise.
const UNBORNE: f64 = 0.1;
/// A sole that bears the body is this near its floor, noise included.
const ON_FLOOR: f64 = 1.5 * TOUCH;
/// The share of a clip that plays once for which it may hang, and still have a landing.
const FALLING: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Support {
    /// The feet bear the body, and it leaps when they don't.
    Firm,
    /// The feet move as if over a floor, but only touch it. Kicking in the air can look the same.
    Slight,
    /// They are in water or in the air throughout.
    Nothing,
}

/// Whether every foot comes down exactly to the rig's floor, which is no accident.
pub fn taps(Tracks { soles, floor, .. }: &Tracks) -> bool {
    let bottom = |sole: &Sole| lowest(sole.altitude.iter().copied());
    floor.is_some_and(|floor| {
        soles
            .iter()
            .all(|sole| (bottom(sole) - floor).abs() < TOUCH)
    })
}

/// `floats` says that the feet stay away from the floor that the rig rests on.
pub fn of(heights: &[Vec<f64>], tracks: &Tracks, timeline: &Timeline, floats: bool) -> Support {
    let (hips, soles) = (&tracks.hips, &tracks.soles);
    // A swimmer's feet may brush the rig's floor, but its hips are as low as they are.
    let over_feet = |index: usize| hips[index] - lowest(soles.iter().map(|s| s.altitude[index]));
    let upright = match tracks.floor {
        Some(floor) => highest(hips.iter().copied()) - floor > UPRIGHT / 2.0,
        None => median((0..hips.len()).map(over_feet)) > UPRIGHT,
    };
    if !upright || (floats && timeline.looped && tracks.speed < BRISK / 2.0) {
        return Support::Nothing;
    }

    // A foot on a floor stays at its lowest, where one that sways in the air only passes through.
    let is_borne = |index: usize| {
        heights
            .iter()
            .any(|height| (-SUNKEN..ON_FLOOR).contains(&height[index]))
    };
    let unborne = runs((0..hips.len()).map(|index| !is_borne(index)));
    let hangs = |spell: &Range<usize>| {
        let seconds = timeline.seconds(spell.len());
        let ends = hips[spell.start].min(hips[spell.end - 1]);
        let rise = highest(hips[spell.clone()].iter().copied()) - ends;
        // With no floor of the rig's to vouch for the feet, even a short spell must be a leap.
        (seconds > FLIGHT || tracks.floor.is_none()) && rise < GRAVITY * seconds * seconds / 8.0
    };
    let share = |keeps: &dyn Fn(&Range<usize>) -> bool| {
        let spells = unborne.iter().filter(|spell| keeps(spell));
        spells.map(Range::len).sum::<usize>() as f64 / hips.len() as f64
    };
    // A jump whose height is left to the game may hang, but it starts or ends by standing.
    let stands = tracks.floor.is_some_and(|floor| {
        let all_down = |index: usize| {
            soles
                .iter()
                .all(|sole| (sole.altitude[index] - floor).abs() < ON_FLOOR)
        };
        let mut spells = runs((0..hips.len()).map(all_down)).into_iter();
        spells.any(|spell| timeline.seconds(spell.len()) > FLIGHT)
    });
    let lands = !timeline.looped && (tracks.floor.is_some() || share(&hangs) < FALLING);
    if share(&|_| true) < UNBORNE || stands || lands {
        Support::Firm
    } else if share(&hangs) < UNBORNE || tracks.speed > BRISK || taps(tracks) {
        Support::Slight
    } else {
        Support::Nothing
    }
}
