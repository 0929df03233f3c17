//! What a game can ask of an instance. Each only records what is wanted.

use super::backend::{Files, Moment};
use super::ending::Ending;
use super::helpers;
use super::id::InstanceId;
use super::instance::Instance;
use super::play::Controls;
use super::scene::Scene;
use crate::event::Setting;
use crate::space::Vector;
use crate::units::{AudioTime, Cents, Seconds};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command<'a> {
    /// With the time that it takes to get there.
    SetVolume(f64, Seconds),
    SetPitch(Cents),
    SetPan(f64),
    /// `None` goes back to the emitter's value, or the engine's.
    SetParameter(&'a str, Option<&'a Setting>, Seconds),
    SetPosition(Vector),
    SetPaused(bool),
    Seek(Seconds),
    /// Its emitter's volume has changed.
    FollowEmitter,
    /// Its emitter has moved. Sounds follow at each frame, so this is only for one played just now.
    FollowMove,
    /// Fades out from `when`, or as soon as can be. With no fade, it takes its event's.
    Stop {
        when: AudioTime,
        fade: Option<Seconds>,
    },
    /// Withdraws it, unless it has begun.
    Cancel,
    /// Stops one that would never end by itself, and lets a one-shot play out.
    StopIfEndless,
    StreamEnded,
    StreamFailed,
}

impl Command<'_> {
    /// Does nothing for an instance that has ended.
    pub(super) fn record<B: Files>(
        self,
        id: InstanceId,
        scene: &mut Scene<B>,
        backend: &B,
        moment: Moment,
    ) -> Option<()> {
        scene.end_if_over(id, moment);
        self.pass_on(id, scene, backend, moment);
        let instance = scene.roster.get(id)?;
        let (play, sound, soon) = (instance.play(), instance.sound(), moment.soon);
        // Resuming delays a fade by the whole pause, of which some has already passed.
        let fade_start = soon - sound.map_or(Seconds::ZERO, |each| each.paused_for(soon));
        match self {
            Self::SetVolume(volume, duration) => edit(scene, id, &|own| {
                own.volume.head_for(volume, fade_start, duration);
                if duration > Seconds::ZERO && !own.has_faded {
                    (own.has_faded, own.needs_new_voice) = (true, true);
                }
            }),
            Self::SetPitch(pitch) => edit(scene, id, &|own| own.pitch = pitch),
            Self::SetPan(pan) => edit(scene, id, &|own| {
                if pan != 0.0 || own.pan.is_some() {
                    own.needs_new_voice |= own.pan.replace(pan).is_none();
                }
            }),
            Self::SetParameter(name, setting, duration) => {
                let own = play.controls.parameters.get(name).map(|own| own.number);
                let mut present = own.unwrap_or_else(|| play.emitter.parameter(name, &scene.mixer));
                // Only its inputs know what a built-in or a zone has come to.
                let index = play
                    .event
                    .graph
                    .parameters
                    .iter()
                    .position(|each| each == name);
                if let (None, Some(sound), Some(index)) = (own, sound, index)
                    && (name.starts_with('$') || sound.reads_zones)
                    && let Some(input) = sound.inputs.get(index)
                {
                    present = input.number;
                }
                let setting =
                    setting.map(|each| each.clone().reached_from(present, soon, duration));
                edit(scene, id, &|own| own.parameters.set(name, setting.clone()));
            }
            Self::SetPosition(position) => {
                (scene.roster).edit_any(id, &|each| each.play_mut().position = Some(position));
                scene.newcomers.push(id);
            }
            Self::SetPaused(is_paused) => scene.roster.edit_any(id, &|instance| {
                instance.play_mut().controls.is_paused = is_paused;
                // A one-shot that is held on purpose can wait for its file.
                if let (true, Instance::Waiting(request)) = (is_paused, instance) {
                    (request.deadline, request.timing.deadline) = (None, None);
                }
            }),
            Self::Seek(position) => {
                for lap in play.controls.laps.clone() {
                    scene.roster.end(lap, Ending::Stopped, moment);
                }
                edit(scene, id, &|own| own.seek = Some(position));
            }
            Self::FollowEmitter => scene.roster.touch(id),
            Self::FollowMove if sound?.life.start == moment.now => scene.newcomers.push(id),
            Self::Stop { when, fade } => {
                let fade = (fade.or(play.event.description.fade_out)).unwrap_or_default();
                helpers::plan_release(scene, backend, id, when, moment);
                scene.roster.stop(id, (when, fade), None, moment);
            }
            Self::Cancel if instance.time_to_withdraw(moment) > Seconds::ZERO => {
                scene.roster.end(id, Ending::Cancelled, moment);
            }
            Self::StopIfEndless
                if instance.is_endless() && play.stops.under_way(fade_start).is_none() =>
            {
                let (when, fade) = Default::default();
                Self::Stop { when, fade }.record(id, scene, backend, moment);
            }
            Self::StreamEnded => {
                let mut sound = scene.roster.edit(id)?;
                sound.follow_streams(moment.now);
                sound.tell_cues(soon);
                sound.open_streams = sound.open_streams.saturating_sub(1);
                drop(sound);
                scene.end_if_over(id, moment);
            }
            Self::StreamFailed => scene.roster.end(id, Ending::Missing, moment),
            Self::FollowMove | Self::Cancel | Self::StopIfEndless => {}
        }
        Some(())
    }

    /// To the instances that play on its behalf. They end with it, but for its release.
    fn pass_on<B: Files>(
        self,
        id: InstanceId,
        scene: &mut Scene<B>,
        backend: &B,
        moment: Moment,
    ) -> Option<()> {
        let own = &scene.roster.get(id)?.play().controls;
        let mut helpers = own.laps.clone();
        match self {
            Self::Stop { .. } => {}
            Self::Seek(_) | Self::Cancel | Self::StopIfEndless => return None,
            Self::StreamEnded | Self::StreamFailed => return None,
            _ => helpers.extend(own.release),
        }
        for helper in helpers {
            self.record(helper, scene, backend, moment);
        }
        Some(())
    }
}

fn edit<B: Files>(scene: &mut Scene<B>, id: InstanceId, change: &dyn Fn(&mut Controls)) {
    (scene.roster).edit_any(id, &|instance| change(&mut instance.play_mut().controls));
}
