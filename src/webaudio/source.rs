use std::rc::Rc;

use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioNode, AudioScheduledSourceNode, BaseAudioContext,
};

use super::direct;
use super::host::OpenStream;
use super::param::{Gain, Param};
use crate::mixer::Rewrite;
use crate::playback::{self, SourcePlan};
use crate::units::{AudioTime, Seconds};

pub enum Audio {
    Buffer(AudioBuffer),
    Stream(Rc<OpenStream>),
    /// Each is asked for, and played as a buffer.
    Pieces,
}

impl playback::Audio for Audio {
    fn is_refused(&self) -> bool {
        matches!(self, Self::Stream(stream) if !stream.0.sounding())
    }

    fn stream_place(&self) -> Option<(Seconds, Seconds)> {
        match self {
            Self::Stream(stream) => {
                Some((Seconds(stream.0.played()), Seconds(stream.0.duration())))
            }
            Self::Buffer(_) | Self::Pieces => None,
        }
    }

    fn seek_stream(&self, place: Seconds) {
        if let Self::Stream(stream) = self {
            stream.0.seek(place.0);
        }
    }
}

/// What plays one layer.
pub struct Source {
    player: Player,
    pub gain: Option<Gain>,
    /// Once it has been ramped.
    rate: Option<Param>,
    stop_at: AudioTime,
    cut_at: AudioTime,
}

enum Player {
    Buffer(AudioBufferSourceNode),
    Stream(Rc<OpenStream>),
}

impl Source {
    /// Plays through `gain` if it is given one, and so into `strip_input`.
    pub fn start(
        context: &BaseAudioContext,
        audio: &Audio,
        (gain, strip_input): (Option<Gain>, &AudioNode),
        plan: &SourcePlan,
        now: AudioTime,
    ) -> Option<Self> {
        let mut input = strip_input;
        if let Some(gain) = &gain {
            direct::connect(&gain.node, strip_input);
            input = &gain.node;
        }
        let player = match audio {
            Audio::Stream(stream) => {
                direct::connect(&stream.0.node(), input);
                stream.0.set_rate(plan.rate, 0.0);
                stream.0.play((plan.when - now).0);
                Player::Stream(stream.clone())
            }
            Audio::Buffer(buffer) => {
                let node = direct::source_into(context, input);
                start_buffer(&node, buffer, plan);
                Player::Buffer(node)
            }
            Audio::Pieces => return None,
        };
        Some(Self {
            player,
            gain,
            rate: None,
            stop_at: AudioTime::NEVER,
            cut_at: AudioTime::NEVER,
        })
    }

    pub fn set_rate(&self, rate: f64, time: f64) {
        match &self.player {
            Player::Buffer(node) => {
                let param = node.playback_rate();
                direct::cancel_from(&param, time);
                direct::set_value(&param, rate as f32, time);
            }
            Player::Stream(stream) => stream.0.set_rate(rate, 0.0),
        }
    }

    /// A rate is read at the start of each block. Written half a block early, it is that block's
    /// mean, and so the source stays at the place that was worked out for it.
    pub fn ramp_rate(&mut self, line: Rewrite, half_block: Seconds, now: AudioTime) {
        match &self.player {
            Player::Buffer(node) => {
                let param =
                    (self.rate).get_or_insert_with(|| Param::new(node.playback_rate(), f64::NAN));
                param.early = half_block;
                param.rewrite(line);
            }
            Player::Stream(stream) => {
                stream.0.set_rate(line.points[0].value, 0.0);
                for point in &line.points[1..] {
                    stream.0.set_rate(point.value, (point.time - now).0);
                }
            }
        }
    }

    pub fn stop(&mut self, time: AudioTime, now: AudioTime) {
        self.stop_at = self.stop_at.min(time);
        self.write_end(now);
    }

    pub fn cut(&mut self, time: AudioTime, now: AudioTime) {
        if std::mem::replace(&mut self.cut_at, time) != time && time < AudioTime::NEVER {
            self.write_end(now);
        }
    }

    /// The latest `stop()` wins.
    fn write_end(&self, now: AudioTime) {
        let time = self.stop_at.min(self.cut_at);
        match &self.player {
            Player::Buffer(node) => drop(AudioScheduledSourceNode::stop_with_when(node, time.0)),
            Player::Stream(stream) => stream.0.pause((time - now).0),
        }
    }

    /// Returns its gain, if it had one.
    pub fn close(self, strip_input: &AudioNode) -> Option<Gain> {
        let _ = match &self.player {
            // The browser lets go of one that has played out by itself.
            Player::Buffer(_) if self.stop_at == AudioTime::NEVER && self.gain.is_none() => Ok(()),
            Player::Buffer(node) => node.disconnect(),
            // The element may already feed the strip that takes over from this one.
            Player::Stream(stream) => {
                let input = self.gain.as_ref().map_or(strip_input, |gain| &gain.node);
                stream.0.node().disconnect_with_audio_node(input)
            }
        };
        self.gain
    }
}

fn start_buffer(node: &AudioBufferSourceNode, buffer: &AudioBuffer, plan: &SourcePlan) {
    node.set_buffer(Some(buffer));
    if plan.rate != 1.0 {
        node.playback_rate().set_value(plan.rate as f32);
    }
    if let Some((start, end)) = plan.looped {
        node.set_loop(true);
        node.set_loop_start(start.0);
        node.set_loop_end(end.0);
    }
    let (when, offset) = (plan.when.0, plan.offset.0);
    let _ = match plan.end {
        Some(end) => {
            node.start_with_when_and_grain_offset_and_grain_duration(when, offset, end.0 - offset)
        }
        None => node.start_with_when_and_grain_offset(when, offset),
    };
}
