//! Where each hit's clip starts and ends.

use std::ops::Range;

use super::audible::Audibility;
use super::detect::Hit;
use super::edits::Cut;
use super::level::power_ratio;
use super::settings::Settings;
use super::survey::Grid;

/// A hit's top comes this soon after its attack.
const TOP_WITHIN_SECONDS: f64 = 0.6;
/// After a lull no longer than this, sound within `RETURN_DB` of the top is still the same hit:
/// the "t" of "eight", or a foot lifting off.
const LULL_SECONDS: f64 = 0.22;
const RETURN_DB: f32 = -34.0;
/// A tail flickers about its threshold for a while before it stays under.
const FLICKER_SECONDS: f64 = 0.03;
/// Even with no pre-roll, a clip ends this long before the next attack.
const CLEARANCE_SECONDS: f64 = 0.005;

pub fn cuts(grid: Grid, audibility: &Audibility, hits: &[Hit], settings: &Settings) -> Vec<Cut> {
    let frames = |seconds| grid.shape.frames_in(seconds);
    let start_of = |index: usize| {
        let hit = hits[index];
        let lead_in = hit.lead_in.filter(|_| settings.pre_roll > 0.0);
        let start = (lead_in.unwrap_or(hit.attack)).saturating_sub(frames(settings.pre_roll));
        // However long the pre-roll, it leaves the previous hit half of the time between them.
        let halfway = |previous: &Hit| (previous.attack + hit.attack).div_ceil(2);
        start.max(hits[..index].last().map_or(0, halfway))
    };
    let cut = |index: usize| {
        let hit = hits[index];
        let limit = hits.get(index + 1).map_or(grid.shape.frames, |next| {
            start_of(index + 1).min(next.attack.saturating_sub(frames(CLEARANCE_SECONDS)))
        });
        let room = hit.attack..limit.max(hit.attack + 1);
        Cut {
            frames: start_of(index)..tail_end(grid, audibility, &hit, room, settings),
            attack: Some(hit.attack),
            ..Cut::default()
        }
    };
    let wanted = (0..hits.len()).filter(|&index| hits[index].is_wanted);
    wanted.map(cut).collect()
}

/// The frame at which the hit has fallen to the tail level or sunk into the noise.
fn tail_end(
    grid: Grid,
    audibility: &Audibility,
    hit: &Hit,
    room: Range<usize>,
    settings: &Settings,
) -> usize {
    let Range { start, end } = grid.columns_over(&room);
    let sure_until = hit.lasts_until / grid.hop();
    let top_end = sure_until.max(start + grid.columns(TOP_WITHIN_SECONDS));
    let top = audibility.top(start..end.min(top_end));
    let tail = top * power_ratio(settings.tail_db as f32);
    let returning = tail.max(top * power_ratio(RETURN_DB));
    let (flicker, lull) = (grid.columns(FLICKER_SECONDS), grid.columns(LULL_SECONDS));

    let mut last = sure_until.max(start + flicker);
    for column in last + 1..end {
        let gap = column - last;
        if gap > lull {
            break;
        }
        let goes_on = gap <= flicker && audibility.is_heard(column, tail);
        if goes_on || audibility.is_plain(column, returning) {
            last = column;
        }
    }
    room.end.min((last + 1) * grid.hop())
}
