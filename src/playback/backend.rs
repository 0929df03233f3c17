//! What the scheduler needs from the world: a clock, files, and nodes. A backend decides nothing.

use super::ending::Ending;
use super::id::InstanceId;
use super::region::FileSize;
use crate::definition::{Cue, SampleAudioClip};
use crate::mixer::{Mixer, Rewrite};
use crate::space::{Listener, Vector};
use crate::units::{AudioTime, PageTime, Seconds};

pub trait Backend: Device + Nodes {}

impl<B: Device + Nodes> Backend for B {}

pub trait Device {
    fn audio_time(&self) -> AudioTime;
    fn page_time(&self) -> PageTime;
    fn latency(&self) -> Latency;
    /// What `getOutputTimestamp` says, however wrong.
    fn output_timestamp(&self) -> Option<(AudioTime, PageTime)>;
    /// Asks for `Scheduler::end_task`, once the game's present task has run.
    fn call_at_task_end(&mut self);
    /// Asks for `Scheduler::update` at `time`, by a means that a hidden tab does not throttle.
    fn call_at(&mut self, time: AudioTime);
}

pub trait Files {
    /// Where one sample's audio comes from.
    type File;
    type Audio: Audio;
    type Observer: Observer;

    /// `is_joined`: its edges meet other audio, in a loop, a sequence or a repeat.
    fn file(&self, sample: &SampleAudioClip, streams: bool, is_joined: bool) -> Self::File;
    fn streams(&self, file: &Self::File) -> bool;
    fn load(&self, file: &Self::File, is_new_play: bool) -> Loading<Self::Audio>;
    /// One piece of a file that has loaded its first. Asking has it fetched, and decoded too if
    /// `is_near`. `None` until that is done.
    fn piece(&self, file: &Self::File, index: u32, is_near: bool) -> Option<Self::Audio>;
    /// Frees the pieces that have not been asked for since this was last called.
    fn drop_unasked_pieces(&self);
    fn open_stream(
        &self,
        file: &Self::File,
        id: InstanceId,
        looping: bool,
        offset: Seconds,
    ) -> Self::Audio;
    /// A switch of this event has no child of the name that its parameter is set to.
    fn warn_of_unknown_case(&self, event: &str, parameter: &str, name: &str);
}

/// A decoded file, or an open stream.
pub trait Audio {
    /// Whether it is a stream that the browser holds back until the next gesture.
    fn is_refused(&self) -> bool;
    /// How far a stream has played, counting each time round, and its length, which may be NaN.
    fn stream_place(&self) -> Option<(Seconds, Seconds)>;
    fn seek_stream(&self, place: Seconds);
}

/// The game's side of an instance.
pub trait Observer: Clone {
    /// With how far into the event it got, and its length.
    fn ended(&self, ending: Ending, time_and_duration: (Seconds, Seconds));
    /// It may come before `time` is heard.
    fn cue(&self, cue: &Cue, time: AudioTime);
    /// The instance that plays its release, which outlasts it and must follow its emitter too.
    fn release(&self, _: InstanceId) {}
    /// One reason why it is silent, with the bus and the parameter that it is about, if any.
    fn cause(&self, code: &str, bus: &str, name: &str);
}

pub trait Nodes: Files {
    /// The way from one voice's sources to its bus: a level, a fade, and a panner.
    type Strip;
    type Source;

    /// Writes the envelopes that have changed, and the wiring if `rewire`.
    fn write_mixer(&mut self, mixer: &mut Mixer, rewire: bool, moment: Moment);
    /// Effects that were removed ring out, and a later `write_mixer` frees them.
    fn has_ringing_effects(&self) -> bool;

    fn open_strip(
        &mut self,
        bus: usize,
        panning: &Panning,
        start: AudioTime,
        now: AudioTime,
    ) -> Option<Self::Strip>;
    /// Once, before it has a source.
    fn add_controls(&mut self, strip: &mut Self::Strip, controls: &[Control]);
    /// `index` is its place among those that were added.
    fn set_control(&mut self, strip: &mut Self::Strip, index: usize, line: Rewrite);
    fn set_level(&mut self, strip: &mut Self::Strip, level: f64, change: Change);
    fn set_panning(&mut self, strip: &mut Self::Strip, panning: &Panning, change: Change);
    /// A strip opens with its fade at 1.
    fn set_fade(&mut self, strip: &mut Self::Strip, fade: Rewrite);
    /// Only once it is silent, and its sources are closed.
    fn close_strip(&mut self, strip: Self::Strip);

    fn start_source(
        &mut self,
        strip: &Self::Strip,
        audio: &Self::Audio,
        plan: &SourcePlan,
        now: AudioTime,
    ) -> Option<Self::Source>;
    /// Only for one that was started with a level.
    fn set_source_level(&mut self, source: &mut Self::Source, line: Rewrite);
    fn set_rate(&mut self, source: &Self::Source, rate: f64, time: AudioTime);
    /// In place of `set_rate`, for a source whose pitch is bound.
    fn ramp_rate(&mut self, source: &mut Self::Source, line: Rewrite, now: AudioTime);
    /// Has a source that loops play out at `time`, in place of any such time that has not come yet.
    fn cut_source(&mut self, source: &mut Self::Source, time: AudioTime, now: AudioTime);
    /// A later call may bring the stop forward, but cannot take it back.
    fn stop_source(&mut self, source: &mut Self::Source, time: AudioTime, now: AudioTime);
    /// Only once it has played out or has been stopped.
    fn close_source(&mut self, strip: &Self::Strip, source: Self::Source);
}

/// The audio clock, as one call into the engine finds it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub now: AudioTime,
    /// The earliest time that can be hit exactly. What starts before it may already be sounding.
    pub soon: AudioTime,
}

/// What the context reports. A figure that it lacks is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Latency {
    /// How much the audio thread renders at a time.
    pub base: Seconds,
    /// From there to the speakers.
    pub output: Seconds,
}

pub enum Loading<Audio> {
    Done(Audio, FileSize),
    UnderWay,
    Failed,
}

/// How a value gets to where it is set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    /// From this moment, which is now. Only for what is not sounding yet.
    Jump(AudioTime),
    /// From this moment, with this time constant.
    Glide(AudioTime, Seconds),
}

/// A node that a strip has only when it is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// It comes first, and is there whenever one of the next three is.
    Volume,
    /// The two filters are set in cents above `Hertz::REFERENCE`.
    Lowpass,
    Highpass,
    /// Keeps stereo, and at 0 changes nothing.
    Pan,
    /// A copy of the strip's output, to this bus.
    Send(usize),
}

/// A panned sound is first mixed down to mono.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Panning<'a> {
    None,
    /// From -1 (left) to 1.
    EqualPower(f64),
    Hrtf(&'a Listener, Vector),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SourcePlan {
    pub when: AudioTime,
    pub rate: f64,
    /// Absent when the strip's level is all that it needs.
    pub level: Option<f64>,
    /// These three are places in the file.
    pub offset: Seconds,
    pub end: Option<Seconds>,
    pub looped: Option<(Seconds, Seconds)>,
}
