//! What a user may choose, with its defaults and its ranges.

use std::ops::RangeInclusive;

use crate::data::{Declared, Either, Limit, Shape, Value, choice, record};
use crate::error::{Error, Result};

choice! {
    pub enum Mode {
        /// Steps, bursts, impacts and words.
        Hits = "hits",
        /// Every stroke of a drum kit.
        Dense = "dense",
        /// Spoken phrases, kept whole.
        Phrases = "phrases",
    }
}

choice! {
    pub enum Format {
        Wav = "wav",
        Ogg = "ogg",
        Mp3 = "mp3",
    }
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

/// Declares the settings twice over: in force, and as given, where each may be left out.
macro_rules! settings {
    ($(
        $(#[doc = $doc:literal])*
        $key:literal $field:ident: $given:ty => $in_force:ty $(, $limit:expr)?;
    )+) => {
        record! {
            /// The settings that a manifest records. Times are in seconds.
            pub struct Settings: Plain {
                $($(#[doc = $doc])* $key $field: $in_force $(, $limit)?;)+
            }
        }

        record! {
            /// Settings as they are given. Each may be left out.
            pub struct Choices: Plain {
                $($(#[doc = $doc])* $key $field: Option<$given> = Null $(, $limit)?;)+
            }
        }
    };
}

settings! {
    /// `"hits"` (the default) is for steps, bursts, impacts and words, `"dense"` for every stroke
    /// of a drum kit, and `"phrases"` keeps spoken phrases whole.
    "mode" mode: Mode => Mode;
    /// From 0 to 1; higher finds more hits. Default 0.5.
    "sensitivity" sensitivity: f64 => f64;
    /// The least time between attacks (default 0.04), or the least pause between phrases (0.35).
    "minGap" min_gap: f64 => f64;
    /// How many hits the take holds, if you know: the clearest are kept.
    "count" count: u32 => Option<u32>;
    /// Kept before each attack. Default 0.01.
    "preRoll" pre_roll: f64 => f64;
    /// A tail ends this far from its hit's top, unless it meets the noise first. Default -42.
    "tailDb" tail_db: f64 => f64;
    /// Default 0.004. It ends by the attack.
    "fadeIn" fade_in: f64 => f64;
    /// Default 0.04.
    "fadeOut" fade_out: f64 => f64;
    /// Removes rumble and DC under this frequency, in hertz, from the clips. Off by default.
    "highPass" high_pass: f64 => Option<f64>;
    /// How many clips go into the pool. `"auto"`, the default, takes the cleanest 6 to 8.
    "pool" pool: PoolSize => PoolSize, Limit::at_least(1.0, POOL_SIZES);
    /// The file format of the clips. Default `"wav"`.
    "format" format: Format => Format;
    /// For WAV: 16 (the default), 24, or 32 for floating point.
    "bitDepth" bit_depth: u32 => Option<u32>;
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

const POOL_SIZES: &str = "must be \"auto\", \"all\" or a whole number from 1";

choice! {
    enum PoolRule {
        Auto = "auto",
        All = "all",
    }
}

impl Declared for PoolSize {
    const SHAPE: Shape = Shape::Either(&Either {
        forms: [u32::SHAPE, PoolRule::SHAPE],
        problem: POOL_SIZES,
    });

    fn build(value: &Value) -> Self {
        match (value, PoolRule::build(value)) {
            (Value::Number(_), _) => Self::Exactly(u32::build(value)),
            (_, PoolRule::Auto) => Self::Auto,
            (_, PoolRule::All) => Self::All,
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Auto => PoolRule::Auto.to_value(),
            Self::All => PoolRule::All.to_value(),
            Self::Exactly(size) => size.to_value(),
        }
    }
}
