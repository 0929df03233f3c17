//! The sound components of the meep engine, as data only: read, and converted to definitions.
//! `docs/legacy.md` lists the rules, and what is assumed about the old formats.

mod attenuation;
mod components;
mod convert;
mod cursor;
mod dataset;
mod json;
mod records;

pub use attenuation::Attenuation;
pub use components::{Rule, SoundController, SoundEmitter, SoundTrack};
pub use convert::{Alias, Converted, Converter, Settings, Warning};
pub use cursor::{MAX_BYTES, Strings, check_size};
pub use dataset::{Entity, read_dataset};
pub use records::{Record, read_record};

/// The code of every error in legacy data.
pub const INVALID: &str = "invalid-legacy";
