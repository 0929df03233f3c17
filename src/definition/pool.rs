//! The part of a slice manifest that a game needs. The slicer's own types stay out of the runtime.

use super::check;
use crate::data::{self, Fault, Value, record};
use crate::error::Result;
use crate::units::{Decibels, Seconds};

const FORMAT: &str = "heelstrike-slices";
const NEWEST_VERSION: u32 = 1;

record! {
    struct Manifest: Partial {
        "clips" clips: Vec<Slice>;
    }
}

record! {
    struct Slice: Partial {
        "file" file: String;
        "start" start: Seconds;
        "attack" attack: Seconds;
        "gainDb" gain_db: Decibels = Number(0.0);
        /// What an encoder put before the clip.
        "padding" padding: Seconds = Number(0.0);
        "inPool" in_pool: bool;
    }
}

record! {
    /// A file of the pool, and the sample settings that play it.
    pub struct PoolSample: Plain {
        "file" file: String;
        "gain" gain: Decibels;
        "start" start: Seconds;
        "attack" attack: Seconds;
    }
}

/// `name` is the manifest's, for errors.
pub fn read_pool(manifest: &Value, name: &str) -> Result<Vec<PoolSample>> {
    manifest.check_version(name, NEWEST_VERSION)?;
    samples(manifest).map_err(|fault| fault.into_error("invalid-manifest", name))
}

fn samples(manifest: &Value) -> Result<Vec<PoolSample>, Fault> {
    // As in its schema, a manifest that was typed may leave the format out.
    let is_manifest =
        (manifest.get("format")).is_none_or(|format| format.as_text() == Some(FORMAT));
    check::require(is_manifest, "format", "must be \"heelstrike-slices\"")?;
    let Manifest { clips } = data::read(manifest)?;
    let mut pool = Vec::new();
    for slice in clips.iter().filter(|slice| slice.in_pool) {
        pool.push(PoolSample {
            file: slice.file.clone(),
            gain: slice.gain_db,
            start: slice.padding,
            attack: (slice.attack - slice.start).max(Seconds::ZERO),
        });
    }
    check::require(!pool.is_empty(), "clips", "has none with inPool set")?;
    Ok(pool)
}
