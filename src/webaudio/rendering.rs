//! The nodes of one real voice. Everything is scheduled at once, so no timer is needed to keep a
//! sequence going, and a hidden tab keeps time.

use std::rc::Rc;

use web_sys::{AudioBufferSourceNode, AudioNode, AudioScheduledSourceNode};

use super::direct;
use super::host::OpenStream;
use super::instance::{Instance, Media};
use super::output::Output;
use super::param::{Gain, MOVEMENT_GLIDE};
use super::strip::{Fitting, Strip};
use crate::definition::PanningModel;
use crate::mixer::{Envelope, Mixer, Span};
use crate::voice::Listener;

/// A tenth of a decibel, which no ear can tell.
const LEVEL_STEP: f64 = 0.0115;

/// What rendering needs from the engine.
pub struct Scene<'a> {
    pub output: &'a mut Output,
    pub mixer: &'a Mixer,
    pub listener: &'a Listener,
    pub now: f64,
}

pub struct Rendering {
    pub strip: Strip,
    sources: Vec<Source>,
    /// When its sound starts.
    pub since: f64,
    /// Its fade-out, once one is planned; infinite until then.
    pub leaving: Span,
    fade: Option<Envelope>,
}

struct Source {
    layer: usize,
    when: f64,
    player: Player,
    /// A voice with a single, steady layer needs none: the strip's level does.
    gain: Option<Gain>,
}

enum Player {
    Buffer(AudioBufferSourceNode),
    Stream(Rc<OpenStream>),
}

impl Rendering {
    /// Sounds `instance` from wherever its playhead is at `from`.
    pub fn start(
        scene: &mut Scene,
        instance: &Instance,
        fitting: &Fitting,
        from: f64,
        fade_in: f64,
    ) -> Option<Self> {
        let Output {
            context,
            buses,
            pool,
            ..
        } = scene.output;
        let mut rendering = Self {
            strip: pool.take_strip(context, fitting, buses.input(fitting.bus)?)?,
            sources: Vec::with_capacity(instance.media.len()),
            since: from,
            leaving: Span {
                start: f64::INFINITY,
                end: f64::INFINITY,
            },
            fade: None,
        };
        rendering
            .strip
            .fade
            .param
            .jump(if fade_in > 0.0 { 0.0 } else { 1.0 }, scene.now);
        if fade_in > 0.0 {
            let fade = rendering.fade.insert(Envelope::new(0.0));
            fade.ramp(from, fade_in, 1.0);
            rendering.strip.fade.param.follow(fade);
        }
        rendering.follow(scene, instance, MOVEMENT_GLIDE);
        for layer in 0..instance.media.len() {
            rendering.add_source(scene, instance, layer, from);
        }
        Some(rendering)
    }

    fn add_source(
        &mut self,
        scene: &mut Scene,
        instance: &Instance,
        index: usize,
        from: f64,
    ) -> Option<()> {
        let layer = &instance.timeline.layers[index];
        let position = instance.playhead.position_at(from);
        if layer.end <= position.max(layer.begin) {
            return None;
        }
        let when = instance.playhead.time_of(layer.begin).max(from);
        let rate = layer.rate * instance.playhead.rate();
        let mut gain = None;
        if !has_plain_level(instance) {
            let gain = gain.insert(scene.output.pool.take_gain(&scene.output.context)?);
            gain.param
                .jump(instance.layer_volume(layer, scene.mixer), scene.now);
            let _ = gain.node.connect_with_audio_node(&self.strip.level.node);
        }
        let input: &AudioNode = &gain.as_ref().unwrap_or(&self.strip.level).node;

        let player = match &instance.media[index] {
            Media::Stream(stream) => {
                let _ = stream.0.node().connect_with_audio_node(input);
                stream.0.set_rate(rate);
                stream.0.play(when - scene.now);
                Player::Stream(stream.clone())
            }
            Media::Buffer(decoded) => {
                let node = direct::source_into(&scene.output.context, input);
                node.set_buffer(Some(&decoded.buffer));
                if rate != 1.0 {
                    node.playback_rate().set_value(rate as f32);
                }
                if let Some((start, end)) = layer.loop_region {
                    node.set_loop(true);
                    node.set_loop_start(start);
                    node.set_loop_end(end);
                }
                let offset = layer.file_time_at(position);
                let _ = match layer.region_end.filter(|_| layer.loop_region.is_none()) {
                    Some(end) => node.start_with_when_and_grain_offset_and_grain_duration(
                        when,
                        offset,
                        end - offset,
                    ),
                    None => node.start_with_when_and_grain_offset(when, offset),
                };
                Player::Buffer(node)
            }
        };
        self.sources.push(Source {
            layer: index,
            when,
            player,
            gain,
        });
        Some(())
    }

