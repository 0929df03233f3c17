//! Version 1 of every definition but the clips. Released files depend on every order here.

use super::form::{Form, Stored, choice, in_json_field, record};
use crate::data::Fault;
use crate::definition::{
    AnimationCurve, AudioEmitter, AudioEventTrigger, Clip, EventDescription, Keyframe,
    PanningModel, Parameters, StealMode, TriggerRule,
};
use crate::definition::{BANK_FORMAT, Definition, JSON_VERSION, SoundBank};
use crate::definition::{
    BusDefinition, BusSend, CompressorEffect, DuckingRule, Effect, EqEffect, EqFilterType,
    MixerSnapshot, ParameterBinding, ReverbEffect,
};
use crate::units::{Decibels, Hertz, Seconds};

choice!(Body for Definition {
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
});

record!(Event for EventDescription {
    id: String,
    root_clip: Clip,
    bus_id: String,
    is_3d: bool,
    distance_min: f64,
    distance_max: f64,
    attenuation: Option<AnimationCurve>,
    panning_model: PanningModel,
    max_instances: Option<u32>,
    steal_mode: StealMode,
    priority: i32,
});

choice!(Panning for PanningModel { Hrtf, EqualPower, None, });

choice!(Stealing for StealMode { Oldest, Quietest, Farthest, Newest, });

record!(Curve for AnimationCurve {
    keys: Vec<Keyframe>,
});

record!(Key for Keyframe {
    time: f64,
    value: f64,
    in_tangent: Option<f64>,
    out_tangent: Option<f64>,
});

record!(Bus for BusDefinition {
    id: String,
    parent_id: Option<String>,
    gain_db: Decibels,
    effects: Vec<Effect>,
    sends: Vec<BusSend>,
});

record!(Feed for BusSend {
    target_bus_id: String,
    level_db: Decibels,
});

choice!(Insert for Effect {
    Eq(EqEffect),
    Compressor(CompressorEffect),
    Reverb(ReverbEffect),
});

record!(Equalizer for EqEffect {
    filter_type: EqFilterType,
    frequency: Hertz,
    q: f64,
    gain_db: Decibels,
});

choice!(Filter for EqFilterType {
    Lowpass, Highpass, Bandpass, Lowshelf, Highshelf, Peaking, Notch, Allpass,
});

record!(Compressor for CompressorEffect {
    threshold: Decibels,
    knee: Decibels,
    ratio: f64,
    attack: Seconds,
    release: Seconds,
    makeup_db: Decibels,
});

record!(Reverb for ReverbEffect {
    decay_seconds: Seconds,
    pre_delay: Seconds,
    damping: f64,
    mix: f64,
    seed: i64,
});

record!(Snapshot for MixerSnapshot {
    id: String,
    gains: Parameters,
});

record!(Ducking for DuckingRule {
    trigger_bus_id: String,
    target_bus_id: String,
    duck_db: Decibels,
    attack: Seconds,
    release: Seconds,
});

record!(Emitter for AudioEmitter {
    event: Option<EventDescription>,
    event_id: Option<String>,
    autoplay: bool,
    volume: f64,
});

record!(Trigger for AudioEventTrigger {
    rules: Vec<TriggerRule>,
});

record!(Rule for TriggerRule {
    start_event: String,
    stop_event: Option<String>,
    event: Option<EventDescription>,
    event_id: Option<String>,
});

record!(Binding for ParameterBinding {
    parameter: String,
    bus_id: String,
    curve: AnimationCurve,
});

record!(Bank for SoundBank {
    schema: Option<String>,
    id: String,
    events: Vec<EventDescription>,
    buses: Option<Vec<BusDefinition>>,
    parameters: Parameters,
    bindings: Vec<ParameterBinding>,
    snapshots: Vec<MixerSnapshot>,
    duckers: Vec<DuckingRule>,
} unstored {
    format: BANK_FORMAT.to_owned(),
    version: JSON_VERSION,
});
