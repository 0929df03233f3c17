//! The sources of one voice, made as its layers come within the horizon.

use super::backend::{Moment, Nodes, SourcePlan};
use super::outlook::Outlook;
use super::smoothing::{Motion, Smoothed};
use super::sound::Sound;
use crate::units::AudioTime;

/// A sound with no more layers than this is scheduled whole, so that no stall can interrupt it.
const FEW_LAYERS: usize = 16;

pub struct Sources<B: Nodes> {
    started: Vec<Source<B>>,
    /// By layer: whether it has a source, or needs none any more.
    is_scheduled: Vec<bool>,
    voice_start: AudioTime,
    /// Nothing that is not scheduled begins before this.
    scheduled_until: AudioTime,
    /// When all have played out, or have been told to stop.
    end: AudioTime,
    /// The sound's, when they were last in step with it.
    revision: u32,
}

struct Source<B: Nodes> {
    node: B::Source,
    layer: usize,
    when: AudioTime,
    until: AudioTime,
    rate: f64,
    level: Option<Smoothed>,
}

impl<B: Nodes> Sources<B> {
    pub fn new(sound: &Sound<B>, voice_start: AudioTime) -> Self {
        Self {
            started: Vec::new(),
            is_scheduled: vec![false; sound.audio.len()],
            voice_start,
            scheduled_until: voice_start,
            end: AudioTime::NEVER,
            revision: sound.revision,
        }
    }

    pub fn have_fallen_behind(&self, moment: Moment) -> bool {
        self.scheduled_until < moment.soon
    }

    /// Gives a source to each layer that begins within the horizon, and closes those that are over.
    pub fn schedule(
        &mut self,
        sound: &Sound<B>,
        strip: &B::Strip,
        backend: &mut B,
        outlook: &Outlook,
    ) {
        let layers = &sound.timeline.layers;
        let horizon = if layers.len() > FEW_LAYERS {
            outlook.horizon
        } else {
            AudioTime::NEVER
        };
        if self.scheduled_until > horizon || self.scheduled_until == AudioTime::NEVER {
            return;
        }
        for index in (0..self.started.len()).rev() {
            if self.started[index].until <= outlook.silent_before {
                backend.close_source(strip, self.started.swap_remove(index).node);
            }
        }
        let from = std::mem::replace(&mut self.scheduled_until, AudioTime::NEVER);
        let position = sound.transport.position_at(from);
        let stopped_at = sound.play.stops.certain_end();
        for (index, layer) in layers.iter().enumerate() {
            let when = sound.time_of(layer.begin).max(from);
            if self.is_scheduled[index] || when >= stopped_at {
                continue;
            }
            if when > horizon {
                self.scheduled_until = self.scheduled_until.min(when);
                continue;
            }
            self.is_scheduled[index] = true;
            if layer.end <= position.max(layer.begin) {
                continue;
            }
            let played_once = layer.region.filter(|region| region.looped.is_none());
            let plan = SourcePlan {
                when,
                rate: layer.rate * sound.transport.rate,
                level: (!sound.timeline.has_one_volume).then_some(layer.volume),
                offset: layer.file_time_at(position),
                end: played_once
                    .and_then(|region| (!region.reaches_file_end).then_some(region.end)),
                looped: layer.region.and_then(|region| region.looped),
            };
            if let Some(node) =
                backend.start_source(strip, &sound.audio[index], &plan, outlook.moment.now)
            {
                self.started.push(Source {
                    node,
                    layer: index,
                    when,
                    until: sound.time_of(layer.end),
                    rate: plan.rate,
                    level: plan.level.map(Smoothed::at),
                });
            }
        }
        self.end = sound.natural_end();
    }

    /// Follows a change of pace at `soon`. Sources that it moves are left to `schedule` afresh.
    pub fn keep_pace(
        &mut self,
        sound: &Sound<B>,
        strip: &B::Strip,
        backend: &mut B,
        moment: Moment,
    ) {
        if std::mem::replace(&mut self.revision, sound.revision) == sound.revision {
            return;
        }
        self.scheduled_until = moment.soon.max(self.voice_start);
        for index in (0..self.started.len()).rev() {
            let source = &mut self.started[index];
            let layer = &sound.timeline.layers[source.layer];
            let rate = layer.rate * sound.transport.rate;
            if source.when > self.scheduled_until && source.when != sound.time_of(layer.begin) {
                self.is_scheduled[source.layer] = false;
                backend.stop_source(&mut source.node, AudioTime::ZERO, moment.now);
                backend.close_source(strip, self.started.swap_remove(index).node);
            } else if source.until > moment.soon && source.rate != rate {
                (source.rate, source.until) = (rate, sound.time_of(layer.end));
                backend.set_rate(&source.node, rate, moment.soon);
            }
        }
    }

    pub fn follow_levels(
        &mut self,
        sound: &Sound<B>,
        backend: &mut B,
        motion: Motion,
        moment: Moment,
    ) {
        for source in &mut self.started {
            let volume = sound.timeline.layers[source.layer].volume;
            if let Some(level) = &mut source.level
                && let Some(change) = level.change_to(volume, motion, moment)
            {
                backend.set_source_level(&mut source.node, volume, change);
            }
        }
    }

    pub fn stop(&mut self, time: AudioTime, backend: &mut B, moment: Moment) {
        if time < self.end {
            self.end = time;
            for source in &mut self.started {
                backend.stop_source(&mut source.node, time, moment.now);
            }
        }
    }

    pub fn close(self, strip: &B::Strip, backend: &mut B) {
        for source in self.started {
            backend.close_source(strip, source.node);
        }
    }
}
