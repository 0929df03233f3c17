//! The demuxer skips a damaged Ogg page in silence, and all that follows then comes early.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::file::File;

const HEADER: usize = 27;
const IS_LAST: u8 = 4;
const CHECKSUM: std::ops::Range<usize> = 22..26;

/// Of an Ogg file. One that is only cut short has none.
pub fn has_damaged_page(file: &File) -> bool {
    let mut at = 0;
    while let Some(header) = file.peek::<HEADER>(at) {
        if !header.starts_with(b"OggS") {
            return at > 0;
        }
        let segments = file.excerpt(at + HEADER as u64, header[HEADER - 1].into());
        let body: usize = segments.iter().map(|&length| usize::from(length)).sum();
        let length = HEADER + segments.len() + body;
        let (mut page, mut checksum) = (file.excerpt(at, length as u64), Crc32::new(0));
        page[CHECKSUM].fill(0);
        checksum.process_buf_bytes(&page);
        if checksum.crc().to_le_bytes() != header[CHECKSUM] {
            return page.len() == length;
        }
        if header[5] & IS_LAST != 0 {
            break;
        }
        at += length as u64;
    }
    false
}
