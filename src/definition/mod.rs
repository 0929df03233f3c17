//! Every stored type.

mod any;
mod bank;
mod bus;
pub mod check;
mod clip;
mod curve;
mod ducking;
mod effect;
mod emitter;
mod event;
mod parameters;
#[cfg(feature = "runtime")]
pub mod pool;
mod snapshot;

pub use any::Definition;
pub use bank::{BANK_FORMAT, JSON_VERSION, MAX_BANK_ITEMS, SoundBank};
pub use bus::{BusDefinition, BusSend, MAX_BUSES, ParameterBinding, check_buses, default_buses};
pub use clip::{
    BlendContainerAudioClip, Clip, MAX_CLIP_DEPTH, MAX_CLIPS, RandomContainerAudioClip,
    SampleAudioClip, SequenceContainerAudioClip, SilenceAudioClip, SwitchContainerAudioClip,
    Variation,
};
pub use curve::{AnimationCurve, Keyframe};
pub use ducking::DuckingRule;
pub use effect::{CompressorEffect, Effect, EqEffect, EqFilterType, ReverbEffect};
pub use emitter::{AudioEmitter, AudioEventTrigger, TriggerRule};
pub use event::{EventDescription, PanningModel, StealMode};
pub use parameters::Parameters;
pub use snapshot::MixerSnapshot;

/// An enum of definitions, each of which writes its own `"type"`. `#[serde(tag)]` on the enum
/// would buffer its input and lose the path to a bad field; `data::read` reads the tag instead.
macro_rules! tagged_enum {
    ($(#[$meta:meta])* $name:ident { $($variant:ident($definition:ty) = $tag:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
        pub enum $name {
            $(#[serde(rename = $tag)] $variant($definition),)+
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$variant(definition) => definition.serialize(serializer),)+
                }
            }
        }
    };
}
pub(crate) use tagged_enum;
