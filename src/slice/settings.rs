//! What a user may choose, with its defaults and its ranges.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Steps, bursts, impacts and words.
    Hits,
    /// Every stroke of a drum kit.
    Dense,
    /// Spoken phrases, kept whole.
    Phrases,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Wav,
    Ogg,
    Mp3,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Wav => "wav",
            Self::Ogg => "ogg",
            Self::Mp3 => "mp3",
        }
    }
}

/// Stored as `"auto"`, `"all"` or a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PoolSize {
    Auto,
    All,
    Exactly(u32),
}

/// Settings as they are given. Each may be left out.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Choices {
    /// What counts as one hit.
    pub mode: Option<Mode>,
    /// From 0 to 1. Higher finds more hits.
    pub sensitivity: Option<f64>,
    /// The least seconds between two attacks, or the least pause between two phrases.
    pub min_gap: Option<f64>,
    /// How many hits the take holds.
    pub count: Option<u32>,
    /// Seconds kept before each attack.
    pub pre_roll: Option<f64>,
    /// A tail ends this many decibels from its hit's top.
    pub tail_db: Option<f64>,
    /// In seconds.
    pub fade_in: Option<f64>,
    /// In seconds.
    pub fade_out: Option<f64>,
    /// The cutoff in hertz of a high-pass filter on the clips.
    pub high_pass: Option<f64>,
    /// How many clips go into the pool.
    pub pool: Option<PoolSize>,
    /// The file format of the clips.
    pub format: Option<Format>,
    /// For WAV: 16, 24, or 32 for floating point.
    pub bit_depth: Option<u32>,
}

/// The settings in force. [`Choices`] describes each.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub mode: Mode,
    pub sensitivity: f64,
    pub min_gap: f64,
    pub count: Option<u32>,
    pub pre_roll: f64,
    pub tail_db: f64,
    pub fade_in: f64,
    pub fade_out: f64,
    pub high_pass: Option<f64>,
    pub pool: PoolSize,
    pub format: Format,
    pub bit_depth: Option<u32>,
}

impl Choices {
    pub fn resolve(&self) -> Result<Settings> {
        let mode = self.mode.unwrap_or(Mode::Hits);
        let format = self.format.unwrap_or(Format::Wav);
        let usual_gap = if mode == Mode::Phrases { 0.35 } else { 0.04 };
        let bit_depth = match (format, self.bit_depth) {
            (Format::Wav, None) => Some(16),
            (Format::Wav, Some(16 | 24 | 32)) | (_, None) => self.bit_depth,
            (Format::Wav, _) => return Err(invalid("bitDepth must be 16, 24 or 32")),
            _ => return Err(invalid("bitDepth only applies to the wav format")),
        };
        if self.count == Some(0) {
            return Err(invalid("count must be at least 1"));
        }
        Ok(Settings {
            mode,
            sensitivity: within("sensitivity", self.sensitivity, 0.0..=1.0)?.unwrap_or(0.5),
            min_gap: within("minGap (seconds)", self.min_gap, 0.01..=10.0)?.unwrap_or(usual_gap),
            count: self.count,
            pre_roll: within("preRoll (seconds)", self.pre_roll, 0.0..=0.5)?.unwrap_or(0.01),
            tail_db: within("tailDb", self.tail_db, -90.0..=-6.0)?.unwrap_or(-42.0),
            fade_in: within("fadeIn (seconds)", self.fade_in, 0.0..=0.5)?.unwrap_or(0.004),
            fade_out: within("fadeOut (seconds)", self.fade_out, 0.0..=2.0)?.unwrap_or(0.04),
            high_pass: within("highPass (Hz)", self.high_pass, 10.0..=1000.0)?,
            pool: self.pool.unwrap_or(PoolSize::Auto),
            format,
            bit_depth,
        })
    }

    /// These choices on top of those that an edited manifest records. Its cuts are already made,
    /// so a different way of finding them is refused rather than ignored.
    pub fn over(&self, recorded: &Self) -> Result<Settings> {
        let format = self.format.or(recorded.format);
        let takes_depth = matches!(format, None | Some(Format::Wav));
        let settings = Self {
            fade_in: self.fade_in.or(recorded.fade_in),
            fade_out: self.fade_out.or(recorded.fade_out),
            high_pass: self.high_pass.or(recorded.high_pass),
            pool: self.pool.or(recorded.pool),
            format,
            bit_depth: (self.bit_depth).or(recorded.bit_depth.filter(|_| takes_depth)),
            ..recorded.clone()
        }
        .resolve()?;

        let differs = |given: Option<f64>, kept: f64| given.is_some_and(|given| given != kept);
        let conflicts = [
            ("mode", self.mode.is_some_and(|mode| mode != settings.mode)),
            (
                "sensitivity",
                differs(self.sensitivity, settings.sensitivity),
            ),
            ("minGap", differs(self.min_gap, settings.min_gap)),
            (
                "count",
                self.count.is_some() && self.count != settings.count,
            ),
            ("preRoll", differs(self.pre_roll, settings.pre_roll)),
            ("tailDb", differs(self.tail_db, settings.tail_db)),
        ];
        match conflicts.iter().find(|conflict| conflict.1) {
            Some((name, _)) => Err(invalid(&format!(
                "{name} decides where cuts fall, and the manifest already does; leave one out"
            ))),
            None => Ok(settings),
        }
    }
}

fn within(name: &str, value: Option<f64>, range: RangeInclusive<f64>) -> Result<Option<f64>> {
    match value {
        Some(value) if !range.contains(&value) => Err(invalid(&format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
        _ => Ok(value),
    }
}

fn invalid(problem: &str) -> Error {
    Error::new("invalid-option", format!("settings: {problem}"))
}

impl Serialize for PoolSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Auto => serializer.serialize_str("auto"),
            Self::All => serializer.serialize_str("all"),
            Self::Exactly(size) => serializer.serialize_u32(size),
        }
    }
}

impl<'de> Deserialize<'de> for PoolSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PoolSizeVisitor)
    }
}

struct PoolSizeVisitor;

impl de::Visitor<'_> for PoolSizeVisitor {
    type Value = PoolSize;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("\"auto\", \"all\" or a whole number from 1")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<PoolSize, E> {
        match text {
            "auto" => Ok(PoolSize::Auto),
            "all" => Ok(PoolSize::All),
            _ => Err(E::invalid_type(de::Unexpected::Str(text), &self)),
        }
    }

    fn visit_i64<E: de::Error>(self, size: i64) -> Result<PoolSize, E> {
        match u32::try_from(size) {
            Ok(size @ 1..) => Ok(PoolSize::Exactly(size)),
            _ => Err(E::invalid_type(de::Unexpected::Signed(size), &self)),
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for PoolSize {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "PoolSize".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "anyOf": [{ "enum": ["auto", "all"] }, { "type": "integer", "minimum": 1 }]
        })
    }
}
