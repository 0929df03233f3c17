//! A backend that keeps what it is told, and panics at any write that would be heard as a click.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use heelstrike::definition::{Cue, SampleAudioClip};
use heelstrike::mixer::{Mixer, Rewrite};
use heelstrike::playback::{self, *};
use heelstrike::units::{AudioTime, PageTime, Seconds};

use crate::line::{EPSILON, Line};

pub const SAMPLE_RATE: f64 = 25_600.0;

#[derive(Default)]
pub struct Recorder {
    pub now: f64,
    /// Page time minus audio time.
    pub page_offset: f64,
    pub latency: Latency,
    pub timestamp: Option<(AudioTime, PageTime)>,
    /// How far past `now` the audio thread may already have rendered.
    pub rendered_ahead: f64,
    pub is_offline: bool,
    pub awaits_task_end: bool,
    pub calls_at: Vec<f64>,
    /// What becomes of files whose names start with "slow": `None` while they load.
    pub slow_files_work: Option<bool>,
    /// The starts of the names of pieces that have not come, such as "drums 60 piece 2".
    pub late_pieces: Vec<&'static str>,
    pub asked_pieces: RefCell<HashSet<String>>,
    pub kept_pieces: RefCell<HashSet<String>>,
    pub strips: Vec<Strip>,
    pub sources: Vec<Source>,
    pub open_streams: Rc<()>,
    /// Each bus's fader and snapshot, each link and each ducker.
    pub mixer_levels: HashMap<(&'static str, usize), Line>,
    pub mixer_points_written: usize,
}

/// A file's name ends in its length, such as "shot 0.5".
#[derive(Clone)]
pub struct File {
    pub name: String,
    streams: bool,
}

pub struct Audio {
    name: String,
    _stream: Option<Rc<()>>,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub ending: Rc<Cell<Option<Ending>>>,
    pub cues: Rc<RefCell<Vec<(String, f64)>>>,
    pub causes: Rc<RefCell<Vec<String>>>,
}

pub struct Strip {
    pub bus: usize,
    /// Each value that was set, with whether it was jumped to.
    pub levels: Vec<(f64, bool)>,
    pub pans: Vec<f64>,
    pub is_hrtf: bool,
    pub fade: Line,
    pub controls: Vec<(Control, Line)>,
    pub is_open: bool,
    sources: Vec<usize>,
}

pub struct Source {
    pub name: String,
    pub strip: usize,
    pub plan: SourcePlan,
    pub stopped_at: f64,
    pub played_out_at: f64,
    pub is_open: bool,
    pub level: Line,
    rate: f64,
    /// Each time from which a rate was set, and that rate.
    rate_changes: Vec<(f64, f64)>,
    /// Once it has them, they say when it plays out.
    rates: Line,
}

impl Strip {
    fn faded_volume(&self, time: f64) -> f64 {
        let volume = (self.controls.first()).filter(|each| each.0 == Control::Volume);
        self.fade.at(time) * volume.map_or(1.0, |each| each.1.at(time))
    }
}

impl Source {
    pub fn end(&self) -> f64 {
        self.stopped_at.min(self.played_out_at)
    }

    /// In its file, for one whose pitch is not bound.
    pub fn place_at(&self, time: f64) -> f64 {
        let (mut place, mut since, mut rate) =
            (self.plan.offset.0, self.plan.when.0, self.plan.rate);
        for &(from, next) in self.rate_changes.iter().filter(|each| each.0 < time) {
            (place, since, rate) = (place + (from - since) * rate, from, next);
        }
        place + (time - since) * rate
    }

    pub fn was_heard(&self) -> bool {
        self.plan.when.0 < self.end()
    }
}

impl Recorder {
    /// Whether a source has a level above 0 at `time`.
    pub fn sounds_at(&self, source: &Source, time: f64) -> bool {
        source.plan.when.0 <= time
            && time < source.end()
            && self.strips[source.strip].fade.at(time) > EPSILON
    }

    /// What its fade and its volume leave of it.
    pub fn level_of(&self, source: &Source, time: f64) -> f64 {
        let is_playing = source.plan.when.0 <= time && time < source.end();
        f64::from(u8::from(is_playing)) * self.strips[source.strip].faded_volume(time)
    }

