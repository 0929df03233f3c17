use crate::definition::SampleAudioClip;
use crate::event::{After, ClipGraph, Resolution};
use crate::units::{Cents, Decibels, Seconds};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FileSize {
    pub duration: Seconds,
    pub sample_rate: f64,
}

/// A resolved event whose files have known lengths. Positions on it count from the event's start,
/// and a bus's rate plays no part in them.
#[derive(Debug, Clone, PartialEq)]
pub struct Timeline {
    pub layers: Vec<Layer>,
    /// Endless when it loops. Streams don't count: their elements say when they end.
    pub length: Seconds,
    /// From the first layer's start to its attack.
    pub attack: Seconds,
    pub last_begin: Seconds,
    /// The instance's, which shortens samples and leaves silences alone.
    pub pitch: Cents,
    /// The volume of the loudest layer.
    pub loudest: f64,
    pub has_live_blend: bool,
    /// Whether every layer has the same volume, for good.
    pub has_one_volume: bool,
    ends_after: Option<Vec<After>>,
}

/// One sample, placed on the timeline.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    pub begin: Seconds,
    /// Endless for a loop or a stream.
    pub end: Seconds,
    pub rate: f64,
    /// With its live blends.
    pub volume: f64,
    /// A stream has none.
    pub region: Option<Region>,
    /// A position, and where in the file it is then. From there on it moves at `rate`.
    anchor: (Seconds, Seconds),
    own_volume: f64,
    own_pitch: Cents,
    attack: Seconds,
    live_curves: Vec<usize>,
    starts_after: Vec<After>,
}

/// Places in a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Region {
    pub start: Seconds,
    pub end: Seconds,
    pub reaches_file_end: bool,
    pub looped: Option<(Seconds, Seconds)>,
}

impl Timeline {
    /// `sizes` has each voice's file, or `None` for a stream.
    pub fn new(
        resolution: Resolution,
        graph: &ClipGraph,
        sizes: &[Option<FileSize>],
        pitch: Cents,
    ) -> Self {
        let mut layers = Vec::with_capacity(sizes.len());
        for (voice, size) in resolution.voices.into_iter().zip(sizes) {
            let sample = &graph.samples[voice.sample];
            let volume = Decibels(voice.gain).volume();
            layers.push(Layer {
                begin: Seconds::ZERO,
                end: Seconds::ENDLESS,
                rate: 1.0,
                volume,
                region: size.map(|size| Region::of(sample, size)),
                anchor: (Seconds::ZERO, Seconds::ZERO),
                own_volume: volume,
                own_pitch: Cents(voice.pitch),
                attack: sample.attack,
                live_curves: voice.live_curves,
                starts_after: voice.starts_after,
            });
        }
        let has_live_blend = layers.iter().any(|layer| !layer.live_curves.is_empty());
        let loudest = loudest_of(&layers);
        let mut timeline = Self {
            length: Seconds::ZERO,
            attack: Seconds::ZERO,
            last_begin: Seconds::ZERO,
            pitch,
            loudest,
            has_live_blend,
            has_one_volume: !has_live_blend && layers.iter().all(|layer| layer.volume == loudest),
            layers,
            ends_after: resolution.ends_after,
        };
        timeline.set_pitch(Seconds::ZERO, pitch);
        timeline
    }

    /// Lays out again all that lies after `position`.
    pub fn set_pitch(&mut self, position: Seconds, pitch: Cents) {
        let (mut first_begin, mut last_end) = (Seconds::ENDLESS, Seconds::ZERO);
        (self.pitch, self.last_begin) = (pitch, Seconds::ZERO);
        for index in 0..self.layers.len() {
            let begin = self.latest(&self.layers[index].starts_after);
            let layer = &mut self.layers[index];
            if layer.begin >= position {
                let start = layer.region.map_or(Seconds::ZERO, |region| region.start);
                layer.begin = begin;
                layer.continue_from((begin, start), pitch);
            } else if layer.end > position {
                layer.continue_from((position, layer.file_time_at(position)), pitch);
            }
            if layer.begin < first_begin {
                (first_begin, self.attack) = (layer.begin, layer.attack / layer.rate);
            }
            self.last_begin = self.last_begin.max(layer.begin);
            last_end = last_end.max(layer.end);
        }
        // A loop has no end, unless its region lies wholly outside its file.
        self.length = (self.ends_after.as_ref()).map_or(last_end, |moments| self.latest(moments));
    }

