//! The calls about the listener's world: zones, and the occluder.

use super::Scheduler;
use crate::playback::backend::Backend;
use crate::playback::id::InstanceId;
use crate::playback::occluder::Occluder;
use crate::space::{Listener, Vector, Zone};

impl<B: Backend> Scheduler<B> {
    pub fn listener(&self) -> &Listener {
        &self.scene.listener
    }

    /// Sounds follow it at the next frame.
    pub fn listener_mut(&mut self) -> &mut Listener {
        &mut self.scene.listener
    }

    /// Adds a zone, or with `None` removes the one that this owner added.
    pub fn set_zone(&mut self, owner: u32, parameter: &str, zone: Option<Zone>) {
        let scene = &mut self.scene;
        match zone {
            Some(zone) => scene.zones.add(owner, parameter, zone),
            None => scene.zones.remove(owner, parameter),
        }
        let value = scene.zones.value_at(parameter, scene.listener.place());
        scene.mixer.set_zone_value(parameter, value);
        self.pass.inputs_are_stale = true;
        self.finish_call_now(false);
    }

    /// Without an occluder, sounds have only their emitters' occlusion.
    pub fn set_has_occluder(&mut self, has_occluder: bool) {
        let scene = &mut self.scene;
        scene.occluder = has_occluder.then(|| scene.occluder.take().unwrap_or_default());
        for id in scene.roster.ids_where(&|each| each.play().is_3d) {
            if let Some(sound) = scene.roster.sound(id) {
                sound.asked_in.set(None);
            }
            if !has_occluder {
                (scene.roster).edit_any(id, &|each| each.play_mut().controls.blocked = 0.0);
            }
        }
        self.finish_call_now(false);
    }

    /// Gives `ask` each sound that the occluder should be asked about, and its position. With a
    /// `most` of 0, those are only the new ones.
    pub fn list_occluded(
        &mut self,
        most: usize,
        ask: &mut dyn FnMut(&B::Observer, InstanceId, Vector),
    ) {
        let (moment, scene) = (self.moment(), &mut self.scene);
        let questions =
            |each: &mut Occluder| each.questions((&scene.roster, &scene.mixer), most, moment);
        for id in scene.occluder.as_mut().map(questions).unwrap_or_default() {
            if let Some(instance) = scene.roster.get(id) {
                let play = instance.play();
                ask(&play.observer, id, play.position_for(&scene.listener));
            }
        }
    }

    /// From 0 to 1. NaN keeps the last answer.
    pub fn set_occluded(&mut self, id: InstanceId, amount: f64) -> Option<()> {
        let (moment, scene) = (self.moment(), &mut self.scene);
        self.pass.work.ranks |=
            scene
                .occluder
                .as_ref()?
                .answer(&mut scene.roster, id, amount, moment)?;
        self.finish_call_soon();
        Some(())
    }
}