    /// Lets a stream that is playing reach its end. Returns whether there was one.
    pub fn end_stream(&mut self, name_part: &str) -> bool {
        let (now, mut found) = (self.now, false);
        for source in self
            .sources
            .iter_mut()
            .filter(|each| each.name.contains(name_part))
        {
            if source.name.ends_with("inf") && source.plan.when.0 <= now && source.end() > now {
                (source.played_out_at, found) = (now, true);
            }
        }
        found
    }

    fn rendered(&self) -> f64 {
        self.now + self.rendered_ahead
    }

    fn is_sounding(&self, source: &Source) -> bool {
        source.plan.when.0 < self.rendered() && source.end() > self.rendered()
    }

    fn strip_is_sounding(&self, strip: usize) -> bool {
        (self.strips[strip].sources.iter()).any(|&source| self.is_sounding(&self.sources[source]))
    }

    fn check_change(&self, is_sounding: bool, change: Change) {
        match change {
            // A live context that has rendered nothing ahead has stopped.
            Change::Jump(_) if !self.is_offline && self.rendered_ahead == 0.0 => {}
            Change::Jump(_) => assert!(!is_sounding, "a level jumps while it sounds"),
            Change::Glide(start, _) => {
                assert!(start.0 >= self.rendered(), "a glide starts in the past")
            }
        }
    }

    fn sounding_buses(&self, mixer: &Mixer) -> Vec<bool> {
        let mut sounding = vec![false; mixer.buses.len()];
        let open = (0..self.strips.len()).filter(|&strip| self.strips[strip].is_open);
        let open = open.filter(|&strip| self.strip_is_sounding(strip));
        let mut reached: Vec<_> = open.map(|strip| self.strips[strip].bus).collect();
        while let Some(bus) = reached.pop() {
            assert!(reached.len() < 1000, "the links form a cycle");
            sounding[bus] = true;
            for link in &mixer.buses[bus].links {
                let level = self.mixer_levels.get(&("link", link.id as usize));
                if level.is_some_and(|level| level.at(self.rendered()) > 0.0) {
                    reached.extend(link.target);
                }
            }
        }
        sounding
    }
}

fn length_of(name: &str) -> f64 {
    name.rsplit(' ').next().unwrap().parse().unwrap()
}

impl Device for Recorder {
    fn audio_time(&self) -> AudioTime {
        AudioTime(self.now)
    }

    fn page_time(&self) -> PageTime {
        PageTime(self.now + self.page_offset)
    }

    fn latency(&self) -> Latency {
        self.latency
    }

    fn output_timestamp(&self) -> Option<(AudioTime, PageTime)> {
        self.timestamp
    }

    fn call_at_task_end(&mut self) {
        self.awaits_task_end = true;
    }

    fn call_at(&mut self, time: AudioTime) {
        self.calls_at.push(time.0);
    }
}

impl Observer for Outcome {
    fn ended(&self, ending: Ending, _: (Seconds, Seconds)) {
        assert_eq!(self.ending.replace(Some(ending)), None, "it ended twice");
    }

    fn cue(&self, cue: &Cue, time: AudioTime) {
        self.cues.borrow_mut().push((cue.name.clone(), time.0));
    }

    fn cause(&self, code: &str, _: &str, _: &str) {
        self.causes.borrow_mut().push(code.into());
    }
}

impl playback::Audio for Audio {
    fn is_refused(&self) -> bool {
        false
    }

    fn stream_place(&self) -> Option<(Seconds, Seconds)> {
        None
    }

    fn seek_stream(&self, _: Seconds) {}
}

impl Files for Recorder {
    type File = File;
    type Audio = Audio;
    type Observer = Outcome;

    fn file(&self, sample: &SampleAudioClip, streams: bool, _: bool) -> File {
        File {
            name: sample.url.clone(),
            streams,
        }
    }

    fn streams(&self, file: &File) -> bool {
        file.streams && !self.is_offline
    }

    fn load(&self, file: &File, _: bool) -> Loading<Audio> {
        let size = FileSize {
            duration: Seconds(length_of(&file.name)),
            sample_rate: SAMPLE_RATE,
        };
        let name = file.name.clone();
        match self.slow_files_work {
            None if name.starts_with("slow") => Loading::UnderWay,
            Some(false) if name.starts_with("slow") => Loading::Failed,
            _ => Loading::Done(
                Audio {
                    name,
                    _stream: None,
                },
                size,
            ),
        }
    }

