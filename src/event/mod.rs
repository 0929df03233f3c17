//! What a sound is made of, and what one trigger of it plays.

pub(crate) mod check;
mod clip;
mod curve;
mod description;
mod emitter;
mod graph;
mod history;
mod parameters;
#[cfg(feature = "runtime")]
pub mod pool;
mod random;
mod resolve;
pub mod units;

pub use clip::{
    BlendContainerAudioClip, Clip, MAX_CLIP_DEPTH, MAX_CLIPS, RandomContainerAudioClip,
    SampleAudioClip, SequenceContainerAudioClip, SilenceAudioClip, SwitchContainerAudioClip,
};
pub use curve::{AnimationCurve, Keyframe};
pub use description::{EventDescription, PanningModel, StealMode};
pub use emitter::{AudioEmitter, AudioEventTrigger, TriggerRule};
pub use graph::ClipGraph;
pub use history::History;
pub use parameters::Parameters;
pub use random::SplitMix64;
pub use resolve::{Cue, Resolution, Voice};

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
