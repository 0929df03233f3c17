use web_sys::{AudioNode, BaseAudioContext};

use super::buses::BusGraph;
use super::param::Gain;
use super::spare_nodes::SpareNodes;
use super::strip::use_block_rate;
use crate::space::Listener;
use crate::units::{AudioTime, Seconds};

/// A context, and all that the engine keeps in it.
pub struct Output {
    pub context: BaseAudioContext,
    pub sample_rate: f64,
    pub is_offline: bool,
    pub exit: Gain,
    pub buses: BusGraph,
    pub spares: SpareNodes,
    written_listener: Option<Listener>,
}

impl Output {
    pub fn new(
        context: BaseAudioContext,
        destination: &AudioNode,
        spares: SpareNodes,
        is_offline: bool,
    ) -> Option<Self> {
        let exit = Gain::new(&context)?;
        exit.node.connect_with_audio_node(destination).ok()?;
        Some(Self {
            sample_rate: f64::from(context.sample_rate()),
            is_offline,
            context,
            exit,
            buses: BusGraph::default(),
            spares,
            written_listener: None,
        })
    }

    /// Whether a sound that starts at `start` needs nodes that have never been used.
    pub fn needs_new_nodes(&self, start: AudioTime, now: AudioTime) -> bool {
        self.is_offline && self.would_beat_its_level(start, now)
    }

    /// Live, nothing that starts at once is exact, and a frame's wait costs less than new nodes.
    pub fn safe_start(&self, start: AudioTime, now: AudioTime) -> AudioTime {
        match !self.is_offline && self.would_beat_its_level(start, now) {
            true => now + Seconds(1.0 / self.sample_rate),
            false => start,
        }
    }

    /// Some blocks' times come out a hair after their first frame. Chromium and WebKit then start a
    /// source on that frame, but a parameter's new value on the next, so one sample has the level
    /// of the last sound that used the nodes.
    fn would_beat_its_level(&self, start: AudioTime, now: AudioTime) -> bool {
        let frame = now.0 * self.sample_rate;
        start <= now && frame > frame.round()
    }

    /// Only HRTF panners read the context's listener, so it is left alone until there is one.
    pub fn write_listener(&mut self, listener: &Listener) {
        let before = self.written_listener.replace(*listener);
        if before.as_ref() == Some(listener) {
            return;
        }
        let target = self.context.listener();
        if before.is_none() {
            use_block_rate(&target, &["position", "forward", "up"]);
        }
        let Listener {
            position,
            forward,
            up,
            ..
        } = listener;
        target.set_position(position.x, position.y, position.z);
        target.set_orientation(forward.x, forward.y, forward.z, up.x, up.y, up.z);
    }
}
