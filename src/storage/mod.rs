//! Stored sound data that a game reads only if it asks to: the binary form, and legacy components.

pub mod binary;
pub mod legacy;

use crate::error::{Error, Result};

/// Refuses a version above `newest` by name, so that it is not taken for damage.
fn require_known_version(subject: &str, version: u32, newest: u32) -> Result<()> {
    if version <= newest {
        return Ok(());
    }
    let message =
        format!("{subject} is version {version}, and this release reads up to version {newest}");
    Err(Error::new("newer-version", message))
}
