//! The edit list of an MP4 track, which says how much of its start is the encoder's priming.
//! Symphonia reads the list but does not apply it.

use std::ops::Range;

use super::file::File;

/// Seconds to skip at the start of the track with `track_id`.
pub fn priming_seconds(file: &File, track_id: u32) -> Option<f64> {
    file.peek(4).filter(|name| name == b"ftyp")?;
    let number = |offset: u64| file.peek(offset).map(u32::from_be_bytes);
    let is_wide = |atom: &Range<u64>| file.peek(atom.start) == Some([1]);
    // In both headers the wanted field follows two dates, which version 1 makes wider.
    let field = |header: Range<u64>| number(header.start + if is_wide(&header) { 20 } else { 12 });

    let movie = find(file, 0..file.size, &[b"moov"])?;
    let track = children(file, movie, b"trak")
        .find(|track| find(file, track.clone(), &[b"tkhd"]).and_then(field) == Some(track_id))?;
    let timescale = field(find(file, track.clone(), &[b"mdia", b"mdhd"])?)?;
    let list = find(file, track, &[b"edts", b"elst"])?;
    let (size, time_at) = if is_wide(&list) { (20, 12) } else { (12, 4) };
    let entries = (list.start + 8..list.end).step_by(size);
    // An entry with a time of -1 is a gap, not a part of the track.
    let mut times = entries.map_while(|entry| number(entry + time_at));
    let time = times.find(|&time| time != u32::MAX)?;
    (timescale > 0).then(|| f64::from(time) / f64::from(timescale))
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
