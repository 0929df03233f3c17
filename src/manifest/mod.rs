//! The record of a sliced take, stored as `manifest.json`. Times are seconds in the source.

pub mod settings;

use crate::data::{Limit, choice, record};
use settings::Settings;

pub const FORMAT: &str = "heelstrike-slices";
pub const VERSION: u32 = 1;

record! {
    /// What `heelstrike slice` writes beside the clips.
    pub struct Manifest: Plain {
        "format" format: String, Limit::Exactly(FORMAT);
        /// The version of this format.
        "version" version: u32, Limit::range(1.0, VERSION as f64, "must be 1");
        /// The take as a whole.
        "source" source: Source;
        /// The settings in force, defaults included.
        "settings" settings: Settings;
        /// Every hit, in order of time.
        "clips" clips: Vec<Clip>;
        /// Sound that is in no clip.
        "excluded" excluded: Vec<Excluded>;
        /// What was wrong with the input, or fell short of the settings.
        "warnings" warnings: Vec<String>;
        /// The clip files that were written, so that a rerun can remove one whose cut was deleted.
        "files" files: Vec<String>;
    }
}

record! {
    pub struct Source: Plain {
        /// The take's file name.
        "name" name: String;
        /// In hertz.
        "sampleRate" sample_rate: u32;
        /// How many channels the take and its clips have.
        "channels" channels: u32;
        /// In seconds.
        "duration" duration: f64;
        /// The largest sample, in decibels from full scale, without rumble.
        "peakDb" peak_db: f64;
        /// The RMS level of the quietest moments, likewise.
        "floorDb" floor_db: f64;
        /// The median seconds from one attack to the next; null with fewer than two clips.
        "cadence" cadence: Option<f64>;
    }
}

record! {
    /// `start`, `attack` and `end` are seconds in the source.
    pub struct Clip: Plain {
        /// A plain file name, beside the manifest.
        "file" file: String;
        /// Where the clip begins.
        "start" start: f64;
        /// Where its sound begins to rise.
        "attack" attack: f64;
        /// Where the clip ends.
        "end" end: f64;
        /// In seconds.
        "duration" duration: f64;
        /// The largest sample, in decibels from full scale, without rumble.
        "peakDb" peak_db: f64;
        /// The RMS level, likewise.
        "rmsDb" rms_db: f64;
        /// The mean frequency, weighted by power.
        "centroidHz" centroid_hz: f64;
        /// Seconds from the start to the largest sample.
        "timeToPeak" time_to_peak: f64;
        /// The gain that levels this clip with the pool. It is applied at play, not in the file.
        "gainDb" gain_db: f64;
        /// What may be wrong with the clip.
        "flags" flags: Vec<ClipFlag>;
        /// Whether `loadPool` plays it.
        "inPool" in_pool: bool;
        /// Why it is not in the pool; null if it is.
        "reason" reason: Option<String>;
        /// Seconds that the encoder put before the sound, for a player to skip. Absent when none.
        "padding" padding: Option<f64> = LeftOut;
    }
}

choice! {
    pub enum ClipFlag {
        /// It rises twice, like a heel and then a toe.
        DoubleHit = "double-hit",
        /// The recording reached full scale and flattened.
        Clipping = "clipping",
        /// It ends while its tail is still loud.
        CutOff = "cut-off",
    }
}

impl ClipFlag {
    pub fn describe(self) -> &'static str {
        match self {
            Self::DoubleHit => "double hit",
            Self::Clipping => "clipping",
            Self::CutOff => "cut-off tail",
        }
    }
}

record! {
    pub struct Excluded: Plain {
        /// Where the sound begins.
        "start" start: f64;
        /// Where it ends.
        "end" end: f64;
        /// Why it is in no clip.
        "reason" reason: String;
    }
}

/// To the microsecond, from which the frame can be had back at any sample rate.
pub fn stored_seconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

pub fn stored_db(db: f32) -> f64 {
    // Adding zero turns a negative zero, which JSON would not give back, into a plain one.
    (f64::from(db) * 10.0).round() / 10.0 + 0.0
}
