//! Every definition under one type.

use super::check::Checked;
use super::{
    AnimationCurve, AudioEmitter, AudioEventTrigger, BANK_FORMAT, BusDefinition, Clip, DuckingRule,
    Effect, EventDescription, JSON_VERSION, MixerSnapshot, SoundBank,
};
use crate::data::{self, Fault, Value};
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Definition {
    Event(EventDescription),
    Clip(Clip),
    Curve(AnimationCurve),
    Bus(BusDefinition),
    Effect(Effect),
    Snapshot(MixerSnapshot),
    Ducking(DuckingRule),
    Emitter(AudioEmitter),
    Trigger(AudioEventTrigger),
    Bank(SoundBank),
}

impl Definition {
    /// Reads and checks type-tagged JSON. A bank may go by its `format` instead of a tag.
    pub fn read(value: &Value) -> Result<Self> {
        let text = |key| value.get(key).and_then(Value::as_text);
        let tag = text("type").or((text("format") == Some(BANK_FORMAT)).then_some("SoundBank"));
        let subject = match (tag.unwrap_or("definition"), text("id").or(text("url"))) {
            (tag, Some(name)) => format!("{tag} \"{name}\""),
            (tag, None) => tag.to_owned(),
        };
        if let Some(&Value::Number(version)) = value.get("version")
            && version > f64::from(JSON_VERSION)
        {
            return Err(Error::newer_version(&subject, version as u32, JSON_VERSION));
        }
        Self::read_tagged(tag, value)
            .and_then(|definition| definition.check().map(|()| definition))
            .map_err(|fault| fault.into_error("invalid-definition", &subject))
    }

    fn read_tagged(tag: Option<&str>, value: &Value) -> Result<Self, Fault> {
        match tag {
            Some("EventDescription") => data::read(value).map(Self::Event),
            Some("AnimationCurve") => data::read(value).map(Self::Curve),
            Some("BusDefinition") => data::read(value).map(Self::Bus),
            Some("MixerSnapshot") => data::read(value).map(Self::Snapshot),
            Some("DuckingRule") => data::read(value).map(Self::Ducking),
            Some("AudioEmitter") => data::read(value).map(Self::Emitter),
            Some("AudioEventTrigger") => data::read(value).map(Self::Trigger),
            Some("SoundBank") => data::read(value).map(Self::Bank),
            Some(tag) if tag.ends_with("AudioClip") => data::read(value).map(Self::Clip),
            Some(tag) if tag.ends_with("Effect") => data::read(value).map(Self::Effect),
            Some(_) => Err(Fault::new("is not a type of definition")),
            None => Err(Fault::new("must be an object with a \"type\"")),
        }
    }

    pub fn check(&self) -> Checked {
        match self {
            Self::Event(event) => event.check(),
            Self::Clip(clip) => clip.check(),
            Self::Curve(curve) => curve.check(),
            Self::Bus(bus) => bus.check(),
            Self::Effect(effect) => effect.check(),
            Self::Snapshot(snapshot) => snapshot.check(),
            Self::Ducking(rule) => rule.check(),
            Self::Emitter(emitter) => emitter.check(),
            Self::Trigger(trigger) => trigger.check(),
            Self::Bank(bank) => bank.check(),
        }
    }
}
