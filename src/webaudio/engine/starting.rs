//! From a trigger to a started instance, or to the reason why not.

use std::rc::Rc;

use wasm_bindgen::JsCast;

use super::{Engine, Gate};
use crate::error::Result;
use crate::mixer::Span;
use crate::units::Decibels;
use crate::voice::{Ending, Playhead, Timeline, Vector};
use crate::webaudio::assets::Decoded;
use crate::webaudio::host::OpenStream;
use crate::webaudio::instance::{Instance, Media, Request};
use crate::webaudio::{CompiledEvent, Emitter, Handle};

/// The checked options of one play.
pub struct Trigger {
    pub seed: Option<i64>,
    pub gain: f64,
    pub pitch: f64,
    pub position: Option<Vector>,
    pub when: Option<f64>,
    pub at_ms: Option<f64>,
    pub offset: f64,
    pub max_late: f64,
    /// Its signal has already aborted.
    pub cancelled: bool,
}

impl Engine {
    /// Returns the instance's slot, which is void if `handle` has already been finished.
    pub fn play(
        &mut self,
        event: &Rc<CompiledEvent>,
        emitter: &Rc<Emitter>,
        handle: Handle,
        trigger: &Trigger,
    ) -> Result<usize> {
        let description = &event.description;
        let bus = self
            .mixer
            .find_for(&description.bus_id, "event", &description.id)?;
        // Picks come first and depend on nothing that follows, or lockstep peers would drift apart.
        let seed = trigger.seed.unwrap_or_else(|| self.seeds.next_u64() as i64);
        let parameter = |name: &str| emitter.parameter(name, &self.mixer);
        let resolution = event
            .graph
            .resolve(seed, &parameter, &mut emitter.history.borrow_mut());

        self.tick();
        let streams = resolution
            .voices
            .iter()
            .any(|voice| event.graph.samples[voice.sample].stream);
        for voice in &resolution.voices {
            let file = &event.files[voice.sample];
            if self.output.is_some() && !trigger.cancelled && !file.streams() {
                file.request(true);
            }
        }
        let request = Request {
            due: self.due(trigger),
            by_attack: trigger.at_ms.is_some(),
            max_late: trigger.max_late,
            offset: trigger.offset,
            patient: streams || resolution.ends_after.is_none(),
            resolution,
        };
        self.triggers += 1;
        let slot = self.instances.insert(Instance {
            handle,
            serial: self.triggers,
            event: event.clone(),
            emitter: emitter.clone(),
            bus,
            position: trigger.position,
            gain: Decibels(trigger.gain).volume(),
            volume: 1.0,
            trigger_pitch: trigger.pitch,
            pitch: trigger.pitch,
            request: Some(Box::new(request)),
            timeline: Timeline::default(),
            media: Vec::new(),
            open_streams: 0,
            playhead: Playhead::new(f64::INFINITY, 0.0, 1.0),
            cuts: Vec::new(),
            has_stolen: false,
            life: Span {
                start: f64::INFINITY,
                end: f64::INFINITY,
            },
            loudness: 0.0,
            distance: 0.0,
            distance_volume: 1.0,
            rendering: None,
            was_real: false,
        });
        if trigger.cancelled {
            self.end(slot, Ending::Cancelled);
        } else {
            self.start_or_wait(slot);
        }
        self.commit();
        Ok(slot)
    }

    fn due(&mut self, trigger: &Trigger) -> f64 {
        match (trigger.at_ms, &mut self.output) {
            (Some(at_ms), Some(output)) => {
                if self.gate == Gate::Open {
                    output.read_clock_for_timing();
                }
                output.audio_time_at(at_ms, self.now)
            }
            // As in WebAudio, 0 means now.
            _ => trigger.when.filter(|&when| when > 0.0).unwrap_or(self.now),
        }
    }

    pub(super) fn start_waiting(&mut self) {
        self.tick();
        for slot in std::mem::take(&mut self.waiting) {
            self.start_or_wait(slot);
        }
        self.commit();
    }

    fn start_or_wait(&mut self, slot: usize) {
        match self.try_start(slot) {
            Ok(true) => {}
            Ok(false) => self.waiting.push(slot),
            Err(ending) => self.end(slot, ending),
        }
    }

