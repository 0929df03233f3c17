//! The part of a slice manifest that a game needs. The slicer's own types stay out of the runtime.

use serde::{Deserialize, Serialize};

use super::check;
use crate::data::{self, Fault, Value};
use crate::error::{Error, Result};

const FORMAT: &str = "heelstrike-slices";
const NEWEST_VERSION: f64 = 1.0;

#[derive(Deserialize)]
struct Manifest {
    clips: Vec<Cut>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cut {
    file: String,
    start: f64,
    attack: f64,
    #[serde(default)]
    gain_db: f64,
    /// Seconds that an encoder put before the clip.
    #[serde(default)]
    padding: f64,
    in_pool: bool,
}

/// A file of the pool, and the sample settings that play it.
#[derive(Debug, PartialEq, Serialize)]
pub struct Variant {
    pub file: String,
    pub gain: f64,
    pub start: f64,
    pub attack: f64,
}

/// `name` is the manifest's, for errors.
pub fn read_pool(manifest: &Value, name: &str) -> Result<Vec<Variant>> {
    if let Some(&Value::Number(version)) = manifest.get("version")
        && version > NEWEST_VERSION
    {
        return Err(Error::newer_version(
            name,
            version as u32,
            NEWEST_VERSION as u32,
        ));
    }
    variants(manifest).map_err(|fault| fault.into_error("invalid-manifest", name))
}

fn variants(manifest: &Value) -> Result<Vec<Variant>, Fault> {
    // As in its schema, a manifest that was typed may leave the format out.
    let is_manifest =
        (manifest.get("format")).is_none_or(|format| format.as_text() == Some(FORMAT));
    check::require(is_manifest, "format", "must be \"heelstrike-slices\"")?;
    let Manifest { clips } = data::read(manifest)?;
    let pool = clips
        .into_iter()
        .filter(|cut| cut.in_pool)
        .map(|cut| Variant {
            file: cut.file,
            gain: cut.gain_db,
            start: cut.padding,
            attack: (cut.attack - cut.start).max(0.0),
        });
    let pool: Vec<_> = pool.collect();
    check::require(!pool.is_empty(), "clips", "has none with inPool set")?;
    Ok(pool)
}