    fn piece(&self, file: &File, index: u32, is_near: bool) -> Option<Audio> {
        let name = format!("{} piece {index} 5", file.name);
        if is_near {
            self.asked_pieces.borrow_mut().insert(name.clone());
        }
        let is_late = (self.late_pieces.iter()).any(|start| name.starts_with(start));
        (is_near && !is_late).then_some(Audio {
            name,
            _stream: None,
        })
    }

    fn drop_unasked_pieces(&self) {
        self.kept_pieces.replace(self.asked_pieces.take());
    }

    fn open_stream(&self, file: &File, _: InstanceId, _: bool, _: Seconds) -> Audio {
        Audio {
            name: format!("{} inf", file.name),
            _stream: Some(self.open_streams.clone()),
        }
    }

    fn warn_of_unknown_case(&self, _: &str, _: &str, _: &str) {}
}

impl Nodes for Recorder {
    type Strip = usize;
    type Source = usize;

    fn write_mixer(&mut self, mixer: &mut Mixer, _: bool, moment: Moment) {
        let (sounding, rendered) = (self.sounding_buses(mixer), self.rendered());
        let mut envelopes = Vec::new();
        for (index, bus) in mixer.buses.iter_mut().enumerate() {
            envelopes.push((("fader", index), index, &mut bus.fader));
            envelopes.push((("snapshot", index), index, &mut bus.snapshot));
            for link in &mut bus.links {
                envelopes.push((("link", link.id as usize), index, &mut link.level));
            }
        }
        for ducker in &mut mixer.duckers {
            envelopes.push((
                ("ducker", ducker.id as usize),
                ducker.target,
                &mut ducker.level,
            ));
        }
        for (key, bus, envelope) in envelopes {
            if let Some(rewrite) = envelope.take_rewrite(moment.now) {
                self.mixer_points_written += rewrite.points.len();
                // A new link starts from 0 before it is connected.
                let is_connected = key.0 != "link" || self.mixer_levels.contains_key(&key);
                let heard_until = (sounding[bus] && is_connected).then_some(rendered);
                self.mixer_levels
                    .entry(key)
                    .or_default()
                    .rewrite(rewrite, heard_until);
            }
        }
    }

    fn has_ringing_effects(&self) -> bool {
        false
    }

    fn open_strip(
        &mut self,
        bus: usize,
        panning: &Panning,
        _: AudioTime,
        _: AudioTime,
    ) -> Option<usize> {
        assert!(
            self.mixer_levels.contains_key(&("fader", bus)),
            "its bus has no nodes yet"
        );
        self.strips.push(Strip {
            bus,
            levels: Vec::new(),
            pans: Vec::new(),
            is_hrtf: matches!(panning, Panning::Hrtf(..)),
            fade: Line::default(),
            controls: Vec::new(),
            is_open: true,
            sources: Vec::new(),
        });
        Some(self.strips.len() - 1)
    }

    fn add_controls(&mut self, &mut strip: &mut usize, controls: &[Control]) {
        let lines = controls.iter().map(|&control| (control, Line::default()));
        self.strips[strip].controls = lines.collect();
    }

    fn set_control(&mut self, &mut strip: &mut usize, index: usize, line: Rewrite) {
        let heard_until = self.strip_is_sounding(strip).then_some(self.rendered());
        // A filter's cents are brought to the scale of a level.
        let is_filter = matches!(
            self.strips[strip].controls[index].0,
            Control::Lowpass | Control::Highpass
        );
        let mut points = line.points.to_vec();
        for point in points.iter_mut().filter(|_| is_filter) {
            point.value /= 10_000.0;
        }
        let line = Rewrite {
            points: &points,
            ..line
        };
        self.strips[strip].controls[index]
            .1
            .rewrite(line, heard_until);
    }

    fn set_level(&mut self, &mut strip: &mut usize, level: f64, change: Change) {
        assert!(level >= 0.0 && level.is_finite());
        self.check_change(self.strip_is_sounding(strip), change);
        (self.strips[strip].levels).push((level, matches!(change, Change::Jump(_))));
    }

