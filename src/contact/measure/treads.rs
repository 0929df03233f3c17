//! The levels at which each foot rests. Each stance has a floor of its own, so stairs, ledges and
//! a captured floor that drifts are all one case.

use std::ops::Range;

use super::geometry::{highest, quantile, runs};
use super::limits::{DOWN, GRIP_SPEED, RISER, SAME_PLACE, TOUCH};
use super::timeline::Timeline;
use super::track::{Sole, Tracks};

/// Seconds either side over which a rest is judged: longer than a marker's jitter.
const CALM: f64 = 0.04;
/// Seconds. A falling or a rising foot is slow for less time than this at the turn of its path.
const SHORTEST: f64 = 0.06;
/// The share of a rest's samples that lie under its level. The others include the foot's settling.
const SETTLED: f64 = 0.3;

#[derive(Debug, Clone)]
pub struct Tread {
    pub rest: Range<usize>,
    pub level: f64,
}

/// For each foot, the rests on which it bears weight.
pub fn find(tracks: &Tracks, timeline: &Timeline) -> Vec<Vec<Tread>> {
    let rests: Vec<Vec<Tread>> = (tracks.soles.iter())
        .map(|sole| without_pauses(rests(sole, timeline), sole, tracks))
        .collect();
    let mut lowest_rest = vec![f64::INFINITY; tracks.hips.len()];
    for Tread { rest, level } in rests.iter().flatten() {
        for lowest in &mut lowest_rest[rest.clone()] {
            *lowest = lowest.min(*level);
        }
    }
    // A foot that is held up has another under it all the while. One on a stair does not.
    let bears = |tread: &Tread| {
        let alone = |&index: &usize| tread.level < lowest_rest[index] + DOWN;
        tread.rest.clone().filter(alone).count() >= timeline.span(SHORTEST)
    };
    let levels = rests.iter().flatten().filter(|tread| bears(tread));
    let climbs = highest(levels.clone().map(|tread| tread.level))
        + highest(levels.map(|tread| -tread.level))
        > RISER;
    // The clip may end before the other foot has left its step.
    let last_step = |tread: &Tread| climbs && tread.rest.end == lowest_rest.len();
    let kept = |treads: &Vec<Tread>| {
        let kept = treads
            .iter()
            .filter(|tread| bears(tread) || last_step(tread));
        kept.cloned().collect()
    };
    rests.iter().map(kept).collect()
}

fn rests(sole: &Sole, timeline: &Timeline) -> Vec<Tread> {
    let (last, reach) = (sole.altitude.len() - 1, timeline.span(CALM));
    let is_calm = |index: usize| {
        let (from, to) = (index.saturating_sub(reach), (index + reach).min(last));
        let seconds = timeline.seconds(to - from);
        sole.moved(from, to) < sole.grip[index] * seconds
            && (sole.altitude[to] - sole.altitude[from]).abs() < GRIP_SPEED * seconds
    };
    let calm = runs((0..=last).map(is_calm)).into_iter();
    calm.filter(|rest| rest.len() >= timeline.span(SHORTEST))
        .filter_map(|rest| {
            let level = quantile(sole.altitude[rest.clone()].iter().copied(), SETTLED)?;
            Some(Tread { rest, level })
        })
        .collect()
}

/// Leaves out the rests that a foot makes in the air.
fn without_pauses(rests: Vec<Tread>, sole: &Sole, tracks: &Tracks) -> Vec<Tread> {
    let mut kept: Vec<Tread> = Vec::new();
    'rests: for tread in rests {
        // One place has one floor: the rig's own, or else the lower.
        let rank = |tread: &Tread| (!tracks.is_on_rigs_floor(tread.level), tread.level);
        while let Some(before) = kept.last()
            && sole.moved(before.rest.end - 1, tread.rest.start) < SAME_PLACE
            && (tread.level - before.level).abs() > DOWN
        {
            if rank(before) < rank(&tread) {
                continue 'rests;
            }
            kept.pop();
        }
        // A foot comes down onto a step, even when it climbs.
        let from = kept.last().map_or(0, |before| before.rest.end);
        let peak = highest(sole.altitude[from..=tread.rest.start].iter().copied());
        let before = kept.last().map_or(sole.altitude[0], |before| before.level);
        if tread.level < before + DOWN || peak > tread.level + TOUCH {
            kept.push(tread);
        }
    }
    kept
}

/// The level of the floor under a sole at each index. Between two treads it passes from the one to
/// the other as the foot covers the distance. Nothing for a foot that never rests.
pub fn floor_under(sole: &Sole, treads: &[Tread]) -> Option<Vec<f64>> {
    let mut floor = vec![treads.first()?.level; sole.altitude.len()];
    for pair in treads.windows(2) {
        let (from, to) = (pair[0].rest.end - 1, pair[1].rest.start);
        let whole = sole.moved(from, to).max(f64::MIN_POSITIVE);
        for (index, level) in (from..).zip(&mut floor[from..to]) {
            let share = (sole.moved(from, index) / whole).min(1.0);
            *level = pair[0].level + share * (pair[1].level - pair[0].level);
        }
        floor[pair[1].rest.clone()].fill(pair[1].level);
    }
    let last = treads.last()?;
    floor[last.rest.start..].fill(last.level);
    Some(floor)
}
