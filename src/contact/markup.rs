//! The stored form of contacts.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use crate::data::{self, Fault, Value};
use crate::error::{Error, Result};

pub const FORMAT: &str = "heelstrike-contacts";
pub const VERSION: u32 = 1;
pub const MAX_CONTACTS: usize = 10_000;

/// When things happen in a rig's animation clips.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Markup {
    /// Where editors find this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// Always "heelstrike-contacts".
    pub format: Option<String>,
    /// The version of the format: 1.
    pub version: Option<u32>,
    /// The rig that was measured.
    pub source: Option<RigSource>,
    /// Each clip, by name.
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, ClipMarkup>")
    )]
    pub clips: Clips,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RigSource {
    /// The rig's file name.
    pub name: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ClipMarkup {
    /// Seconds, when it was measured. Playback does not use it.
    pub duration: Option<f64>,
    /// A digest of the clip's keyframes, by which `heelstrike mark --check` notices a change.
    pub fingerprint: Option<String>,
    /// Empty for a clip in which nothing happens.
    pub contacts: Vec<Contact>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Contact {
    /// What happens, such as "left". Blended clips that share a name report it once.
    pub name: String,
    /// The fraction of the clip at which it happens.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub phase: f64,
    /// The bone that was measured. A contact with none is hand-written, and survives a re-run.
    pub bone: Option<String>,
}

#[derive(Debug)]
pub struct Clips(pub Vec<(String, ClipMarkup)>);

impl Markup {
    pub fn read(value: &Value) -> Result<Self> {
        // Before anything else, because a newer version may have keys that this one refuses.
        if let Some(&Value::Number(version)) = value.get("version")
            && version > VERSION.into()
        {
            return Err(Error::newer_version("the markup", version as u32, VERSION));
        }
        Self::checked(value).map_err(|fault| fault.into_error("invalid-markup", "markup"))
    }

    fn checked(value: &Value) -> Result<Self, Fault> {
        let format = value.get("format").and_then(Value::as_text);
        if format.is_some_and(|format| format != FORMAT) {
            return Err(Fault::new(format!("must be \"{FORMAT}\"")).in_field("format"));
        }
        let markup: Self = data::read(value)?;
        for (name, clip) in &markup.clips.0 {
            check_contacts(&clip.contacts)
                .map_err(|fault| fault.in_field("contacts").in_field(name).in_field("clips"))?;
        }
        Ok(markup)
    }
}

fn check_contacts(contacts: &[Contact]) -> Result<(), Fault> {
    if contacts.len() > MAX_CONTACTS {
        return Err(Fault::new(format!("holds over {MAX_CONTACTS} contacts")));
    }
    let stray = |contact: &Contact| !(0.0..=1.0).contains(&contact.phase);
    match contacts.iter().position(stray) {
        Some(index) => Err(Fault::new("must be a fraction of the clip, from 0 to 1")
            .in_field("phase")
            .in_item(index)),
        None => Ok(()),
    }
}

// By hand, because a map type would add kilobytes to the runtime.
impl<'de> Deserialize<'de> for Clips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Clips(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Clips {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
