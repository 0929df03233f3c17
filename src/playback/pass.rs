//! The one place where the scene becomes nodes. It looks only at what has changed.
//!
//! A source is heard as soon as the audio thread sees it, so a new sound gets its nodes only when
//! the game's task is over, and all that the task set holds from its first sample. Parameters and
//! ducking, which many calls feed, wait for that too. The rest is written as each call returns, so
//! that a stop is not held up by whatever the game does next.

use std::mem::take;

use super::backend::{Backend, Moment};
use super::ducking::Ducking;
use super::horizon::Horizon;
use super::instance::Instance;
use super::outlook::Outlook;
use super::scene::{Gate, Scene};
use super::sound::Sound;
use super::streaming::Streaming;
use super::timekeeping::keep_time;
use super::voices::Voices;
use crate::units::{AudioTime, Seconds, Span};

/// What the next pass has to do, besides following the sounds that have changed.
#[derive(Debug, Default, Clone, Copy)]
pub struct Work {
    pub mixer: bool,
    /// Distances, ranks and panning.
    pub frame: bool,
    /// Of those, only distances and ranks.
    pub ranks: bool,
    pub task_end: bool,
}

pub struct Pass<B: Backend> {
    pub work: Work,
    voices: Voices<B>,
    ducking: Ducking,
    horizon: Horizon,
    streaming: Streaming,
    pub inputs_are_stale: bool,
    last_time: AudioTime,
}

impl<B: Backend> Pass<B> {
    pub fn new(horizon: Horizon) -> Self {
        Self {
            work: Work::default(),
            voices: Voices::default(),
            ducking: Ducking::default(),
            horizon,
            streaming: Streaming::default(),
            inputs_are_stale: false,
            last_time: AudioTime::ZERO,
        }
    }

    pub fn has_tails(&self) -> bool {
        self.voices.has_tails()
    }

    /// Whether a pass at the task's end would have anything to do.
    pub fn awaits_task_end(&self, scene: &Scene<B>) -> bool {
        self.work.frame
            || self.work.ranks
            || self.inputs_are_stale
            || scene.mixer.has_changes()
            || !scene.newcomers.is_empty()
            || !scene.roster.changed().is_empty()
            || scene
                .mixer
                .duckers
                .iter()
                .any(|ducker| self.ducking.is_stale || ducker.has_changes())
    }

    pub fn run(&mut self, scene: &mut Scene<B>, backend: &mut B, moment: Moment) {
        let work = take(&mut self.work);
        if work.mixer || work.frame || work.task_end {
            scene.follow_zones();
            self.follow_mixer(scene, backend, moment);
        }
        if work.task_end && take(&mut self.inputs_are_stale) {
            for id in (scene.roster).ids_where(&|each| each.play().event.graph.is_live()) {
                scene.follow_inputs(id);
            }
        }
        let is_running = scene.gate == Gate::Open;
        let clock_has_moved = std::mem::replace(&mut self.last_time, moment.now) < moment.now;
        if clock_has_moved || work.frame {
            end_what_is_over(scene, moment);
        }
        if let Some(old) = self.horizon.advance(moment.now) {
            self.ducking.is_stale = true;
            (scene.roster).touch_where(&|sound| last_need_of(sound) > old);
        }
        if !self.horizon.is_endless() {
            scene.laps.0 = self.horizon.time;
        }
        if work.frame {
            watch(scene, moment);
        }
        if work.task_end {
            place_newcomers(scene, moment);
        }

        let ranks = (work.frame || work.ranks) && is_running;
        place_and_rank(scene, backend, moment, (work.task_end, ranks));
        if !self.horizon.is_endless() && self.streaming.follow(scene, backend, moment) {
            place_and_rank(scene, backend, moment, (work.task_end, false));
        }

        let outlook = Outlook {
            moment,
            horizon: self.horizon.time,
            last: scene.laps.0,
            // A source that is started at `now` may be heard only from `soon`, and end as late.
            silent_before: moment.now - (moment.soon - moment.now) * 2.0 - Seconds(0.001),
            listener: scene.listener,
            is_running,
        };
        if clock_has_moved {
            (self.voices).close_silent_tails(&mut scene.mixer, backend, outlook.silent_before);
        }
        self.write_changes(scene, backend, &outlook);
        if work.frame && is_running {
            self.follow_movement(scene, backend, &outlook);
        }
        if work.task_end && !scene.mixer.duckers.is_empty() {
            let ahead = self.ahead(moment);
            self.ducking.plan(&scene.roster, &mut scene.mixer, ahead);
            backend.write_mixer(&mut scene.mixer, false, moment);
        }
    }

    /// Closes every node that is left. Call once the mix has faded out.
    pub fn close(&mut self, scene: &mut Scene<B>, backend: &mut B) {
        (self.voices).close_silent_tails(&mut scene.mixer, backend, AudioTime::NEVER);
    }

