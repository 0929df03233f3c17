//! The one place where the scene becomes nodes. It looks only at what has changed.
//!
//! A source is heard as soon as the audio thread sees it, so a new sound gets its nodes only when
//! the game's task is over, and all that the task set holds from its first sample. Parameters and
//! ducking, which many calls feed, wait for that too. The rest is written as each call returns, so
//! that a stop is not held up by whatever the game does next.

use std::mem::take;

use super::backend::{Backend, Moment};
use super::ducking::Ducking;
use super::ending::Ending;
use super::horizon::Horizon;
use super::id::InstanceId;
use super::limits;
use super::outlook::Outlook;
use super::scene::{Gate, Scene};
use super::smoothing::{CONTROL_GLIDE, MOVEMENT_GLIDE};
use super::sound::Phase;
use super::voices::Voices;
use crate::units::{AudioTime, Seconds, Span};

/// A new sound that starts further ahead than this gets its nodes at once. Changes still have time
/// to reach it, and a long task cannot make it late.
const FAR_AHEAD: Seconds = Seconds(0.02);

/// A new value can take hold a frame after a source that is started at the same time.
const FEW_FRAMES: Seconds = Seconds(0.000_2);

/// What the next pass has to do, besides following the sounds that have changed.
#[derive(Debug, Default, Clone, Copy)]
pub struct Work {
    pub mixer: bool,
    /// Distances, ranks and panning.
    pub frame: bool,
    pub task_end: bool,
}

pub struct Pass<B: Backend> {
    pub work: Work,
    voices: Voices<B>,
    ducking: Ducking,
    horizon: Horizon,
    blends_are_stale: bool,
    last_time: AudioTime,
}

impl<B: Backend> Pass<B> {
    pub fn new(horizon: Horizon) -> Self {
        Self {
            work: Work::default(),
            voices: Voices::default(),
            ducking: Ducking::default(),
            horizon,
            blends_are_stale: false,
            last_time: AudioTime::ZERO,
        }
    }

    pub fn has_tails(&self) -> bool {
        self.voices.has_tails()
    }

    /// Whether a pass at the task's end would have anything to do.
    pub fn awaits_task_end(&self, scene: &Scene<B>) -> bool {
        self.work.frame
            || self.blends_are_stale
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
            self.follow_mixer(scene, backend, moment);
        }
        let follows_blends = work.task_end && take(&mut self.blends_are_stale);
        if follows_blends {
            scene
                .roster
                .touch_where(&|sound| sound.timeline.has_live_blend);
        }
        let is_running = scene.gate == Gate::Open;
        let clock_has_moved = std::mem::replace(&mut self.last_time, moment.now) < moment.now;
        if clock_has_moved || work.frame {
            end_what_is_over(scene, moment);
        }
        if let Some(old) = self.horizon.advance(moment.now) {
            self.ducking.is_stale = true;
            scene
                .roster
                .touch_where(&|sound| sound.time_of(sound.timeline.last_begin) > old);
        }
        if work.task_end {
            place_newcomers(scene, moment);
        }

        let resumed = keep_time(scene, moment, work.task_end, 0);
        let timed = scene.roster.changed().len();
        if (work.frame && is_running && needs_ranking(scene)) || !resumed.is_empty() {
            scene.share_out_voices(moment);
        }
        // A pause took the voices of sounds scheduled ahead, and no frame may come to give them back.
        for id in resumed {
            scene.offer_voice(id, moment);
        }
        keep_time(scene, moment, work.task_end, timed);

        let outlook = Outlook {
            moment,
            horizon: self.horizon.time,
            // A source that is started at `now` may be heard only from `soon`, and end as late.
            silent_before: moment.now - (moment.soon - moment.now) * 2.0 - Seconds(0.001),
            listener: scene.listener,
            blend_glide: if follows_blends {
                MOVEMENT_GLIDE
            } else {
                CONTROL_GLIDE
            },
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
        self.blends_are_stale |= changes.parameters;
        self.ducking.is_stale |= changes.ducking;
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
                (self.horizon).expect(sound.time_of(sound.timeline.last_begin), backend);
            }
        }
    }

    fn follow_movement(&mut self, scene: &Scene<B>, backend: &mut B, outlook: &Outlook) {
        for id in scene.roster.claims().all() {
            if let Some(sound) = scene.roster.sound(id)
                && sound.play.event.description.is_3d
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
        let played_at = sound.distance;
        sound.locate(&scene.listener);
        if sound.distance != played_at {
            if !sound.wants_voice(&scene.mixer) {
                sound.give_up_voice(moment.soon);
            }
            drop(sound);
            scene.offer_voice(id, moment);
        }
    }
}

/// Fixes the start, the pace and the stops of each changed sound from the `first` on. Returns
/// those that have resumed.
fn keep_time<B: Backend>(
    scene: &mut Scene<B>,
    moment: Moment,
    is_task_end: bool,
    first: usize,
) -> Vec<InstanceId> {
    let Scene { roster, mixer, .. } = scene;
    let mut resumed = Vec::new();
    limits::undo_needless_steals(roster, moment);
    for index in first.. {
        let Some(&id) = roster.changed().get(index) else {
            break;
        };
        let Some(mut sound) = roster.edit(id) else {
            continue;
        };
        let (bus_index, was_paused) = (sound.play.bus.index, sound.is_paused());
        let (bus, mut time) = (&mixer.buses[bus_index], moment.soon);
        sound.follow_blends(mixer);
        let may_be_heard = sound.phase == Phase::Playing;
        (sound.play.stops).begin_new_ones_from(if may_be_heard { time } else { AudioTime::ZERO });
        if let Phase::Starting(timing) = sound.phase {
            if is_task_end
                && timing
                    .deadline
                    .is_some_and(|deadline| moment.now > deadline)
            {
                drop(sound);
                roster.end(id, Ending::Late, moment);
                continue;
            }
            if !is_task_end && (sound.life.start <= moment.soon + FAR_AHEAD || mixer.needs_wiring())
            {
                continue;
            }
            // With no lead there is no fade that could have begun late.
            let has_lead = moment.soon > moment.now;
            let clear_from = if has_lead {
                mixer.settled_at(bus_index) + FEW_FRAMES
            } else {
                moment.now
            };
            sound.place_start(bus, moment, clear_from);
            (sound.phase, time) = (Phase::Playing, time.min(sound.life.start));
            if !bus.held && sound.claim.is_none() && sound.was_held {
                resumed.push(id);
            }
        }
        if sound.is_out_of_pace(bus) {
            sound.keep_pace(bus, time);
            // What is already fading out has nothing to come back to.
            match sound.play.stops.under_way(time) {
                Some(stop) if bus.held && !was_paused => {
                    drop(sound);
                    roster.end(id, stop.ending(), moment);
                }
                _ if was_paused && !bus.held => resumed.push(id),
                _ => {}
            }
        }
    }
    resumed
}

/// False when every instance is real and none is in space, as in most frames of a 2D game.
fn needs_ranking<B: Backend>(scene: &Scene<B>) -> bool {
    let (roster, real) = (&scene.roster, scene.roster.claims().len());
    real < roster.len()
        || real > scene.budget().voices
        || roster
            .instances()
            .any(|each| each.play().event.description.is_3d)
}
