//! Where each hit's clip starts and ends.

use std::ops::Range;

use super::audible::Audibility;
use super::detect::{HOLD_DB, Hit, Speech};
use super::edits::Cut;
use super::level::power_ratio;
use super::survey::Grid;
use crate::manifest::settings::Settings;

/// A hit's top comes this soon after its attack.
const TOP_WITHIN_SECONDS: f64 = 0.6;
/// After a lull, sound within this of the top is still the same hit: a bounce or a creak.
const RETURN_DB: f32 = -34.0;
/// The lull may last twice as long as the hit is loud, within these limits.
const LULL_SECONDS: (f64, f64) = (0.1, 0.22);
/// A short hit that has fallen this far is over when something else may be starting.
const SPENT_DB: f32 = -20.0;
/// It has to have stayed there, since a step on snow falls as far between two creaks.
const SPENT_SECONDS: f64 = 0.08;
/// A tail flickers about its threshold for a while before it stays under.
const FLICKER_SECONDS: f64 = 0.03;
/// A clip ends this long before the next attack, whose first stirring an earlier tail may hide.
const CLEARANCE_SECONDS: f64 = 0.015;

pub fn cuts(grid: Grid, audibility: &Audibility, hits: &[Hit], settings: &Settings) -> Vec<Cut> {
    let frames = |seconds| grid.shape.frames_in(seconds);
    let start_of = |index: usize| {
        let hit = hits[index];
        let mut start = hit.attack.saturating_sub(frames(settings.pre_roll));
        if settings.pre_roll > 0.0 {
            let fade = frames(settings.fade_in.min(settings.pre_roll));
            start = start.min(hit.lead_in.saturating_sub(fade));
        }
        // However long the pre-roll, it leaves the previous hit half of the time between them.
        let halfway = |previous: &Hit| (previous.attack + hit.attack).div_ceil(2);
        start.max(hits[..index].last().map_or(0, halfway))
    };
    let cut = |index: usize| {
        let hit = hits[index];
        let limit = hits.get(index + 1).map_or(grid.shape.frames, |next| {
            start_of(index + 1).min(clear_of(grid, &hit, next.attack))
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

fn clear_of(grid: Grid, hit: &Hit, later: usize) -> usize {
    later - (grid.shape.frames_in(CLEARANCE_SECONDS)).min((later - hit.attack) / 4)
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
    let body = start..end.min(sure_until.max(start + grid.columns(TOP_WITHIN_SECONDS)));
    let top = audibility.top(body.clone());
    let tail = top * power_ratio(settings.tail_db as f32);
    // A word's last consonant may be as faint as its tail, however brief its vowel.
    let is_word = hit.speech == Some(Speech::Word);
    let returning = if is_word {
        tail
    } else {
        tail.max(top * power_ratio(RETURN_DB))
    };
    let flicker = grid.columns(FLICKER_SECONDS);
    let (short_lull, long_lull) = (grid.columns(LULL_SECONDS.0), grid.columns(LULL_SECONDS.1));
    let held = audibility.count_over(body, top * power_ratio(-HOLD_DB));
    let lull = if is_word {
        long_lull
    } else {
        (2 * held).clamp(short_lull, long_lull)
    };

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
    let end = room.end.min((last + 1) * grid.hop());

    let doubt = hit
        .doubt
        .filter(|&doubt| doubt > hit.attack + flicker * grid.hop());
    let is_spent = |&at: &usize| {
        let mut lately = (start..=at / grid.hop())
            .rev()
            .take(grid.columns(SPENT_SECONDS));
        !lately.any(|column| audibility.is_heard(column, top * power_ratio(SPENT_DB)))
    };
    let before_doubt = doubt.map(|doubt| clear_of(grid, hit, doubt));
    (before_doubt.filter(|at| *at < end && lull < long_lull && is_spent(at))).unwrap_or(end)
}