    fn follow_mixer(&mut self, scene: &mut Scene<B>, backend: &mut B, moment: Moment) {
        if !scene.mixer.has_changes() && !backend.has_ringing_effects() {
            return;
        }
        let changes = scene.mixer.plan(moment.now, moment.soon);
        backend.write_mixer(&mut scene.mixer, changes.wiring, moment);
        self.inputs_are_stale |= changes.parameters;
        self.ducking.is_stale |= changes.ducking;
        if changes.player_volumes {
            let sends = |each: &Instance<B>| !each.play().controls.sends.is_empty();
            for id in scene.roster.ids_where(&sends) {
                scene.roster.edit_any(id, &|_| {});
            }
        }
        if changes.pace {
            let buses = &scene.mixer.buses;
            (scene.roster).touch_where(&|sound| sound.is_out_of_pace(&buses[sound.play.bus.index]));
        }
    }

    fn write_changes(&mut self, scene: &mut Scene<B>, backend: &mut B, outlook: &Outlook) {
        let Scene { roster, mixer, .. } = scene;
        let (changed, ahead) = (roster.take_changed(), self.ahead(outlook.moment));
        // Those that leave go first, so that the others can have their nodes.
        for &id in &changed {
            (self.voices).let_go(id, roster.sound(id), mixer, backend, outlook);
        }
        for id in changed {
            let sound = roster.sound(id).filter(|sound| !sound.is_starting());
            self.ducking.note(id, sound, mixer, ahead);
            if let Some(sound) = sound {
                self.voices.follow(sound, mixer, backend, outlook);
                self.horizon.expect(last_need_of(sound), backend);
            }
        }
    }

    fn follow_movement(&mut self, scene: &Scene<B>, backend: &mut B, outlook: &Outlook) {
        for id in scene.roster.claims().all() {
            if let Some(sound) = scene.roster.sound(id)
                && sound.play.is_3d
                && let Some(voice) = self.voices.of(id)
            {
                voice.follow_movement(sound, backend, outlook);
            }
        }
    }

    fn ahead(&self, moment: Moment) -> Span {
        Span {
            start: moment.soon,
            end: self.horizon.time,
        }
    }
}

fn place_and_rank<B: Backend>(
    scene: &mut Scene<B>,
    backend: &B,
    moment: Moment,
    (is_task_end, ranks): (bool, bool),
) {
    let resumed = keep_time(scene, backend, moment, (is_task_end, 0));
    let timed = scene.roster.changed().len();
    if (ranks && needs_ranking(scene)) || !resumed.is_empty() {
        scene.share_out_voices(moment);
    }
    // A pause took the voices of sounds scheduled ahead, and no frame may come to give them back.
    for id in resumed {
        scene.offer_voice(id, moment);
    }
    keep_time(scene, backend, moment, (is_task_end, timed));
}

/// When the last of its layers or laps needs the horizon to have reached it.
fn last_need_of<B: Backend>(sound: &Sound<B>) -> AudioTime {
    let event = &sound.play.event;
    let plans_more = event.graph.has_scatter || event.arranged.is_some() || event.has_pieces;
    match plans_more || sound.timeline.unplanned_from.is_some() {
        true => sound.time_of(Seconds(1e15)),
        false => sound.time_of(sound.timeline.last_begin),
    }
}

fn watch<B: Backend>(scene: &mut Scene<B>, moment: Moment) {
    let Scene {
        watched,
        roster,
        listener,
        ..
    } = scene;
    watched.retain(|&id| {
        let Some(sound) = roster.sound(id) else {
            return false;
        };
        let stays = sound.needs_watching();
        if (!stays || sound.watch(listener, moment))
            && let Some(mut sound) = roster.edit(id)
        {
            sound.is_watched = stays;
        }
        stays
    });
}

/// Of the real sounds and the waiting ones. Ranking finds the virtual ones that are over.
fn end_what_is_over<B: Backend>(scene: &mut Scene<B>, moment: Moment) {
    let begun = (scene.roster.claims()).search(AudioTime(f64::NEG_INFINITY), moment.now);
    for id in begun {
        scene.end_if_over(id, moment);
        if (scene.roster.sound(id)).is_some_and(|sound| !sound.has_voice_at(moment.now))
            && let Some(mut sound) = scene.roster.edit(id)
        {
            sound.give_up_voice(moment.soon);
        }
    }
    for id in take(&mut scene.waiting) {
        scene.end_if_over(id, moment);
        if scene.roster.get(id).is_some() {
            scene.waiting.push(id);
        }
    }
}

/// Each goes to where the task has left it.
fn place_newcomers<B: Backend>(scene: &mut Scene<B>, moment: Moment) {
    for id in take(&mut scene.newcomers) {
        let Some(mut sound) = scene.roster.edit(id) else {
            continue;
        };
        let as_played = (sound.distance, sound.distance_volume);
        sound.locate(&scene.listener);
        if (sound.distance, sound.distance_volume) != as_played {
            if !sound.is_starting() && sound.life.start >= moment.soon {
                sound.asked_in.set(None);
            }
            if !sound.wants_voice(&scene.mixer) {
                sound.give_up_voice(moment.soon);
            }
            drop(sound);
            scene.offer_voice(id, moment);
        }
    }
}

/// False when every instance is real and none is in space, as in most frames of a 2D game.
fn needs_ranking<B: Backend>(scene: &Scene<B>) -> bool {
    let (roster, real) = (&scene.roster, scene.roster.claims().len());
    real < roster.len()
        || real > scene.budget().voices
        || roster.instances().any(|each| each.play().is_3d)
}
