//! How well a sound can be heard from where the listener is, and so how it ranks.

use super::backend::Files;
use super::ranking::Rank;
use super::sound::{Phase, Sound};
use crate::mixer::Mixer;
use crate::space::Listener;
use crate::units::{AudioTime, Seconds};

/// A real sound that leaves its range keeps its voice until it is this much further out, so that
/// one on the edge does not flap.
const RANGE_MARGIN: f64 = 1.05;
/// The time that a sound takes to follow a change of occlusion.
const OCCLUSION_GLIDE: Seconds = Seconds(0.1);

impl<B: Files> Sound<B> {
    #[inline(always)]
    pub fn locate(&mut self, listener: &Listener) {
        let event = &self.play.event;
        if self.play.is_3d {
            let to_listener = listener.place().minus(self.play.position_for(listener));
            self.distance = to_listener.length();
            self.distance_volume = event.description.volume_at(self.distance);
            if let Some(directivity) = &event.directivity
                && self.distance_volume > 0.0
            {
                let facing = self.play.emitter.direction.get();
                self.distance_volume *= directivity.volume(facing, to_listener);
            }
        }
    }

    #[inline(always)]
    pub fn wants_voice(&self, mixer: &Mixer) -> bool {
        let is_near_range = || {
            let description = &self.play.event.description;
            self.claim.is_some() && description.volume_at(self.distance / RANGE_MARGIN) > 0.0
        };
        (self.distance_volume > 0.0 || self.open_streams > 0 || is_near_range())
            && self.timeline.has_layers
            && !self.is_paused()
            && !mixer.buses[self.play.bus.index].held
    }

    /// Of its loudest layer, before its bus.
    #[inline(always)]
    pub fn loudness(&self) -> f64 {
        self.timeline.loudest
            * self.own_level
            * self.play.emitter.volume.get()
            * self.distance_volume
    }

    #[inline(always)]
    pub fn rank(&self, mixer: &Mixer) -> Rank {
        Rank {
            // A media element keeps its own place, so a stream cannot go virtual.
            priority: match self.open_streams {
                0 => self.play.priority,
                _ => i32::MAX,
            },
            loudness: self.loudness() * mixer.buses[self.play.bus.index].reach,
        }
    }

    /// Compares it with the least rank that had a voice. Returns whether a pass must look at it.
    #[inline(always)]
    pub fn update_standing(&mut self, least: Option<Rank>, mixer: &Mixer, now: AudioTime) -> bool {
        let reach = mixer.buses[self.play.bus.index].reach;
        let mut best = Rank {
            priority: self.play.priority,
            loudness: self.ceiling * self.play.emitter.volume.get() * self.distance_volume * reach,
        };
        let least = match self.claim {
            Some(_) => None,
            None if self.distance_volume > 0.0 || self.open_streams > 0 => least,
            None => {
                best.priority = 0;
                Some(Rank {
                    priority: 1,
                    ..best
                })
            }
        };
        let must_catch_up = self.standing.compare(best, least, now);
        if !self.standing.is_near() {
            self.asked_in.set(None);
        }
        must_catch_up
    }

    #[inline(always)]
    pub fn can_be_occluded(&self) -> bool {
        self.distance > 0.0 && self.play.event.reads_occlusion
    }

    /// Only meaningful while there is an occluder.
    #[inline(always)]
    pub fn awaits_occluder(&self) -> bool {
        self.asked_in.get().is_none() && self.can_be_occluded()
    }

    /// Heads for the occlusion that it should now have. Returns whether that has changed.
    pub fn follow_occlusion(&mut self, time: AudioTime) -> bool {
        let (own, event) = (&mut self.play.controls, &self.play.event);
        let of_emitter = self.play.emitter.occlusion.get();
        let amount = if of_emitter > own.blocked {
            of_emitter
        } else {
            own.blocked
        };
        if amount > 0.0 && !own.is_muffled && self.play.is_3d && event.occlusion.is_audible() {
            (own.is_muffled, own.needs_new_voice) = (true, true);
        }
        let has_changed = amount != own.occlusion.to;
        if has_changed {
            let is_sounding = self.phase == Phase::Playing
                && self.claim.is_some_and(|claim| claim.span.start < time);
            (own.occlusion).head_for(amount, time, OCCLUSION_GLIDE * f64::from(is_sounding));
        }
        has_changed
    }

    /// What its occlusion leaves of its level.
    pub fn occlusion_volume(&self, time: AudioTime) -> f64 {
        let (own, mut gain) = (&self.play.controls, self.play.event.occlusion.gain_db);
        if !own.is_muffled {
            return 1.0;
        }
        gain.0 *= own.occlusion.value_at(time);
        gain.volume()
    }
}
