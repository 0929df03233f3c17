//! Working out what follows from a sound's settings, its parameters and the time.

use super::backend::{Audio, Files, Moment};
use super::inputs::Surroundings;
use super::layout::Layout;
use super::sound::Sound;
use super::window::Window;
use crate::definition::{BindingTarget, StealMode};
use crate::event::Glide;
use crate::space::Listener;
use crate::units::{AudioTime, Cents, Seconds};

/// A pitch that is set on every frame must not use memory for ever.
const MOST_PAST_PITCHES: usize = 1024;
/// What a sound reads of space is eased over longer than this, so it need not be read more often.
const SPACE_INTERVAL: Seconds = Seconds(0.025);
/// Longer than any instance plays.
const AGES: Seconds = Seconds(1e7);

impl<B: Files> Sound<B> {
    /// Brings all that lies after `time` up to date.
    pub fn refresh(&mut self, time: AudioTime, around: &Surroundings<B>) {
        let time = time - self.paused_for(time);
        let mut is_refresh =
            std::mem::take(&mut self.play.controls.is_stale) || self.settles_at <= time;
        is_refresh |= self.follow_occlusion(time);
        let graph = &self.play.event.graph;
        if graph.is_live() || is_refresh {
            let start = self.play.controls.time_at_start + self.transport.position;
            let mut own_time = Glide::resting_at(start.0);
            let end = start + AGES * self.transport.rate;
            own_time.head_for(end.0, self.transport.time, AGES);
            let news = around.read_inputs(&mut self.inputs, &self.play, own_time);
            is_refresh |= news.have_changed;
            self.reads_zones = news.are_of_zones && graph.is_live();
            // Nobody can tell how far round a loop has got, so its pitch may be followed roughly.
            let only_loops = self.timeline.length() == Seconds::ENDLESS
                && self.timeline.last_begin <= self.transport.position_at(time)
                && !graph.has_repeat
                && !self.play.controls.wants_cues
                && self.play.event.description.steal_mode != StealMode::Quietest;
            let may_wait = only_loops && (is_refresh || self.follows_space());
            self.standing.catch_up(time, may_wait, self.play.id.slot());
        }
        if !is_refresh && !graph.has_repeat {
            return;
        }
        let (position, pitch) = (self.transport.position_at(time), self.play.controls.pitch);
        if self.timeline.phrase.is_rewound() {
            let mut from = Seconds::ZERO;
            for (until, pitch) in self.past_pitches.clone() {
                self.lay_out(std::mem::replace(&mut from, until), pitch, true, around);
            }
            if from > Seconds::ZERO {
                self.lay_out(from, pitch, true, around);
                self.pass_cues(position, false);
            }
        } else if pitch != self.timeline.pitch
            && self.past_pitches.len() < MOST_PAST_PITCHES
            && position > Seconds::ZERO
            && self.open_streams == 0
        {
            self.past_pitches.push((position, self.timeline.pitch));
        }
        self.lay_out(position, pitch, is_refresh, around);
        if is_refresh {
            self.settings_revision += 1;
            for send in &mut self.play.controls.sends {
                send.volume = (around.mixer).player_volume(self.play.bus.index, send.bus.index);
            }
            self.find_loudest(time);
        }
    }

    fn lay_out(
        &mut self,
        position: Seconds,
        pitch: Cents,
        is_refresh: bool,
        around: &Surroundings<B>,
    ) {
        let has_changed = self.timeline.lay_out(&Layout {
            graph: &self.play.event.graph,
            size_of: &|sample| self.media.get(sample)?.2,
            inputs: &self.inputs,
            pitch,
            transport: self.transport,
            position,
            until: self.transport.position_at(around.laps.0),
            most_laps: around.laps.1,
            window: self.play.controls.window.as_ref().unwrap_or(&Window::WHOLE),
            lap: None,
            is_refresh,
        });
        self.revision += u32::from(has_changed);
    }

    /// Moves to a position from `time` on, or from its start if that is later.
    pub fn seek(&mut self, position: Seconds, time: AudioTime) {
        let time = (time - self.paused_for(time)).max(self.transport.time);
        let goes_back = position < self.transport.position_at(time);
        self.pass_cues(position, false);
        let media = &self.media;
        self.timeline.each_layer(&mut |layer| {
            if let Some((_, audio, None)) = media.get(layer.sample) {
                audio.seek_stream(position * layer.pace.rate);
            }
        });
        (self.transport.time, self.transport.position) = (time, position);
        self.timing.offset = position;
        let passed = self.past_pitches.partition_point(|past| past.0 < position);
        self.past_pitches.truncate(passed + 1);
        if let Some(last) = self.past_pitches.get_mut(passed) {
            last.0 = position;
        }
        if goes_back || self.open_streams > 0 || self.play.event.graph.has_repeat {
            self.timeline.phrase.rewind();
        }
        self.revision += 1;
        (
            self.play.controls.is_stale,
            self.play.controls.needs_new_voice,
        ) = (true, true);
    }

    /// Whether each frame must look at it, though no call has changed it.
    pub fn needs_watching(&self) -> bool {
        self.follows_space()
            || self.play.is_scattered
            || self.settles_at < AudioTime::NEVER
            || self.play.controls.wants_cues
    }

    #[inline(always)]
    fn follows_space(&self) -> bool {
        self.reads_zones || self.play.event.reads_space
    }

    /// A frame's look at it. Returns whether a pass must follow.
    #[inline(always)]
    pub fn watch(&self, listener: &Listener, Moment { now, soon }: Moment) -> bool {
        let (play, event) = (&self.play, &self.play.event);
        let follows = self.follows_space()
            && (self.claim.is_some() || (event.inputs_matter_unheard && !self.standing.put_off()));
        if event.reads_speed && (follows || self.standing.is_near()) {
            let (position, time) = (
                play.position_for(listener),
                listener.speedometer.last_read(),
            );
            (play.speedometer().borrow_mut()).read(position, time, listener.speed_of_sound);
        }
        // Offline, where `soon` is `now`, no further frame need come.
        let is_due = soon == now || soon >= self.standing.caught_up_at + SPACE_INTERVAL;
        (follows && is_due)
            || self.settles_at <= now
            || self.must_leave_listener(now)
            || (event.has_cues && play.controls.wants_cues)
    }

    /// A lap that is scattered around the listener stays where it began.
    pub fn must_leave_listener(&self, now: AudioTime) -> bool {
        let play = &self.play;
        play.is_scattered
            && play.position.is_none()
            && !play.emitter.is_placed.get()
            && self.life.start <= now
    }

    /// A sound ranks by the loudest that it is still to be, so one that fades in has a voice.
    fn find_loudest(&mut self, from: AudioTime) {
        let (own, mut loudest, mut last) = (&self.play.controls, 0.0, from);
        let mut most_own = 0.0;
        self.corners(from, true).visit(&mut |time| {
            let volume = own.volume.value_at(time);
            most_own = if volume > most_own { volume } else { most_own };
            let volume = self.bound(
                BindingTarget::Volume,
                volume * self.occlusion_volume(time),
                time,
            );
            (loudest, last) = (if volume > loudest { volume } else { loudest }, time);
            true
        });
        self.own_level = own.gain * loudest;
        self.ceiling = self.timeline.loudest_unbound
            * own.gain
            * most_own
            * self.play.event.most_volume.unwrap_or(1.0);
        self.settles_at = if last > from { last } else { AudioTime::NEVER };
    }
}
