//! The record of a sliced take, stored as `manifest.json`. Times are seconds in the source.

use serde::Serialize;

use super::settings::Settings;

pub const FORMAT: &str = "heelstrike-slices";
pub const VERSION: u32 = 1;

/// What `heelstrike slice` writes beside the clips.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Manifest {
    /// Always "heelstrike-slices".
    pub format: &'static str,
    /// The version of this format.
    pub version: u32,
    /// The take as a whole.
    pub source: Source,
    /// The settings in force, defaults included.
    pub settings: Settings,
    /// Every hit, in order of time.
    pub clips: Vec<Clip>,
    /// Sound that is in no clip.
    pub excluded: Vec<Excluded>,
    /// What was wrong with the input, or fell short of the settings.
    pub warnings: Vec<String>,
    /// The clip files that were written, so that a rerun can remove one whose cut was deleted.
    pub files: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Source {
    /// The take's file name.
    pub name: String,
    /// In hertz.
    pub sample_rate: u32,
    /// How many channels the take and its clips have.
    pub channels: usize,
    /// In seconds.
    pub duration: f64,
    /// The largest sample, in decibels from full scale, without rumble.
    pub peak_db: f64,
    /// The RMS level of the quietest moments, likewise.
    pub floor_db: f64,
    /// The median seconds from one attack to the next; null with fewer than two clips.
    pub cadence: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Clip {
    /// A plain file name, beside the manifest.
    pub file: String,
    /// Where the clip begins.
    pub start: f64,
    /// Where its sound begins to rise.
    pub attack: f64,
    /// Where the clip ends.
    pub end: f64,
    /// In seconds.
    pub duration: f64,
    /// The largest sample, in decibels from full scale, without rumble.
    pub peak_db: f64,
    /// The RMS level, likewise.
    pub rms_db: f64,
    /// The mean frequency, weighted by power.
    pub centroid_hz: f64,
    /// Seconds from the start to the largest sample.
    pub time_to_peak: f64,
    /// The gain that levels this clip with the pool. It is applied at play, not in the file.
    pub gain_db: f64,
    /// What may be wrong with the clip.
    pub flags: Vec<Flag>,
    /// Whether `loadPool` plays it.
    pub in_pool: bool,
    /// Why it is not in the pool; null if it is.
    pub reason: Option<String>,
    /// Seconds that the encoder put before the sound, for a player to skip. Absent when none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub padding: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// It rises twice, like a heel and then a toe.
    DoubleHit,
    /// The recording reached full scale and flattened.
    Clipping,
    /// It ends while its tail is still loud.
    CutOff,
}

impl Flag {
    pub fn describe(self) -> &'static str {
        match self {
            Self::DoubleHit => "double hit",
            Self::Clipping => "clipping",
            Self::CutOff => "cut-off tail",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Excluded {
    /// Where the sound begins.
    pub start: f64,
    /// Where it ends.
    pub end: f64,
    /// Why it is in no clip.
    pub reason: &'static str,
}

/// To the microsecond, from which the frame can be had back at any sample rate.
pub fn stored_seconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

pub fn stored_db(db: f32) -> f64 {
    // Adding zero turns a negative zero, which JSON would not give back, into a plain one.
    (f64::from(db) * 10.0).round() / 10.0 + 0.0
}
