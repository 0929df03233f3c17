use crate::definition::SampleAudioClip;
use crate::event::{ClipGraph, Cue, Resolution};
use crate::units::{Cents, Decibels};

#[derive(Debug, Clone, Copy)]
pub struct FileSize {
    pub duration: f64,
    pub sample_rate: f64,
}

/// One voice, placed. `begin` and `end` are seconds on the timeline; the regions are seconds in
/// the file.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    pub begin: f64,
    /// Infinite for a loop or a stream.
    pub end: f64,
    pub rate: f64,
    pub volume: f64,
    pub live_curves: Vec<usize>,
    pub region_start: f64,
    /// Absent when it runs to the end of the file.
    pub region_end: Option<f64>,
    pub loop_region: Option<(f64, f64)>,
}

/// A resolved event whose files have known lengths.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Timeline {
    pub layers: Vec<Layer>,
    /// Infinite when it loops. Streams don't count: their elements say when they end.
    pub length: f64,
    /// Seconds from the first layer's start to its attack.
    pub attack: f64,
}

impl Timeline {
    /// `file_of` gives each voice's file, or `None` for a stream.
    pub fn lay_out(
        resolution: &Resolution,
        graph: &ClipGraph,
        pitch: f64,
        file_of: &dyn Fn(usize) -> Option<FileSize>,
    ) -> Self {
        let mut timeline = Self::default();
        timeline.layers.reserve_exact(resolution.voices.len());
        let mut first_begin = f64::INFINITY;
        for (index, voice) in resolution.voices.iter().enumerate() {
            let sample = &graph.samples[voice.sample];
            // A source's rate is 32-bit; lengths must be worked out from the very same number.
            let rate = f64::from(Cents(voice.pitch + pitch).rate() as f32);
            let begin = timeline.latest(&voice.starts_after, file_of);
            let mut layer = Layer {
                begin,
                end: f64::INFINITY,
                rate,
                volume: Decibels(voice.gain).volume(),
                live_curves: voice.live_curves.clone(),
                region_start: 0.0,
                region_end: None,
                loop_region: None,
            };
            if let Some(file) = file_of(index) {
                layer.fit(sample, file);
            }
            if begin < first_begin {
                (first_begin, timeline.attack) = (begin, sample.attack.0 / rate);
            }
            timeline.layers.push(layer);
        }
        timeline.length = match &resolution.ends_after {
            Some(cues) => timeline.latest(cues, file_of),
            // Infinite, unless the loop's region lies wholly outside its file.
            None => timeline
                .layers
                .iter()
                .fold(0.0, |last, layer| layer.end.max(last)),
        };
        timeline
    }

    /// Whether it has layers, and the region of each lies past its file's end.
    pub fn misses_its_files(&self) -> bool {
        let misses = |layer: &Layer| layer.region_start > 0.0 && layer.end == layer.begin;
        !self.layers.is_empty() && self.layers.iter().all(misses)
    }

    fn latest(&self, cues: &[Cue], file_of: &dyn Fn(usize) -> Option<FileSize>) -> f64 {
        cues.iter().fold(0.0, |latest: f64, cue| {
            let decoded = cue.voice.filter(|&voice| file_of(voice).is_some());
            latest.max(decoded.map_or(0.0, |voice| self.layers[voice].end) + cue.delay)
        })
    }
}

impl Layer {
    /// Regions were checked without the file, so they may overshoot it.
    fn fit(&mut self, sample: &SampleAudioClip, file: FileSize) {
        // Firefox rounds a region to whole frames. Unless we do too, a sequence gets gaps there.
        let snap = |time: f64| (time * file.sample_rate).round() / file.sample_rate;
        self.region_start = snap(sample.start.0).min(file.duration);
        self.region_end = sample
            .end
            .map(|time| time.0)
            .map(snap)
            .filter(|&end| end < file.duration);
        let end = self.region_end.unwrap_or(file.duration);
        if sample.looping && end > self.region_start {
            let loop_start = sample
                .loop_start
                .map(|time| snap(time.0))
                .filter(|&start| start < end);
            let loop_end = sample
                .loop_end
                .map(|time| snap(time.0))
                .map_or(end, |loop_end| loop_end.min(end));
            self.loop_region = Some((loop_start.unwrap_or(self.region_start), loop_end));
        } else {
            self.end = self.begin + (end - self.region_start) / self.rate;
        }
    }

    /// Where in the file it is, at a position on the timeline.
    pub fn file_time_at(&self, position: f64) -> f64 {
        let unrolled = self.region_start + (position - self.begin).max(0.0) * self.rate;
        match self.loop_region {
            Some((start, end)) if unrolled >= end => {
                let laps = (unrolled - start) / (end - start);
                start + laps.fract() * (end - start)
            }
            _ => unrolled,
        }
    }
}
