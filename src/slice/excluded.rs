//! Accounts for the sound that ended up in no clip.

use std::ops::Range;

use super::audible::Audibility;
use super::detect::Hit;
use super::edits::Cut;
use super::level::power_ratio;
use super::survey::Survey;
use crate::manifest::{Excluded, stored_seconds};

/// Sound further under the take's top than this is not worth a mention.
const MENTIONED_DB: f32 = -55.0;
/// Sounds this close make one entry, so that a rustle is not listed crackle by crackle.
const JOINED_WITHIN_SECONDS: f64 = 0.2;
/// A moment's level lags the sound, so the edge of a clip is not a sound of its own.
const EDGE_SECONDS: f64 = 0.03;

const TAIL: &str = "the rest of a tail";

/// `hits` is `None` when the cuts came from an edited manifest.
pub fn find(
    survey: &Survey,
    audibility: &Audibility,
    cuts: &[Cut],
    hits: Option<&[Hit]>,
) -> Vec<Excluded> {
    let grid = survey.grid;
    let least = audibility.top(0..survey.columns.len()) * power_ratio(MENTIONED_DB);
    let (edge, join) = (
        grid.columns(EDGE_SECONDS),
        grid.columns(JOINED_WITHIN_SECONDS),
    );
    let seconds = |frame: usize| stored_seconds(grid.shape.seconds(frame));

    let mut excluded = Vec::new();
    for gap in gaps(cuts, grid.shape.frames) {
        let columns = grid.columns_over(&gap);
        let first = columns.start + if gap.start > 0 { edge } else { 0 };
        let mut sounds: Vec<Range<usize>> = Vec::new();
        for column in first..columns.end.saturating_sub(2) {
            match sounds.last_mut() {
                _ if !audibility.is_plain(column, least) => {}
                Some(sound) if column - sound.end <= join => sound.end = column + 1,
                _ => sounds.push(column..column + 1),
            }
        }
        let in_frames = |sound: Range<usize>| {
            let start = (sound.start.saturating_sub(edge) * grid.hop()).max(gap.start);
            start..(sound.end * grid.hop()).min(gap.end)
        };
        let sounds = sounds.into_iter().map(in_frames);
        let lead = 2 * edge * grid.hop();
        for frames in sounds.flat_map(|sound| apart(sound, hits.unwrap_or_default(), lead)) {
            excluded.push(Excluded {
                start: seconds(frames.start),
                end: seconds(frames.end),
                reason: reason(&frames, &gap, grid.shape.frames, hits).to_owned(),
            });
        }
    }
    excluded
}

/// `sound`, divided at each hit but one that begins it, which comes within `lead` frames.
fn apart(sound: Range<usize>, hits: &[Hit], lead: usize) -> Vec<Range<usize>> {
    let inside = &hits[hits.partition_point(|hit| hit.attack < sound.start)..];
    let attacks = (inside.iter().map(|hit| hit.attack)).take_while(|&attack| attack < sound.end);
    let divides = |&(index, attack): &(usize, usize)| index > 0 || attack > sound.start + lead;
    let mut edges = vec![sound.start];
    edges.extend(attacks.enumerate().filter(divides).map(|(_, at)| at));
    edges.push(sound.end);
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn gaps(cuts: &[Cut], frames: usize) -> Vec<Range<usize>> {
    let (mut gaps, mut from) = (Vec::new(), 0);
    for cut in cuts {
        gaps.push(from..cut.frames.start);
        from = from.max(cut.frames.end);
    }
    gaps.push(from..frames);
    gaps.retain(|gap| !gap.is_empty());
    gaps
}

fn reason(
    sound: &Range<usize>,
    gap: &Range<usize>,
    frames: usize,
    hits: Option<&[Hit]>,
) -> &'static str {
    let is_tail = sound.start == gap.start && gap.start > 0;
    let Some(hits) = hits else {
        return if is_tail {
            TAIL
        } else {
            "outside the edited cuts"
        };
    };
    let next = hits.get(hits.partition_point(|hit| hit.attack < sound.start));
    if next.is_some_and(|hit| !hit.is_wanted && hit.attack < sound.end) {
        return "a hit beyond the count asked for";
    }
    match (gap.start == 0, gap.end == frames) {
        (true, true) => "sound with no clear attack",
        (true, false) => "noise before the first hit",
        _ if is_tail => TAIL,
        (false, true) => "noise after the last hit",
        (false, false) => "too weak or too dull to be a hit",
    }
}
