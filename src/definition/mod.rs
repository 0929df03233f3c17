//! Every stored type, each declared once with the macros of `data`. Building the storage wasm
//! brings the schemas and the TypeScript types up to date.

mod any;
mod bank;
mod binding;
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
mod routing;
mod sample;
mod scatter;
mod score;
mod snapshot;
mod space;
mod variation;

pub use any::Definition;
pub use bank::{BANK_FORMAT, JSON_VERSION, SoundBank};
pub use binding::{BUILT_IN_PARAMETERS, Binding, BindingTarget, ParameterBinding};
pub use bus::{BusDefinition, BusSend, MAX_BUSES, default_buses};
pub use clip::{
    BlendContainerAudioClip, Clip, MAX_CLIP_DEPTH, MAX_CLIPS, RandomContainerAudioClip,
    RepeatContainerAudioClip, SHORTEST_LAP, SequenceContainerAudioClip, SilenceAudioClip,
    SwitchContainerAudioClip,
};
pub use curve::{AnimationCurve, Keyframe};
pub use ducking::DuckingRule;
pub use effect::{
    CompressorEffect, DelayEffect, Effect, EqEffect, EqFilterType, LimiterEffect, ReverbEffect,
};
pub use emitter::{AudioEmitter, AudioEventTrigger, TriggerRule};
pub use event::{EventDescription, PanningModel, StealMode};
pub use parameters::Parameters;
pub use routing::{check_bindings, check_buses};
pub use sample::{BuiltFile, Cue, SampleAudioClip};
pub use scatter::Scatter;
pub use score::{CIRCLE, GridPoint, Next, On, Routes, Score, Section, Sections, Transition};
pub use snapshot::MixerSnapshot;
pub use space::{Cone, Occlusion};
pub use variation::Variation;
