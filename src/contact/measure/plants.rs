//! When a foot lands. A stance is a stretch in which the sole is down and grips, and a plant is the
//! start of one that follows a step. Lengths are in legs.

use std::ops::Range;

use super::geometry::{highest, lowest, runs};
use super::limits::{DOWN, GRIP_SPEED, RISER, SAME_PLACE, TOUCH};
use super::timeline::Timeline;
use super::track::{Sole, Tracks};

/// A foot that is lifted this high has taken a step, wherever it comes down.
pub const RAISED: f64 = 0.15;
/// The least swing, from behind the hips to before them, that counts as a stride.
pub const SWING: f64 = 0.15;
/// A foot that moves to a new place need rise only this far. One that doesn't rise is sliding.
const SKIM: f64 = 0.008;
/// A sole that has slowed to this share of its swing's speed is coming to a stop.
const BRAKED: f64 = 0.4;
/// One that is faster than this share is still swinging, however low it is.
const SWINGING: f64 = 0.7;
/// Legs a second. A foot that sinks more slowly, and stays where it is, is a capture drifting.
const DRIFT: f64 = 0.08;

// In seconds.
/// A sole that stays on the floor this long has landed, even if it slides.
const SKID: f64 = 0.2;
/// The time that a foot takes to settle after it grips.
const SETTLING: f64 = 0.12;
/// No step is quicker. A foot that is up for less has bounced, or its marker has jumped.
const QUICKEST: f64 = 0.08;
/// A sole that falls through the last of its height in this time strikes, and does not skim.
const STRIKING: f64 = 0.04;
/// A sole that is braking on the floor has landed within this time, however long it then slides.
const SLIDING: f64 = 0.08;

/// One foot through a clip.
pub struct Foot<'a> {
    pub sole: &'a Sole,
    pub height: &'a [f64],
    pub timeline: &'a Timeline,
    pub tracks: &'a Tracks,
}

#[derive(Debug, Clone, Copy)]
pub struct Landing {
    /// An index, which may be fractional.
    pub at: f64,
    /// How far the move before it passes the least that counts as a step: a plant has 1 or more.
    pub clearness: f64,
    /// The index from which the sole was on the floor, and well short of its swing's speed.
    pub touch: f64,
}

