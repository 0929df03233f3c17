//! The stored form of contacts.

use crate::data::{self, Limit, Value, by_name, record};
use crate::error::Result;
use crate::units::Seconds;

pub const FORMAT: &str = "heelstrike-contacts";
pub const VERSION: u32 = 1;
pub const MAX_CONTACTS: usize = 10_000;

const FORMAT_LIMIT: Limit = Limit::Exactly(FORMAT);

record! {
    /// When things happen in a rig's animation clips, as `heelstrike mark` writes it. By hand, only
    /// `clips` and their `contacts` are needed.
    pub struct Markup: Plain {
        /// Where editors find this format's JSON Schema.
        "$schema" schema: Option<String> = LeftOut;
        "format" format: Option<String> = LeftOut, FORMAT_LIMIT;
        "version" version: Option<u32> = LeftOut, Limit::at_most(VERSION as usize, "must be 1");
        /// The rig that was measured.
        "source" source: Option<RigSource> = LeftOut;
        /// The rig's up axis, such as `"z"`, where that is not y. A re-run uses it.
        "up" up: Option<String> = LeftOut;
        /// The feet, as `{ left: "LeftFoot" }`, where they were chosen by hand. A re-run uses these.
        "bones" bones: Option<ByContact> = LeftOut;
        /// The id of the event that `attachFootsteps` plays for a contact, by the contact's name.
        "events" events: Option<ByContact> = LeftOut;
        /// Each clip, by name.
        "clips" clips: Clips;
    }
}

record! {
    pub struct RigSource: Plain {
        /// The rig's file name.
        "name" name: String;
    }
}

by_name! {
    pub struct ByContact(String);
}

by_name! {
    pub struct Clips(ClipMarkup);
}

record! {
    pub struct ClipMarkup: Plain {
        /// Its length when it was measured. Playback does not use it.
        "duration" duration: Option<Seconds> = LeftOut;
        /// A digest of the clip's keyframes, by which `heelstrike mark --check` notices a change.
        "fingerprint" fingerprint: Option<String> = LeftOut;
        /// Names that a re-run must not mark in this clip, such as a foot that has no plant here.
        "omit" omit: Option<Vec<String>> = LeftOut;
        /// Empty for a clip in which nothing happens.
        "contacts" contacts: Vec<Contact>,
            Limit::at_most(MAX_CONTACTS, "holds over 10000 contacts");
    }
}

record! {
    /// Something that happens at one phase of an animation clip.
    pub struct Contact: Plain {
        /// What happens, such as `"left"`. Blended clips that share a name report it once.
        "name" name: String;
        /// The fraction of the clip at which it happens.
        "phase" phase: f64, Limit::range(0.0, 1.0, "must be a fraction of the clip, from 0 to 1");
        /// How hard the foot comes down, from 0 to 1. It compares between the clips of a rig.
        "strength" strength: Option<f64> = LeftOut, Limit::range(0.0, 1.0, "must be from 0 to 1");
        /// The bone that was measured. A contact with none is hand-written, and survives a re-run.
        "bone" bone: Option<String> = LeftOut;
    }
}

impl Markup {
    pub fn read(value: &Value) -> Result<Self> {
        value.check_version("the markup", VERSION)?;
        // The format comes first, so that some other file is not refused for one of its keys.
        (FORMAT_LIMIT.check(value.get("format").unwrap_or(&Value::Null)))
            .map_err(|fault| fault.in_field("format"))
            .and_then(|()| data::read(value))
            .map_err(|fault| fault.into_error("invalid-markup", "markup"))
    }
}