    fn set_panning(&mut self, &mut strip: &mut usize, panning: &Panning, change: Change) {
        if let Panning::EqualPower(pan) = *panning {
            self.check_change(self.strip_is_sounding(strip), change);
            self.strips[strip].pans.push(pan);
        }
    }

    fn set_fade(&mut self, &mut strip: &mut usize, fade: Rewrite) {
        let heard_until = self.strip_is_sounding(strip).then_some(self.rendered());
        self.strips[strip].fade.rewrite(fade, heard_until);
    }

    fn close_strip(&mut self, strip: usize) {
        let strip = &mut self.strips[strip];
        assert!(
            strip
                .sources
                .iter()
                .all(|&source| !self.sources[source].is_open)
        );
        strip.is_open = false;
    }

    fn start_source(
        &mut self,
        &strip: &usize,
        audio: &Audio,
        plan: &SourcePlan,
        _: AudioTime,
    ) -> Option<usize> {
        assert!(
            !self.strips[strip].levels.is_empty(),
            "it starts with no level"
        );
        assert!(plan.when.0 >= self.now, "it starts in the past");
        let end = plan.end.map_or(length_of(&audio.name), |end| end.0);
        assert!(plan.offset.0 <= end);
        let length = plan.looped.map_or(end - plan.offset.0, |_| f64::INFINITY);
        self.strips[strip].sources.push(self.sources.len());
        self.sources.push(Source {
            name: audio.name.clone(),
            strip,
            plan: *plan,
            stopped_at: f64::INFINITY,
            played_out_at: plan.when.0 + length / plan.rate,
            is_open: true,
            level: Line::default(),
            rate: plan.rate,
            rate_changes: Vec::new(),
            rates: Line::default(),
        });
        Some(self.sources.len() - 1)
    }

    fn set_source_level(&mut self, &mut source: &mut usize, line: Rewrite) {
        // Its first line comes with its start.
        let is_first = self.sources[source].level.0.is_empty();
        let heard_until =
            (self.is_sounding(&self.sources[source]) && !is_first).then_some(self.rendered());
        self.sources[source].level.rewrite(line, heard_until);
    }

    fn ramp_rate(&mut self, &mut source: &mut usize, line: Rewrite, _: AudioTime) {
        let source = &mut self.sources[source];
        source.rates.rewrite(line, None);
        let end = source.plan.end.map_or(length_of(&source.name), |end| end.0);
        if source.plan.looped.is_none() && end.is_finite() {
            let (start, length) = (source.plan.when.0, end - source.plan.offset.0);
            source.played_out_at = source.rates.time_to_cover(start, length);
        }
    }

    fn set_rate(&mut self, &source: &usize, rate: f64, time: AudioTime) {
        assert!(time.0 >= self.rendered());
        let source = &mut self.sources[source];
        let from = time.0.max(source.plan.when.0);
        if source.played_out_at > from && source.plan.looped.is_none() {
            source.played_out_at = from + (source.played_out_at - from) * source.rate / rate;
        }
        source.rate = rate;
        source.rate_changes.push((from, rate));
    }

    fn cut_source(&mut self, &mut source: &mut usize, time: AudioTime, _: AudioTime) {
        if self.sources[source].played_out_at > self.rendered() {
            self.sources[source].played_out_at = time.0;
        }
    }

    fn stop_source(&mut self, &mut source: &mut usize, time: AudioTime, _: AudioTime) {
        let time = time.0.max(self.rendered());
        let source = &mut self.sources[source];
        source.stopped_at = source.stopped_at.min(time);
    }

    fn close_source(&mut self, &strip: &usize, source: usize) {
        let rendered = self.rendered();
        let source = &mut self.sources[source];
        source.is_open = false;
        assert!(
            source.end() <= rendered + EPSILON,
            "{} is closed while it plays",
            source.name
        );
        let is_cut_short = source.was_heard() && source.stopped_at < source.played_out_at - EPSILON;
        if is_cut_short {
            let level = self.strips[strip].faded_volume(source.stopped_at);
            assert!(
                level < 1e-4,
                "{} is cut off at a level of {level}",
                source.name
            );
        }
    }
}