    /// Brings the layers' volumes up to date. Returns whether one came on or went off.
    pub fn follow_blends(&mut self, graph: &ClipGraph, parameter: &dyn Fn(&str) -> f64) -> bool {
        let mut has_switched = false;
        for layer in &mut self.layers {
            let volume = layer.own_volume * graph.blend_volume(&layer.live_curves, parameter);
            has_switched |= (volume > 0.0) != (layer.volume > 0.0);
            layer.volume = volume;
        }
        self.loudest = loudest_of(&self.layers);
        has_switched
    }

    /// Whether it has layers, and the region of each lies past its file's end.
    pub fn misses_its_files(&self) -> bool {
        let misses = |region: Region| region.start > Seconds::ZERO && region.end <= region.start;
        !self.layers.is_empty() && (self.layers.iter()).all(|each| each.region.is_some_and(misses))
    }

    fn latest(&self, moments: &[After]) -> Seconds {
        let mut latest = Seconds::ZERO;
        for moment in moments {
            let layer = moment.voice.map(|index| &self.layers[index]);
            let decoded = layer.filter(|layer| layer.region.is_some());
            latest =
                latest.max(decoded.map_or(Seconds::ZERO, |each| each.end) + Seconds(moment.delay));
        }
        latest
    }
}

fn loudest_of(layers: &[Layer]) -> f64 {
    let louder = |most: f64, layer: &Layer| {
        if layer.volume > most {
            layer.volume
        } else {
            most
        }
    };
    layers.iter().fold(0.0, louder)
}

impl Layer {
    /// Where in the file it is, at a position on the timeline.
    pub fn file_time_at(&self, position: Seconds) -> Seconds {
        let unrolled = self.anchor.1 + (position - self.anchor.0).max(Seconds::ZERO) * self.rate;
        match self.region.and_then(|region| region.looped) {
            Some((start, end)) if unrolled >= end => {
                start + (end - start) * ((unrolled - start) / (end - start)).fract()
            }
            _ => unrolled,
        }
    }

    fn continue_from(&mut self, anchor: (Seconds, Seconds), pitch: Cents) {
        // A source's rate is 32-bit; lengths must be worked out from the very same number.
        self.rate = f64::from((self.own_pitch + pitch).rate() as f32);
        self.anchor = anchor;
        if let Some(region) = self.region.filter(|region| region.looped.is_none()) {
            self.end = anchor.0 + (region.end - anchor.1) / self.rate;
        }
    }
}

impl Region {
    /// Regions were checked without the file, so they may overshoot it.
    fn of(sample: &SampleAudioClip, file: FileSize) -> Self {
        // Firefox rounds a region to whole frames. Unless we do too, a sequence gets gaps there.
        let snap = |time: Seconds| Seconds((time.0 * file.sample_rate).round() / file.sample_rate);
        let start = snap(sample.start).min(file.duration);
        let end = sample.end.map_or(file.duration, snap).min(file.duration);
        let loop_start = (sample.loop_start.map(snap)).filter(|&loop_start| loop_start < end);
        let loop_start = loop_start.unwrap_or(start);
        let frame = Seconds(1.0 / file.sample_rate);
        let loop_end = sample.loop_end.map_or(end, snap).max(loop_start + frame);
        Self {
            start,
            end,
            reaches_file_end: end == file.duration,
            looped: (sample.looping && end > start).then_some((loop_start, loop_end.min(end))),
        }
    }
}
