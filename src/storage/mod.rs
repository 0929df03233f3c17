//! Stored sound data that a game reads only if it asks to: the binary form, and legacy components.

pub mod binary;
pub mod legacy;

use crate::error::{Error, Result};

/// Refuses a version above `newest` by name, so that it is not taken for damage.
fn require_known_version(subject: &str, version: u32, newest: u32) -> Result<()> {
    match version <= newest {
        true => Ok(()),
        false => Err(Error::newer_version(subject, version, newest)),
    }
}