impl Foot<'_> {
    /// Every start of a stance, whether or not a step came before it.
    pub fn landings(&self) -> Vec<Landing> {
        let stances = self.stances();
        let befores = std::iter::once(0..0).chain(stances.iter().cloned());
        (befores.zip(&stances))
            .filter(|(_, stance)| stance.start > 0)
            .map(|(before, stance)| {
                let (at, touch) = self.moment(before.end..stance.start);
                Landing {
                    at,
                    touch,
                    clearness: self.clearness(before, stance.clone()),
                }
            })
            .collect()
    }

    fn stances(&self) -> Vec<Range<usize>> {
        let Self { sole, height, .. } = *self;
        let mut holds = vec![false; height.len()];
        for down in runs(height.iter().map(|&height| height < DOWN)) {
            down.clone().for_each(|at| holds[at] = sole.grips(at));
            // A standing foot may never grip: it is loosely keyed, or the game is to turn the body.
            // It still falls behind the hips, where one that only scuffs the floor gains on them.
            let on_floor = down.clone().filter(|&at| height[at] < TOUCH);
            let stands = match self.tracks.travels {
                true => sole.lead[down.end - 1] < sole.lead[down.start] - SAME_PLACE,
                false => {
                    let speed = |at: usize| sole.slip[at].length();
                    let before = down.start.saturating_sub(self.timeline.span(SKID))..down.start;
                    on_floor.clone().count() >= self.timeline.span(SKID)
                        || lowest(on_floor.clone().map(speed)) < BRAKED * highest(before.map(speed))
                }
            };
            if stands && !holds[down].contains(&true) {
                on_floor.for_each(|at| holds[at] = true);
            }
        }
        runs(holds.into_iter())
    }

    /// The lowest that the sole gets in `indices`, as far as the clip has them.
    fn bottom(&self, indices: Range<usize>) -> f64 {
        let end = indices.end.min(self.height.len());
        lowest(self.height[indices.start..end].iter().copied())
    }

    /// See [`Landing::clearness`]. `before` and `after` are the stances on either side of the move.
    fn clearness(&self, before: Range<usize>, after: Range<usize>) -> f64 {
        let Self {
            sole,
            timeline,
            tracks,
            ..
        } = *self;
        let swing = before.end..after.start;
        let peak = highest(self.height[swing.clone()].iter().copied());
        // Captured feet seldom rest at zero, so a small lift is told from the stances beside it.
        let stances = [before, after]
            .into_iter()
            .filter(|stance| !stance.is_empty());
        let lift = peak - highest(stances.map(|stance| self.bottom(stance))).max(0.0);
        let moved = sole.moved(swing.start, swing.end);
        let stride = highest(sole.lead[swing.clone()].iter().copied()) - sole.lead[swing.start];
        let floor = |index: usize| sole.altitude[index] - self.height[index];
        let climbed = (floor(swing.end) - floor(swing.start)).abs();

        let top = swing.clone().rfind(|&at| self.height[at] == peak);
        let descent = (peak - self.height[swing.end])
            / timeline.seconds(swing.end - top.unwrap_or(swing.start));
        let opens = swing.start == 0;

        // Each kind of step is a ratio to its least. Any one kind will do.
        let mut clearness = (peak / RAISED).max(climbed / RISER);
        // A dragged foot strides too, unless it is only swept round by a spin.
        if tracks.travels && (lift > SKIM || !tracks.spins) {
            clearness = clearness.max(stride / SWING);
        }
        // Under a moving body, a foot that lifts without striding has only bounced or rolled. But
        // a clip that starts, stops or turns has no one way that is forwards.
        let carried = !opens && tracks.travels && tracks.speeds[swing.end] > GRIP_SPEED;
        if !carried || (!timeline.looped && moved > 2.0 * SWING) {
            let on_the_spot = (lift / DOWN).min(descent / DRIFT);
            let to_a_new_place = (lift / SKIM).min(moved / SAME_PLACE);
            clearness = clearness.max(on_the_spot).max(to_a_new_place);
        }
        // A low movement must also take time, unless the clip opens on the very end of it.
        let lasts = timeline.seconds(swing.len()) / QUICKEST;
        clearness.min(lasts.max(peak / if opens { DOWN } else { RAISED }))
    }

    /// A sole that comes straight down lands between its gripping and its touching. One that skims
    /// in lands as it grips. Gives [`Landing::at`] and [`Landing::touch`].
    fn moment(&self, swing: Range<usize>) -> (f64, f64) {
        let Self { sole, timeline, .. } = *self;
        let grip = swing.end;
        let settled = grip + timeline.span(SETTLING);
        let floor = self.bottom(grip..settled).max(0.0);
        let touches = |index: usize| self.height[index] < floor + TOUCH;
        let speed = |index: usize| sole.slip[index].length();
        let fastest = highest(swing.clone().map(speed));
        let slower_than = |share: f64| {
            let slides = |&at: &usize| touches(at) && speed(at) < share * fastest;
            swing.clone().rev().take_while(slides).count()
        };
        let braking = slower_than(BRAKED);
        let above = (grip - braking).saturating_sub(timeline.span(STRIKING));
        let early = match self.height[above] > floor + DOWN {
            true => braking / 2,
            false => 0,
        };
        let early = early.max(braking.saturating_sub(timeline.span(SLIDING)));
        let after = grip..settled.min(self.height.len());
        let sinking = after.take_while(|&at| !touches(at)).count();
        let at = (grip - early) as f64 + sinking as f64 / 2.0;
        (at, (grip - slower_than(SWINGING)) as f64)
    }
}
