//! WAV files whose lengths are not the plain truth: RF64, piped, never closed, or cut short.

use super::file::File;

const UNKNOWN_LENGTH: u32 = u32::MAX;
pub(super) const MOST_CHUNKS: usize = 1_000;

/// Patches such a file into an ordinary WAV, and says whether it was cut short.
pub fn mend(file: &mut File) -> bool {
    let Some((start, declared)) = data_chunk(file) else {
        return false;
    };
    let present = file.size - start;
    let length = declared.map_or(present, |declared| declared.min(present));
    let field = |length: u64| (length.min(u64::from(UNKNOWN_LENGTH)) as u32).to_le_bytes();
    file.patch(0, *b"RIFF");
    file.patch(4, field(start + length - 8));
    file.patch(start - 4, field(length));
    declared.is_some_and(|declared| declared > present)
}

/// Where a WAV's samples start, and their length in bytes if the file states it.
pub(super) fn data_chunk(file: &File) -> Option<(u64, Option<u64>)> {
    let is_wave = matches!(&file.peek(0), Some(magic) if [b"RIFF", b"RF64", b"BW64"].contains(&magic))
        && file.peek(8) == Some(*b"WAVE");
    let (mut at, mut long_length) = (is_wave.then_some(12)?, None);
    for _ in 0..MOST_CHUNKS {
        let length = u32::from_le_bytes(file.peek(at + 4)?);
        match &file.peek(at)? {
            b"ds64" => long_length = file.peek(at + 16).map(u64::from_le_bytes),
            b"data" => {
                let declared = match length {
                    UNKNOWN_LENGTH => long_length.filter(|&length| length > 0),
                    0 if !is_chunk(file, at + 8) => None,
                    length => Some(u64::from(length)),
                };
                return Some((at + 8, declared));
            }
            _ => {}
        }
        at += 8 + u64::from(length).next_multiple_of(2);
    }
    None
}

/// Tells the tags after a truly empty data chunk from the samples of an unfinished one.
fn is_chunk(file: &File, at: u64) -> bool {
    let is_name = |name: [u8; 4]| name.iter().all(|byte| (b' '..=b'z').contains(byte));
    let fits = |length| at + 8 + u64::from(u32::from_le_bytes(length)) <= file.size;
    file.peek(at).is_some_and(is_name) && file.peek(at + 4).is_some_and(fits)
}
