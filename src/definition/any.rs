//! Every definition under one type.

use super::{
    AnimationCurve, AudioEmitter, AudioEventTrigger, BANK_FORMAT, BusDefinition, Clip, DuckingRule,
    Effect, EventDescription, JSON_VERSION, MixerSnapshot, Score, SoundBank,
};
use crate::data::{self, Declared, Fault, Shape, Value, union};
use crate::error::Result;

union! {
    /// Anything that can be stored by itself.
    pub enum Definition {
        [1] Event(EventDescription),
        [2] Clip(Clip),
        [3] Curve(AnimationCurve),
        [4] Bus(BusDefinition),
        [5] Effect(Effect),
        [6] Snapshot(MixerSnapshot),
        [7] Ducking(DuckingRule),
        [8] Emitter(AudioEmitter),
        [9] Trigger(AudioEventTrigger),
        [10] Bank(SoundBank),
        [11] Score(Score),
    }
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
        value.check_version(&subject, JSON_VERSION)?;
        let known = matches!(Self::SHAPE, Shape::Union(all) if all().variant_of(value).is_some());
        let definition = match tag {
            Some("SoundBank") => data::read(value).map(Self::Bank),
            Some(_) if known => data::read(value),
            // These say which kinds there are.
            Some(tag) if tag.ends_with("AudioClip") => data::read(value).map(Self::Clip),
            Some(tag) if tag.ends_with("Effect") => data::read(value).map(Self::Effect),
            Some(_) => Err(Fault::new("is not a type of definition")),
            None => Err(Fault::new("must be an object with a \"type\"")),
        };
        definition.map_err(|fault| fault.into_error("invalid-definition", &subject))
    }
}