    /// `Ok(false)` means not yet.
    fn try_start(&mut self, slot: usize) -> Result<bool, Ending> {
        let instance = &self.instances[slot];
        let (Some(request), Some(_)) = (&instance.request, &self.output) else {
            return Err(Ending::Unavailable);
        };
        let media = self.gather_media(instance, request)?;
        let bus = &self.mixer.buses[instance.bus];
        if !request.patient && self.gate == Gate::Locked {
            return Err(Ending::Locked);
        }
        if !request.patient && bus.held {
            return Err(Ending::Paused);
        }
        let Some(media) = media.filter(|_| self.gate == Gate::Open) else {
            return Ok(false);
        };

        let file_of = |voice: usize| match &media[voice] {
            Media::Buffer(decoded) => Some(decoded.size),
            Media::Stream(_) => None,
        };
        let timeline = Timeline::lay_out(
            &request.resolution,
            &instance.event.graph,
            instance.trigger_pitch,
            &file_of,
        );
        if timeline.misses_its_files() {
            return Err(Ending::Missing);
        }
        let rate = instance.wanted_rate(&self.mixer);
        let pre_roll = (timeline.attack - request.offset).max(0.0) / rate + bus.delay;
        let due = if request.by_attack {
            request.due - pre_roll
        } else {
            request.due
        };
        if !request.patient && self.now - due > request.max_late {
            return Err(Ending::Late);
        }
        // One plain layer may start a block late and be none the worse. Layers must start together.
        let exact = media.len() > 1 || request.offset > 0.0;
        let start = due.max(if exact { self.soon() } else { self.now });
        let late = due < self.now && !request.patient;
        let (offset, held) = (request.offset, bus.held);

        let instance = &mut self.instances[slot];
        instance.open_streams = media
            .iter()
            .filter(|each| matches!(each, Media::Stream(_)))
            .count();
        (instance.timeline, instance.media) = (timeline, media);
        instance.playhead = Playhead::new(start, offset, rate);
        if held {
            instance.playhead.pause(self.now);
        }
        instance.life.start = start;
        instance.plan_end();
        instance.measure_loudness(&self.mixer);
        instance.locate(&self.listener);
        self.make_room(slot)?;

        let instance = &mut self.instances[slot];
        instance.request = None;
        instance.event.running.1.update(|count| count + 1);
        self.late_starts += u32::from(late);
        self.admit(slot);
        self.duck_for(slot);
        self.recheck_later_rivals(slot);
        Ok(true)
    }

    /// Each voice's buffer or stream, or `None` while a file is on its way.
    fn gather_media(
        &self,
        instance: &Instance,
        request: &Request,
    ) -> Result<Option<Vec<Media>>, Ending> {
        let CompiledEvent { graph, files, .. } = &*instance.event;
        let is_stream = |sample: usize| files[sample].streams();
        let voices = &request.resolution.voices;
        let mut media = Vec::with_capacity(voices.len());
        let mut coming = false;
        for voice in voices.iter().filter(|voice| !is_stream(voice.sample)) {
            match files[voice.sample].request(false) {
                answer if answer.is_undefined() => coming = true,
                answer if answer.is_null() => return Err(Ending::Missing),
                buffer => media.push(Media::Buffer(Rc::new(Decoded::new(
                    buffer.unchecked_into(),
                )))),
            }
        }
        if coming {
            // The event's other variants will be wanted next.
            for sample in (0..files.len()).filter(|&sample| !is_stream(sample)) {
                files[sample].request(false);
            }
        }
        if coming || self.gate != Gate::Open {
            return Ok(None);
        }
        for (index, voice) in voices
            .iter()
            .enumerate()
            .filter(|(_, voice)| is_stream(voice.sample))
        {
            let sample = &graph.samples[voice.sample];
            let stream =
                files[voice.sample].open(instance.serial as f64, sample.looping, request.offset);
            media.insert(index, Media::Stream(Rc::new(OpenStream(stream))));
        }
        Ok(Some(media))
    }

    /// A one-shot need not wait for a file that can no longer arrive in time.
    pub(super) fn drop_overdue(&mut self) {
        for index in (0..self.waiting.len()).rev() {
            let slot = self.waiting[index];
            let overdue =
                |request: &Request| !request.patient && self.now - request.due > request.max_late;
            if self.instances[slot].request.as_deref().is_some_and(overdue) {
                self.end(slot, Ending::Late);
            }
        }
    }
}
