//! The binary form of every definition: a header, a body and a checksum. `docs/formats.md` gives
//! the layout. A body is read into a `Value`, which is then checked as JSON is.

mod input;
mod kind;
mod layout_v1;
mod read;
mod read_v1;
mod write;

use crc32fast::hash as crc32;
use input::{Input, Problem};

use super::require_known_version;
use crate::data::{self, Declared};
use crate::definition::Definition;
use crate::error::{Error, Result};

pub const MAGIC: &[u8; 4] = b"HEEL";

/// The newest binary form that this release reads, and the one that it writes.
pub const VERSION: u8 = 2;

/// Nothing in the body refers to anything else, so this also bounds what reading it allocates.
pub const MAX_BYTES: usize = 8 << 20;

/// The magic, the version, and the length of the whole file.
const HEADER_BYTES: usize = 9;
/// Without a checksum, a damaged number would read as another valid one.
const CHECKSUM_BYTES: usize = 4;
const SUBJECT: &str = "binary definition";

/// Writes a definition that has passed its checks.
pub fn encode(definition: &Definition) -> Result<Vec<u8>> {
    let body = write::body(&definition.to_value(), Definition::SHAPE).map_err(explain)?;
    seal(VERSION, &body)
}

/// Reads and checks a definition.
pub fn decode(file: &[u8]) -> Result<Definition> {
    let (version, body) = unseal(file)?;
    let mut input = Input::new(body);
    let value = match version {
        1 => read_v1::definition(&mut input),
        _ => read::item(&mut input, Definition::SHAPE, data::MAX_DEPTH),
    };
    let value = value.map_err(explain)?;
    if !input.is_empty() {
        return Err(invalid("holds more than one definition"));
    }
    data::read(&value).map_err(|fault| explain(Problem::Definition(fault)))
}

fn explain(problem: Problem) -> Error {
    match problem {
        Problem::Damaged(problem) => invalid(problem),
        Problem::Definition(fault) => fault.into_error("invalid-definition", SUBJECT),
        Problem::TooLarge(problem) => Error::new("too-large", format!("{SUBJECT} {problem}")),
        Problem::Newer(what) => Error::new(
            "newer-version",
            format!("{SUBJECT} uses {what}, which this release does not know: update heelstrike"),
        ),
    }
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("{SUBJECT} is {bytes} bytes long, and the limit is {MAX_BYTES}");
    Err(Error::new("too-large", message))
}

/// Puts the header and the checksum round a body.
pub fn seal(version: u8, body: &[u8]) -> Result<Vec<u8>> {
    let length = HEADER_BYTES + body.len() + CHECKSUM_BYTES;
    check_size(length)?;
    let mut file = [MAGIC, &[version][..], &(length as u32).to_le_bytes(), body].concat();
    file.extend(crc32(&file).to_le_bytes());
    Ok(file)
}

/// The version and the body of a file that is whole and undamaged.
pub fn unseal(file: &[u8]) -> Result<(u8, &[u8])> {
    check_size(file.len())?;
    if !file
        .iter()
        .zip(MAGIC)
        .all(|(found, wanted)| found == wanted)
    {
        return Err(invalid(
            "does not start with \"HEEL\", so it is some other file",
        ));
    }
    // A later version may lay out everything after its number differently.
    if let Some(&version) = file.get(MAGIC.len()) {
        require_known_version(SUBJECT, version.into(), VERSION.into())?;
    }
    let size = file.len();
    let cut_short = || invalid(&format!("is cut short: it has only {size} bytes"));
    let (sealed, checksum) = file.split_last_chunk().ok_or_else(cut_short)?;
    let (header, body) = (sealed.split_first_chunk::<HEADER_BYTES>()).ok_or_else(cut_short)?;
    let [_, _, _, _, version, length @ ..] = *header;
    let length = u32::from_le_bytes(length) as usize;
    if size < length {
        Err(invalid(&format!(
            "is cut short: it has {size} of {length} bytes"
        )))
    } else if size > length {
        Err(invalid(&format!(
            "has {size} bytes, and should end after {length}"
        )))
    } else if crc32(sealed) != u32::from_le_bytes(*checksum) {
        Err(invalid("is corrupt: its checksum does not match"))
    } else if version == 0 {
        Err(invalid("is version 0, which does not exist"))
    } else {
        Ok((version, body))
    }
}

fn invalid(problem: &str) -> Error {
    Error::new("invalid-binary", format!("{SUBJECT} {problem}"))
}
