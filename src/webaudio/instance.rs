use std::rc::Rc;

use super::assets::Decoded;
use super::host::{Handle, OpenStream};
use super::rendering::Rendering;
use super::{CompiledEvent, Emitter};
use crate::event::Resolution;
use crate::mixer::{Mixer, Span};
use crate::units::Cents;
use crate::voice::{Ending, Layer, Listener, Playhead, Rank, Rival, Timeline, Vector};

/// A real voice that leaves its range keeps its nodes until it is this much further out, so that
/// one on the edge does not flap.
const RANGE_MARGIN: f64 = 1.05;

#[derive(Clone)]
pub enum Media {
    Buffer(Rc<Decoded>),
    Stream(Rc<OpenStream>),
}

/// A trigger that has not started yet: its files, or the context, are not ready.
pub struct Request {
    pub resolution: Resolution,
    /// On the audio clock: when it should start or, if `by_attack`, when its attack should.
    pub due: f64,
    pub by_attack: bool,
    pub max_late: f64,
    pub offset: f64,
    /// Loops and streams wait for as long as it takes. One-shots are dropped instead.
    pub patient: bool,
}

/// A stop or a steal that is still to come, or still fading.
#[derive(Clone, Copy)]
pub struct Cut {
    pub span: Span,
    /// The serial of the instance that takes its place. A stop has none.
    pub thief: Option<u64>,
}

impl Cut {
    pub fn ending(self) -> Ending {
        self.thief.map_or(Ending::Stopped, |_| Ending::Stolen)
    }
}

/// One play of an event. It is real while it has a `rendering`, and virtual otherwise.
pub struct Instance {
    pub handle: Handle,
    pub serial: u64,
    pub event: Rc<CompiledEvent>,
    pub emitter: Rc<Emitter>,
    pub bus: usize,
    /// Overrides the emitter's.
    pub position: Option<Vector>,
    /// Linear, from the trigger's `gain`.
    pub gain: f64,
    pub volume: f64,
    /// Cents. The trigger's pitch is part of the timeline; only the change since then is live.
    pub trigger_pitch: f64,
    pub pitch: f64,

    pub request: Option<Box<Request>>,
    pub timeline: Timeline,
    pub media: Vec<Media>,
    pub open_streams: usize,
    pub playhead: Playhead,
    /// All are kept, because a steal may be undone.
    pub cuts: Vec<Cut>,
    pub has_stolen: bool,
    /// On the audio clock. Both are infinite while it waits, and the end is while it is paused.
    pub life: Span,

    /// All of its volumes but distance's and the bus's, for its loudest layer.
    pub loudness: f64,
    pub distance: f64,
    pub distance_volume: f64,
    pub rendering: Option<Box<Rendering>>,
    pub was_real: bool,
}

impl Instance {
    #[inline]
    pub fn position_for(&self, listener: &Listener) -> Vector {
        self.position
            .or(self.emitter.position.get())
            .unwrap_or(listener.position)
    }

    #[inline]
    pub fn locate(&mut self, listener: &Listener) {
        if self.event.description.is_3d {
            self.distance = self
                .position_for(listener)
                .minus(listener.position)
                .length();
            self.distance_volume = self.event.description.volume_at(self.distance);
        }
    }

    #[inline]
    pub fn in_range(&self) -> bool {
        self.distance_volume > 0.0
            || (self.rendering.is_some()
                && self
                    .event
                    .description
                    .volume_at(self.distance / RANGE_MARGIN)
                    > 0.0)
    }

    /// What all of its layers are scaled by, apart from distance.
    pub fn shared_volume(&self) -> f64 {
        self.gain * self.volume * self.emitter.volume.get()
    }

    pub fn layer_volume(&self, layer: &Layer, mixer: &Mixer) -> f64 {
        let parameter = |name: &str| self.emitter.parameter(name, mixer);
        layer.volume
            * self
                .event
                .graph
                .blend_volume(&layer.live_curves, &parameter)
    }

    pub fn measure_loudness(&mut self, mixer: &Mixer) {
        let layers = self.timeline.layers.iter();
        let loudest = layers.fold(0.0, |loudest: f64, layer| {
            loudest.max(self.layer_volume(layer, mixer))
        });
        self.loudness = loudest * self.shared_volume();
    }

    pub fn has_live_blend(&self) -> bool {
        self.timeline
            .layers
            .iter()
            .any(|layer| !layer.live_curves.is_empty())
    }

    pub fn wanted_rate(&self, mixer: &Mixer) -> f64 {
        let rate = Cents(self.pitch - self.trigger_pitch).rate() * mixer.buses[self.bus].total_rate;
        rate.clamp(1e-3, 1e3)
    }

    /// Call after anything that moves its end.
    pub fn plan_end(&mut self) {
        let natural = match self.open_streams {
            0 => self.playhead.time_of(self.timeline.length),
            _ => f64::INFINITY,
        };
        let cut = self.first_cut().filter(|_| !self.playhead.is_paused());
        self.life.end = cut.map_or(natural, |cut| cut.span.end.min(natural));
    }

    /// Whether it has got past `time`, a moment planned before any pause that it is in.
    pub fn has_reached(&self, time: f64, now: f64) -> bool {
        time + self.playhead.paused_for(now).max(0.0) <= now
    }

    /// Whether the browser holds one of its streams back until the next gesture.
    pub fn is_refused(&self) -> bool {
        let refused = |media: &Media| matches!(media, Media::Stream(open) if !open.0.sounding());
        self.media.iter().any(refused)
    }

    /// The one that silences it first.
    pub fn first_cut(&self) -> Option<Cut> {
        (self.cuts.iter().copied()).reduce(|first, cut| {
            if cut.span.end < first.span.end {
                cut
            } else {
                first
            }
        })
    }

    /// When it stops counting towards `maxInstances`.
    pub fn holds_place_until(&self) -> f64 {
        (self.cuts.iter()).fold(self.life.end, |until, cut| until.min(cut.span.start))
    }

    /// Why it ends, once `life.end` has passed.
    pub fn ending(&self) -> Ending {
        let cut = self
            .first_cut()
            .filter(|cut| cut.span.start < self.life.end);
        cut.map_or(Ending::Finished, Cut::ending)
    }

    #[inline]
    pub fn rank(&self, mixer: &Mixer) -> Rank {
        Rank {
            // A media element keeps its own place, so a stream cannot go virtual.
            priority: if self.open_streams > 0 {
                i32::MAX
            } else {
                self.event.description.priority
            },
            loudness: self.loudness * self.distance_volume * mixer.buses[self.bus].reach,
        }
    }

    pub fn as_rival(&self, slot: usize) -> Rival {
        Rival {
            slot,
            serial: self.serial,
            loudness: self.loudness * self.distance_volume,
            distance: self.distance,
        }
    }

    /// When it can be heard on `bus`, for ducking. Silences between its layers, and
    /// layers that a live blend has turned off, don't count.
    pub fn spans_on(&self, bus: usize, mixer: &Mixer) -> impl Iterator<Item = Span> {
        let heard =
            self.rank(mixer).loudness > 0.0 && mixer.lineage(self.bus).any(|above| above == bus);
        let layers = if heard {
            &self.timeline.layers[..]
        } else {
            &[]
        };
        let audible = move |layer: &&Layer| self.layer_volume(layer, mixer) > 0.0;
        layers.iter().filter(audible).map(|layer| Span {
            start: self.playhead.time_of(layer.begin),
            end: self.playhead.time_of(layer.end).min(self.life.end),
        })
    }
}
