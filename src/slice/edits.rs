//! A manifest that comes back with corrections. Only the decisions in it are read: every figure
//! is measured again.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::audio::Shape;
use crate::data::{self, Fault, Value};
use crate::error::{Error, Result};
use crate::manifest::settings::Choices;
use crate::manifest::{FORMAT, VERSION};

/// Lengths that differ by less are the same take, as different decoders give it.
const SAME_LENGTH_SECONDS: f64 = 0.1;
/// Cuts may overlap, but not so much that the clips outgrow memory.
const MOST_TIMES_THE_TAKE: usize = 4;
const ALWAYS_ALLOWED_SAMPLES: u64 = 100_000_000;

// A misspelt key must be refused, so the keys that are passed over have to be named.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edits {
    #[serde(default)]
    pub source: RecordedSource,
    #[serde(skip)]
    pub settings: Choices,
    clips: Vec<EditedCut>,
    #[serde(rename = "settings")]
    _settings: Option<IgnoredAny>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "format")]
    _format: Option<String>,
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(rename = "excluded")]
    _excluded: Option<IgnoredAny>,
    #[serde(rename = "warnings")]
    _warnings: Option<IgnoredAny>,
    #[serde(rename = "files")]
    _files: Option<IgnoredAny>,
}

#[derive(Debug, Default, Deserialize)]
pub struct RecordedSource {
    pub name: Option<String>,
    duration: Option<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[expect(dead_code, reason = "measured figures are accepted and measured again")]
struct EditedCut {
    start: f64,
    end: f64,
    attack: Option<f64>,
    file: Option<String>,
    in_pool: Option<bool>,
    reason: Option<String>,
    duration: Option<IgnoredAny>,
    peak_db: Option<IgnoredAny>,
    rms_db: Option<IgnoredAny>,
    centroid_hz: Option<IgnoredAny>,
    time_to_peak: Option<IgnoredAny>,
    gain_db: Option<IgnoredAny>,
    flags: Option<IgnoredAny>,
    padding: Option<IgnoredAny>,
}

/// What has been decided about one clip.
#[derive(Debug, Clone, Default)]
pub struct Cut {
    pub frames: Range<usize>,
    pub attack: Option<usize>,
    pub file: Option<String>,
    pub in_pool: Option<bool>,
    pub reason: Option<String>,
}

impl Edits {
    pub fn read(manifest: &Value) -> Result<Self> {
        if let Some(format) = manifest.get("format").and_then(Value::as_text)
            && format != FORMAT
        {
            return Err(invalid(format!("format must be {FORMAT}, not {format:?}")));
        }
        manifest.check_version("manifest", VERSION)?;
        Self::checked(manifest).map_err(|fault| fault.into_error("invalid-manifest", "manifest"))
    }

    fn checked(manifest: &Value) -> Result<Self, Fault> {
        let mut edits: Self = data::deserialize(manifest)?;
        if let Some(settings) = manifest.get("settings") {
            edits.settings = data::read(settings).map_err(|fault| fault.in_field("settings"))?;
        }
        Ok(edits)
    }

    /// In order of time.
    pub fn cuts(&self, shape: Shape) -> Result<Vec<Cut>> {
        let cuts = self.clips.iter().enumerate().map(|(index, clip)| {
            (clip.cut(shape)).map_err(|problem| invalid(format!("clips[{index}].{problem}")))
        });
        let mut cuts = cuts.collect::<Result<Vec<_>>>()?;
        cuts.sort_by_key(|cut| cut.frames.start);

        let frames: u64 = cuts.iter().map(|cut| cut.frames.len() as u64).sum();
        let allowed = (ALWAYS_ALLOWED_SAMPLES / shape.channels as u64)
            .max(MOST_TIMES_THE_TAKE as u64 * shape.frames as u64);
        if frames > allowed {
            let problem = format!("the clips add up to over {MOST_TIMES_THE_TAKE} times the take");
            return Err(invalid(problem));
        }
        Ok(cuts)
    }

    pub fn warning(&self, shape: Shape) -> Option<String> {
        let (recorded, real) = (self.source.duration?, shape.duration());
        ((recorded - real).abs() > SAME_LENGTH_SECONDS).then(|| {
            format!("the manifest was made from {recorded:.2} s of audio, but this is {real:.2} s")
        })
    }
}

impl EditedCut {
    fn cut(&self, shape: Shape) -> Result<Cut, String> {
        let Self { start, end, .. } = *self;
        let duration = shape.duration();
        let frames = shape.frames_in(start)..shape.frames_in(end).min(shape.frames);
        let outside = |key: &str, seconds: f64| {
            format!("{key} is {seconds} s, outside the audio, which is {duration:.3} s long")
        };
        if start < 0.0 || frames.start >= shape.frames {
            return Err(outside("start", start));
        }
        if end > duration + SAME_LENGTH_SECONDS {
            return Err(outside("end", end));
        }
        if frames.is_empty() {
            return Err(format!(
                "end must be after its start, {start} s, not {end} s"
            ));
        }
        let attack = self.attack.map(|attack| shape.frames_in(attack));
        Ok(Cut {
            // An attack that an edit has left outside the cut is found again.
            attack: attack.filter(|attack| frames.contains(attack)),
            frames,
            file: self.file.clone(),
            in_pool: self.in_pool,
            reason: self.reason.clone(),
        })
    }
}

fn invalid(problem: String) -> Error {
    Error::new("invalid-manifest", format!("manifest: {problem}"))
}
