//! When a foot lands. Results are positions in samples, which may be fractional.

use super::geometry::{highest, lowest};
use super::ground::{DOWN, Footing};
use super::rig::Motion;

// In legs.
/// A sole this near its floor touches it.
const TOUCH: f64 = 0.005;
/// One that is lifted this high has taken a step, wherever it comes down.
const RAISED: f64 = 0.15;
/// The least swing, from behind the hips to before them, that counts as a step.
const SWING: f64 = 0.15;
/// A foot that moves to a new place need rise only this far over its stances.
const SKIM: f64 = 0.015;
/// Legs a second. No foot that is about to land goes faster than this, unless it is running.
const SNAP: f64 = 4.0;

// In seconds.
/// A sole that stays on the floor this long has landed, even if it slides.
const SKID: f64 = 0.2;
/// The most by which touching and gripping lie apart in one landing.
const LANDING: f64 = 0.15;
/// A foot that is up for less than this has bounced.
const BOUNCE: f64 = 0.08;

/// The share of its travel within which a bone is down, by the plain rule.
const BAND: f64 = 0.05;
/// Travel, in legs, that is only the rounding of a bone that stands still.
const ROUNDING: f64 = 1e-4;

/// Midway between the sole's touching the floor and its gripping. A touch with no grip is a
/// scuff, and a grip with no lift or step before it is the same stance going on.
pub fn by_sole(foot: &Footing, motion: &Motion, looped: bool, travels: bool) -> Vec<f64> {
    let cycle = motion.samples() - 1;
    // Three turns of a loop give the middle one a past and a future.
    let length = if looped { 3 * cycle } else { cycle + 1 };
    let at = |index: usize| if looped { index % cycle } else { index };
    let height = |index: usize| foot.height[at(index)];
    let mut holds: Vec<bool> = (0..length)
        .map(|index| height(index) < DOWN && foot.still[at(index)])
        .collect();
    let down: Vec<bool> = (0..length).map(|index| height(index) < DOWN).collect();
    for run in runs(&down) {
        let on_floor = |&index: &usize| height(index) < 2.0 * TOUCH;
        let backwards = foot.lead[at(run.end - 1)] <= foot.lead[at(run.start)] || !travels;
        if !holds[run.clone()].contains(&true)
            && backwards
            && run.clone().filter(on_floor).count() >= motion.span(SKID)
        {
            run.filter(on_floor).for_each(|index| holds[index] = true);
        }
    }

    let mut plants = Vec::new();
    let mut left_at = 0;
    for hold in runs(&holds) {
        let swing = std::mem::replace(&mut left_at, hold.end)..hold.start;
        let lifted = swing.clone().rfind(|&index| !down[index]);
        let lead = |index: usize| foot.lead[at(index)];
        let swung = highest(swing.clone().map(lead)) - lead(swing.start) > SWING;
        let slips = swing.clone().map(|index| foot.slip[at(index)]);
        let moved = slips.sum::<f64>() * motion.interval();
        let peak = highest(swing.clone().map(height));
        let (grip, reach) = (hold.start, motion.span(LANDING));
        let to = (grip + reach).min(length);
        // Captured feet seldom rest at zero, so a small lift is told from the stances beside it.
        let before = lowest((swing.start.saturating_sub(reach)..=swing.start).map(height));
        let after = lowest((grip..to).map(height));
        let rise = peak - before.max(after);
        let skimmed = rise > SKIM && moved > 2.0 * SWING && !(travels && looped);
        // While the body travels, a foot that lifts without swinging has only bounced or rolled.
        let is_step = match lifted {
            _ if swing.start == 0 && snaps(foot, grip, motion) => false,
            Some(_) if peak > RAISED || swing.start == 0 => true,
            // A clip that turns or stops has no one way that is forwards.
            Some(_) if travels => swung || (!looped && moved > 2.0 * SWING),
            Some(_) => swing.len() > motion.span(BOUNCE) && (rise > DOWN - TOUCH || moved > SWING),
            None => (travels && swung) || skimmed,
        };
        if !is_step {
            continue;
        }
        let from = lifted.unwrap_or(grip).max(grip.saturating_sub(reach));
        let rest = after.max(0.0);
        let touch = (from..to)
            .find(|&index| height(index) < rest + TOUCH)
            .unwrap_or(grip);
        plants.push((touch + grip) as f64 / 2.0);
    }
    if looped {
        let cycle = cycle as f64;
        plants.retain(|plant| (cycle..2.0 * cycle).contains(plant));
        plants.iter_mut().for_each(|plant| *plant -= cycle);
    }
    plants
}

/// Whether all that comes before the first grip is a jump out of a calibration pose, such as the
/// T-pose on the first frame of much motion capture.
fn snaps(foot: &Footing, grip: usize, motion: &Motion) -> bool {
    grip < motion.span(BOUNCE) && {
        let (opening, rest) = foot.slip.split_at(grip);
        highest(opening.iter().copied()) > highest(rest.iter().copied()).max(SNAP)
    }
}

/// The plain rule: where `heights` enter the bottom of their own range.
pub fn by_band(heights: &[f64], looped: bool) -> Vec<f64> {
    let (low, high) = (
        lowest(heights.iter().copied()),
        highest(heights.iter().copied()),
    );
    if high - low < ROUNDING {
        return Vec::new();
    }
    let inside = |index: usize| heights[index] < low + BAND * (high - low);
    let cycle = heights.len() - 1;
    let entries = (1..=cycle)
        .filter(|&index| inside(if looped { index % cycle } else { index }) && !inside(index - 1));
    entries
        .map(|index| if looped { index % cycle } else { index } as f64)
        .collect()
}

/// How many times the foot swings forwards in one turn of a loop.
pub fn strides(foot: &Footing) -> u32 {
    let (back, front) = (
        lowest(foot.lead.iter().copied()),
        highest(foot.lead.iter().copied()),
    );
    if front - back < SWING {
        return 0;
    }
    let margin = 0.3 * (front - back);
    let outer = foot
        .lead
        .iter()
        .filter(|&&lead| lead < back + margin || lead > front - margin);
    let ahead: Vec<bool> = outer.map(|&lead| lead > front - margin).collect();
    let next = ahead.iter().cycle().skip(1);
    ahead
        .iter()
        .zip(next)
        .filter(|&(&was, &is)| is && !was)
        .count() as u32
}

pub(super) fn runs(flags: &[bool]) -> Vec<std::ops::Range<usize>> {
    let mut start = 0;
    let chunks = flags.chunk_by(|a, b| a == b).filter_map(|chunk| {
        start += chunk.len();
        chunk[0].then_some(start - chunk.len()..start)
    });
    chunks.collect()
}
