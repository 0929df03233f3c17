//! A changed event takes over the instances of the one that it replaces.

use std::rc::Rc;

use super::backend::{Control, Files, Loading, Moment};
use super::event::{CompiledEvent, LimitGroups};
use super::instance::Instance;
use super::media::Media;
use super::phrase::Met;
use super::play::{Role, route};
use super::scene::Scene;
use super::sound::Sound;
use crate::definition::{BindingTarget, EventDescription, PanningModel};
use crate::event::Pick;

/// An instance keeps its picks and its place. If the new event has another tree, or plays other
/// files that it cannot go over to, it also keeps its clips.
pub fn retune<B: Files>(
    scene: &mut Scene<B>,
    (old, new): (&CompiledEvent<B>, &Rc<CompiledEvent<B>>),
    backend: &B,
    groups: &mut LimitGroups,
    moment: Moment,
) -> Option<()> {
    let origin = old.origin.get();
    new.origin.set(origin);
    let (bus, sends) = route(&new.description, &scene.mixer).ok()?;
    let is_affected = |each: &Instance<B>| {
        each.play().event.origin.get() == origin && !each.play().controls.is_of_release
    };
    let (mut event, listener) = (new.clone(), scene.listener);
    for id in scene.roster.ids_where(&is_affected) {
        let present = scene.roster.get(id)?.play().event.clone();
        let has_its_files = new.graph.has_shape_of(&present.graph, false);
        let rebuilt = (scene.roster.sound(id).filter(|_| !has_its_files))
            .and_then(|sound| rebuilt_media(sound, new, backend));
        if has_its_files || rebuilt.is_some() {
            event = new.clone();
        } else if !event.graph.has_shape_of(&present.graph, false) {
            let description = EventDescription {
                root_clip: present.description.root_clip.clone(),
                ..new.description.clone()
            };
            event = Rc::new(CompiledEvent::new(description, false, backend, groups));
            event.origin.set(origin);
        }
        let shift = |pick: &mut Pick| {
            let [before, after] = [&present, &event].map(|each| &each.graph.nodes[pick.node].above);
            pick.gain += (after.gain - before.gain).0;
            pick.pitch += (after.pitch - before.pitch).0;
        };
        let nodes = scene.roster.sound(id).and_then(nodes_of);
        scene.roster.edit_any(id, &|instance| {
            let play = instance.play_mut();
            (play.event, play.bus) = (event.clone(), bus.clone());
            play.is_3d = event.description.is_3d || play.is_scattered;
            play.controls.sends = sends.clone();
            if play.controls.role != Role::Part {
                play.priority = event.description.priority;
            }
            match instance {
                Instance::Waiting(request) => request.resolution.picks.iter_mut().for_each(shift),
                Instance::Started(sound) => {
                    sound.tell_cues(moment.soon);
                    (sound.distance, sound.distance_volume) = (0.0, 1.0);
                    sound.locate(&listener);
                    sound.timeline.phrase.walk(&mut |met| {
                        match met {
                            Met::Pick(pick) => shift(pick),
                            Met::Lap(lap) => lap.is_outdated = true,
                            Met::Layer(_) => {}
                        }
                        true
                    });
                }
            }
        });
        if let Some((media, mut sound)) = rebuilt.zip(scene.roster.edit(id)) {
            let position = sound.position(moment.soon);
            sound.media = media;
            sound.seek(position, moment.soon);
            sound.timeline.phrase.rewind();
        }
        // At once, because its inputs belong to its event.
        scene.refresh(id, backend, moment.soon);
        if let Some(mut sound) = scene.roster.edit(id) {
            sound.play.controls.needs_new_voice |= nodes.is_none() || nodes != nodes_of(&sound);
        }
    }
    Some(())
}

/// The audio with which a long sound can go on from where it is, if a build has changed its files
/// and the new ones have loaded.
fn rebuilt_media<B: Files>(
    sound: &Sound<B>,
    new: &CompiledEvent<B>,
    backend: &B,
) -> Option<Media<B>> {
    let is_long = sound.timeline.is_endless() || sound.play.event.has_pieces;
    let mut media =
        (is_long && new.graph.has_shape_of(&sound.play.event.graph, true)).then(Vec::new)?;
    for &(sample, ..) in &sound.media.0 {
        let file = new
            .files
            .get(sample)
            .filter(|file| !backend.streams(file))?;
        let Loading::Done(audio, size) = backend.load(file, false) else {
            return None;
        };
        media.push((sample, audio, Some(size)));
    }
    Some(Media(media))
}

/// What decides the nodes of its voice. `None` if its sources have settings of their own.
fn nodes_of<B: Files>(sound: &Sound<B>) -> Option<(usize, PanningModel, Vec<Control>)> {
    let (play, bindings) = (&sound.play, &sound.play.event.graph.bindings);
    let is_plain = sound.timeline.has_one_volume
        && bindings
            .iter()
            .all(|each| each.target != BindingTarget::Pitch);
    is_plain.then(|| (play.bus.index, play.panning(), sound.needed_controls()))
}
