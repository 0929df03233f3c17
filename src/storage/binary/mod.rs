//! The binary form of every definition: a header, a postcard body and a checksum.
//! `docs/formats.md` gives the layout.

mod clips;
mod form;
mod number;
mod records;

use crc32fast::hash as crc32;
use form::{Form, Stored};

use super::require_known_version;
use crate::definition::Definition;
use crate::error::{Error, Result};

pub const MAGIC: &[u8; 4] = b"HEEL";

/// The newest binary form that this release reads, and the one that it writes.
pub const VERSION: u8 = 1;

/// Nothing in the body refers to anything else, so this also bounds what reading it allocates.
pub const MAX_BYTES: usize = 8 << 20;

/// A clip can take two bytes in a file and hundreds once restored, so their number has a limit too.
const MAX_ITEMS: usize = 500_000;

/// The magic, the version, and the length of the whole file.
const HEADER_BYTES: usize = 9;
/// Without a checksum, a damaged number would read as another valid one.
const CHECKSUM_BYTES: usize = 4;
const SUBJECT: &str = "binary definition";

/// Writes a definition that has passed its checks.
pub fn encode(definition: &Definition) -> Result<Vec<u8>> {
    let form = definition.store();
    check_items(&form)?;
    let body = postcard::to_allocvec(&form)
        .map_err(|_| Error::new("internal", "a definition has no binary form"))?;
    seal(&body)
}

/// Reads and checks a definition.
pub fn decode(file: &[u8]) -> Result<Definition> {
    let (form, rest) = postcard::take_from_bytes(unseal(file)?).map_err(|error| match error {
        postcard::Error::DeserializeUnexpectedEnd => invalid("claims more than it holds"),
        postcard::Error::DeserializeBadUtf8 => invalid("holds text that is not UTF-8"),
        _ => invalid("holds a value that its version does not define"),
    })?;
    if !rest.is_empty() {
        return Err(invalid("holds more than one definition"));
    }
    check_items(&form)?;
    Definition::restore(form)
        .and_then(|definition| definition.check().map(|()| definition))
        .map_err(|fault| fault.into_error("invalid-definition", SUBJECT))
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("{SUBJECT} is {bytes} bytes long, and the limit is {MAX_BYTES}");
    Err(Error::new("too-large", message))
}

fn check_items(form: &Form<Definition>) -> Result<()> {
    let items = Definition::items(form);
    if items <= MAX_ITEMS {
        return Ok(());
    }
    let message = format!("{SUBJECT} holds {items} items, and the limit is {MAX_ITEMS}");
    Err(Error::new("too-large", message))
}

/// Puts the header and the checksum round a body.
pub fn seal(body: &[u8]) -> Result<Vec<u8>> {
    let length = HEADER_BYTES + body.len() + CHECKSUM_BYTES;
    check_size(length)?;
    let mut file = [MAGIC, &[VERSION][..], &(length as u32).to_le_bytes(), body].concat();
    file.extend(crc32(&file).to_le_bytes());
    Ok(file)
}

/// The body of a file that is whole and undamaged.
pub fn unseal(file: &[u8]) -> Result<&[u8]> {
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
        Ok(body)
    }
}

fn invalid(problem: &str) -> Error {
    Error::new("invalid-binary", format!("{SUBJECT} {problem}"))
}
