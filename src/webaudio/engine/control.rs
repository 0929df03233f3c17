//! Changes to an instance while it plays.

use super::{Engine, Gate};
use crate::mixer::DECLICK;
use crate::webaudio::instance::Instance;
use crate::webaudio::param::CONTROL_GLIDE;
use crate::webaudio::rendering::{Rendering, Scene};

impl Engine {
    pub fn set_volume(&mut self, slot: usize, volume: f64) {
        if let Some(instance) = self.instances.get_mut(slot) {
            instance.volume = volume;
        }
        self.refresh(slot);
    }

    pub fn set_pitch(&mut self, slot: usize, pitch: f64) {
        self.tick();
        if let Some(instance) = self.instances.get_mut(slot) {
            instance.pitch = pitch;
            self.keep_pace(slot);
        }
        self.commit();
    }

    /// Call after a change to the volume or the parameters of the instance's emitter.
    pub fn refresh(&mut self, slot: usize) {
        self.tick();
        self.relevel(slot, CONTROL_GLIDE);
        self.commit();
    }

    pub fn state(&mut self, slot: usize) -> &'static str {
        self.tick();
        if self.end_if_over(slot) {
            return "ended";
        }
        let instance = &self.instances[slot];
        if instance.playhead.is_paused() {
            "paused"
        } else if instance.life.start > self.soon() || instance.is_refused() {
            "waiting"
        } else if instance.rendering.is_some() || instance.media.is_empty() {
            "playing"
        } else {
            "virtual"
        }
    }

    pub(super) fn relevel(&mut self, slot: usize, glide: f64) {
        if let Some(instance) = self.instances.get_mut(slot) {
            let was_silent = instance.loudness == 0.0;
            instance.measure_loudness(&self.mixer);
            self.ducking_is_stale |=
                was_silent != (instance.loudness == 0.0) || instance.has_live_blend();
            self.follow(slot, glide);
        }
    }

    pub(super) fn follow(&mut self, slot: usize, glide: f64) {
        if self.gate == Gate::Open {
            self.with_rendering(slot, &|rendering, scene, instance| {
                rendering.follow(scene, instance, glide)
            });
        }
    }

    /// Makes an instance obey its own pitch, and its bus's rate and pause. Returns whether it has
    /// just resumed, and so needs a voice again.
    pub(super) fn keep_pace(&mut self, slot: usize) -> bool {
        let soon = self.soon();
        let Some(instance) = self
            .instances
            .get_mut(slot)
            .filter(|each| each.request.is_none())
        else {
            return false;
        };
        let (rate, held) = (
            instance.wanted_rate(&self.mixer),
            self.mixer.buses[instance.bus].held,
        );
        let (retimed, was_held) = (
            rate != instance.playhead.rate(),
            instance.playhead.is_paused(),
        );
        if !retimed && held == was_held {
            return false;
        }
        instance.playhead.set_rate(soon, rate);
        if held {
            instance.playhead.pause(soon);
        } else if was_held {
            let paused_for = instance.playhead.resume(soon);
            if instance.life.start >= soon - paused_for {
                instance.life.start += paused_for;
            }
            for cut in &mut instance.cuts {
                cut.span.start += paused_for;
                cut.span.end += paused_for;
            }
        }
        // What is already fading out has nothing to come back to.
        let fading = instance.cuts.iter().find(|cut| cut.span.start <= soon);
        if let Some(&cut) = fading.filter(|_| held && !was_held) {
            self.end(slot, cut.ending());
            return false;
        }
        instance.plan_end();
        self.ducking_is_stale = true;
        if held {
            self.virtualize(slot, DECLICK);
        } else if retimed {
            self.with_rendering(slot, &|rendering, scene, instance| {
                rendering.retime(scene, instance, soon)
            });
        }
        was_held && !held
    }

    pub(super) fn with_rendering(
        &mut self,
        slot: usize,
        change: &dyn Fn(&mut Rendering, &mut Scene, &Instance),
    ) {
        let (Some(instance), Some(output)) = (self.instances.get_mut(slot), &mut self.output)
        else {
            return;
        };
        if let Some(mut rendering) = instance.rendering.take() {
            let mut scene = Scene {
                output,
                mixer: &self.mixer,
                listener: &self.listener,
                now: self.now,
            };
            change(&mut rendering, &mut scene, instance);
            instance.rendering = Some(rendering);
        }
    }
}
