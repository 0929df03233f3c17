//! Which parts of an MP4 track are played. The rest is the encoder's priming and padding, or was
//! trimmed away by an editor. Symphonia applies neither the edit list nor Apple's tag.

use std::ops::Range;

use super::file::File;

/// An entry with this media time is a gap, not a part of the track.
const GAP: i64 = -1;
const MOST_EDITS: usize = 10_000;

/// Seconds of the track, in the order played. `gapless` is the text of an `iTunSMPB` tag.
pub fn played_spans(file: &File, track_id: u32, gapless: Option<&str>) -> Option<Vec<Range<f64>>> {
    file.peek(4).filter(|name| name == b"ftyp")?;
    let movie = find(file, 0..file.size, &[b"moov"])?;
    let field = |within: &Range<u64>, path| header_field(file, find(file, within.clone(), path)?);
    let mut tracks = children(file, movie.clone(), b"trak");
    let track = tracks.find(|track| field(track, &[b"tkhd"]) == Some(track_id))?;
    let media_scale = f64::from(field(&track, &[b"mdia", b"mdhd"])?);
    let movie_scale = f64::from(field(&movie, &[b"mvhd"])?);

    let span = |start: f64, length: f64| {
        // A file that was written as a stream does not know its length.
        start..if length > 0.0 {
            start + length
        } else {
            f64::INFINITY
        }
    };
    let list = find(file, track, &[b"edts", b"elst"]);
    let edited: Vec<_> = (list.into_iter().flat_map(|list| edits(file, list)))
        .map(|(start, length)| span(start as f64 / media_scale, length as f64 / movie_scale))
        .collect();
    let tagged = gapless.and_then(priming_and_length);
    match (&edited[..], tagged) {
        ([] | [Range { start: 0.0, .. }], Some((start, length))) => {
            let tagged = span(start / media_scale, length / media_scale);
            let end = edited
                .first()
                .map_or(tagged.end, |edit| tagged.end.min(tagged.start + edit.end));
            Some(Vec::from([tagged.start..end]))
        }
        ([], None) => None,
        _ => Some(edited),
    }
}

/// The id or the timescale, which follows two dates. Version 1 of a header makes them wider.
fn header_field(file: &File, header: Range<u64>) -> Option<u32> {
    let is_wide = file.peek(header.start) == Some([1]);
    let field = file.peek(header.start + if is_wide { 20 } else { 12 })?;
    Some(u32::from_be_bytes(field)).filter(|&field| field > 0)
}

/// Each edit's start, in the media's timescale, and its length, in the movie's.
fn edits(file: &File, list: Range<u64>) -> impl Iterator<Item = (i64, i64)> {
    let is_wide = file.peek(list.start) == Some([1]);
    let width = if is_wide { 8 } else { 4 };
    let number = move |at: u64| match is_wide {
        true => file.peek(at).map(i64::from_be_bytes),
        false => file.peek(at).map(i32::from_be_bytes).map(i64::from),
    };
    let entries = (list.start + 8..list.end).step_by(2 * width as usize + 4);
    (entries.take(MOST_EDITS))
        .map_while(move |entry| Some((number(entry + width)?, number(entry)?)))
        .filter(|&(start, _)| start > GAP)
}

/// The tag's hexadecimal words are a zero, the priming, the padding and the length.
fn priming_and_length(tag: &str) -> Option<(f64, f64)> {
    let word = |index| u64::from_str_radix(tag.split_whitespace().nth(index)?, 16).ok();
    Some((word(1)? as f64, word(3)? as f64))
}

fn find(file: &File, within: Range<u64>, path: &[&'static [u8; 4]]) -> Option<Range<u64>> {
    (path.iter()).try_fold(within, |within, name| children(file, within, name).next())
}

/// The contents of each atom called `name`.
fn children(
    file: &File,
    mut rest: Range<u64>,
    name: &'static [u8; 4],
) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let at = rest.start;
            let (header, size) = match u32::from_be_bytes(file.peek(at)?) {
                0 => (8, rest.end - at),
                1 => (16, u64::from_be_bytes(file.peek(at + 8)?)),
                size => (8, u64::from(size)),
            };
            rest.start = at.saturating_add(size.max(header)).min(rest.end);
            if file.peek(at + 4).as_ref() == Some(name) {
                return Some(at + header..rest.start);
            }
        }
        None
    })
}