    /// Brings levels and panning in line with the instance, writing only what has changed.
    pub fn follow(&mut self, scene: &mut Scene, instance: &Instance, glide: f64) {
        let sounding = self.since < scene.now;
        let set = |gain: &mut Gain, volume| match sounding {
            true => gain.param.glide(volume, scene.now, glide),
            false => gain.param.jump(volume, scene.now),
        };
        let layers = &instance.timeline.layers;
        set(&mut self.strip.level, strip_level(instance));
        for source in &mut self.sources {
            if let Some(gain) = &mut source.gain {
                set(
                    gain,
                    instance.layer_volume(&layers[source.layer], scene.mixer),
                );
            }
        }
        self.place(scene, instance);
    }

    /// The part of `follow` that moving changes, for every frame.
    pub fn follow_movement(&mut self, scene: &mut Scene, instance: &Instance) {
        let (param, level) = (&mut self.strip.level.param, strip_level(instance));
        match self.since < scene.now {
            true => param.drift(level, scene.now, level * LEVEL_STEP),
            false => param.jump(level, scene.now),
        }
        self.place(scene, instance);
    }

    fn place(&mut self, scene: &mut Scene, instance: &Instance) {
        let sounding = self.since < scene.now;
        if self.strip.model() == PanningModel::Hrtf {
            scene.output.write_listener(scene.listener);
        }
        let position = instance.position_for(scene.listener);
        self.strip
            .place(scene.listener, position, scene.now, sounding);
    }

    /// Follows a change of the playhead's rate at `time`, which lies on a block boundary.
    pub fn retime(&mut self, scene: &mut Scene, instance: &Instance, time: f64) {
        // A rate is read once a block; half a frame early, rounding cannot make it a block late.
        let just_before = (time - 0.5 / scene.output.sample_rate).max(0.0);
        for source in std::mem::take(&mut self.sources) {
            let layer = &instance.timeline.layers[source.layer];
            let rate = layer.rate * instance.playhead.rate();
            match &source.player {
                Player::Buffer(_) if source.when > time.max(self.since) => {
                    let index = source.layer;
                    source.stop(0.0, scene.now);
                    source.release(&self.strip, scene.output);
                    self.add_source(scene, instance, index, time);
                    continue;
                }
                Player::Buffer(node) => {
                    let param = node.playback_rate();
                    let _ = param.cancel_scheduled_values(just_before);
                    let _ = param.set_value_at_time(rate as f32, just_before);
                }
                Player::Stream(stream) => stream.0.set_rate(rate),
            }
            self.sources.push(source);
        }
        self.stop_sources(scene.now);
    }

    /// Plans its end, unless an earlier one is planned. What has not begun by then never sounds.
    pub fn fade_out(&mut self, span: Span, now: f64) {
        if span.end >= self.leaving.end {
            return;
        }
        self.leaving = Span {
            start: span.start.min(self.leaving.start),
            end: span.end,
        };
        if span.end > span.start {
            let fade = self.fade.get_or_insert_with(|| Envelope::new(1.0));
            fade.ramp(span.start, span.end - span.start, 0.0);
            self.strip.fade.param.follow(fade);
        }
        self.stop_sources(now);
    }

    fn stop_sources(&self, now: f64) {
        if self.leaving.end.is_finite() {
            for source in &self.sources {
                source.stop(self.leaving.end, now);
            }
        }
    }

    /// Call once it is silent.
    pub fn release(self, output: &mut Output) {
        for source in self.sources {
            source.release(&self.strip, output);
        }
        output.pool.return_strip(self.strip);
    }

    /// As `release`, once its sources have played out. The browser lets go of those by itself, so
    /// they are disconnected only where their channel count could linger in a panner or a gain.
    pub fn release_spent(mut self, output: &mut Output) {
        if self.strip.model() == PanningModel::None {
            self.sources.retain(|source| {
                source.gain.is_some() || matches!(source.player, Player::Stream(_))
            });
        }
        self.release(output);
    }
}

fn strip_level(instance: &Instance) -> f64 {
    let folded_in = match has_plain_level(instance) {
        true => instance.timeline.layers[0].volume,
        false => 1.0,
    };
    folded_in * instance.shared_volume() * instance.distance_volume
}

fn has_plain_level(instance: &Instance) -> bool {
    matches!(&instance.timeline.layers[..], [only] if only.live_curves.is_empty())
}

impl Source {
    fn stop(&self, time: f64, now: f64) {
        match &self.player {
            Player::Buffer(node) => drop(AudioScheduledSourceNode::stop_with_when(node, time)),
            Player::Stream(stream) => stream.0.pause(time - now),
        }
    }

    fn release(self, strip: &Strip, output: &mut Output) {
        let _ = match &self.player {
            Player::Buffer(node) => node.disconnect(),
            // The element may already feed the strip that takes over from this one.
            Player::Stream(stream) => {
                let input = self.gain.as_ref().unwrap_or(&strip.level);
                stream.0.node().disconnect_with_audio_node(&input.node)
            }
        };
        if let Some(gain) = self.gain {
            output.pool.return_gain(gain);
        }
    }
}
