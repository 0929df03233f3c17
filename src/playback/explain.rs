//! Why an instance cannot be heard.

use super::backend::{Files, Moment, Observer};
use super::instance::Instance;
use super::layer::Layer;
use super::sound::Sound;
use crate::definition::BindingTarget;
use crate::event::Bound;
use crate::mixer::{Blame, DECLICK, INAUDIBLE, Mixer};
use crate::units::AudioTime;

/// Tells its observer of each cause.
pub fn explain<B: Files>(instance: &Instance<B>, mixer: &Mixer, is_locked: bool, moment: Moment) {
    let play = instance.play();
    let (mut total, mut has_cause) = (1.0, false);
    let mut blame = |code, bus: &str, name: &str, volume: f64| {
        total *= volume;
        if volume <= INAUDIBLE {
            has_cause = true;
            play.observer.cause(code, bus, name);
        }
    };
    let (bus, own) = (&mixer.buses[play.bus.index], &play.controls);
    let mut condition = |code, holds: bool| blame(code, &bus.definition.id, "", f64::from(!holds));
    condition("paused", own.is_paused);
    condition("bus-paused", bus.held);
    condition("loading", own.awaits_piece);
    let mut time = moment.soon;
    match instance.sound() {
        None => condition(if is_locked { "locked" } else { "loading" }, true),
        Some(sound) => {
            let is_over = sound.is_over(moment.now);
            let is_unvoiced = if is_over {
                sound.never_real().is_some()
            } else {
                sound.claim.is_none()
            };
            let could_sound =
                sound.distance_volume > 0.0 && sound.timeline.has_layers && !sound.is_held(bus);
            condition("locked", is_locked || sound.media.is_refused());
            condition("scheduled", sound.life.start > moment.soon);
            condition("max-voices", is_unvoiced && could_sound);
            time = (time - sound.paused_for(time)).max(sound.life.start);
            list_factors(sound, time, is_over, &mut blame);
        }
    }
    blame("volume", "", "", own.volume.value_at(time));
    blame("emitter-volume", "", "", play.emitter.volume.get());
    blame("gain", "", "", own.gain);
    // A change to the mixer takes a moment, but is a cause from when it is asked for.
    mixer.list_factors(play.bus.index, time.max(moment.soon) + DECLICK, &mut blame);
    if total <= INAUDIBLE && !has_cause {
        play.observer.cause("quiet", "", "");
    }
}

fn list_factors<B: Files>(sound: &Sound<B>, time: AudioTime, is_over: bool, blame: &mut Blame) {
    let (graph, position) = (&sound.play.event.graph, sound.position(time));
    if sound.timeline.has_layers && sound.play.is_3d {
        let by_distance = sound.play.event.description.volume_at(sound.distance);
        blame("out-of-range", "", "", by_distance);
        if by_distance > 0.0 {
            blame("cone", "", "", sound.distance_volume / by_distance);
        }
        blame("occluded", "", "", sound.occlusion_volume(time));
    }
    let mut loudest: Option<(&Layer, f64)> = None;
    sound.timeline.phrase.each_layer(true, &mut |layer| {
        let volume = layer.volume_at(graph, &sound.inputs, time);
        let is_playing = is_over || (layer.begin <= position && position < layer.end);
        if is_playing && loudest.is_none_or(|(_, most)| volume > most) {
            loudest = Some((layer, volume));
        }
    });
    match loudest {
        Some((layer, _)) => blame("gain", "", "", layer.own_volume),
        None => blame("silence", "", "", 0.0),
    }
    let mut blame_binding = |binding: &Bound| {
        if binding.target == BindingTarget::Volume {
            let volume = binding.combine(1.0, &sound.inputs, time);
            blame("binding", "", &graph.parameters[binding.input], volume);
        }
    };
    sound.event_bindings().iter().for_each(&mut blame_binding);
    if let Some((layer, _)) = loudest {
        for &index in &graph.nodes[layer.node].above.bindings {
            blame_binding(&graph.bindings[index]);
        }
    }
}
