//! A scheduler on the recorder, driven as a page would drive it.

use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::event::{Setting, Settings};
use heelstrike::playback::*;
use heelstrike::units::{AudioTime, Cents, Decibels, Seconds};

use crate::recorder::{Outcome, Recorder, SAMPLE_RATE, Source};

/// Times here are 5 ms blocks, so that leads are round: 15 ms, and 25 ms in Firefox.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Context {
    Offline,
    Chromium,
    Firefox,
}

const OFFLINE_END: f64 = 30.0;

pub struct Game {
    pub audio: Scheduler<Recorder>,
    pub emitter: Rc<Emitter>,
}

pub struct Played {
    pub id: InstanceId,
    pub outcome: Outcome,
    pub event: Rc<CompiledEvent<Recorder>>,
}

impl Played {
    pub fn ending(&self) -> Option<Ending> {
        self.outcome.ending.get()
    }
}

pub const NOW: PlayOptions = PlayOptions {
    seed: None,
    gain: Decibels(0.0),
    pitch: Cents(0.0),
    pan: 0.0,
    fade_in: None,
    parameters: Settings::NONE,
    wants_cues: true,
    position: None,
    start: Start::Now,
    offset: Seconds::ZERO,
    max_late: Seconds(0.25),
    is_cancelled: false,
};

pub fn when(time: f64) -> PlayOptions {
    let start = Start::When(AudioTime(time));
    PlayOptions { start, ..NOW }
}

pub fn stop(when: f64, fade: f64) -> Command<'static> {
    let (when, fade) = (AudioTime(when), Some(Seconds(fade)));
    Command::Stop { when, fade }
}

pub fn sample(name: &str) -> SampleAudioClip {
    SampleAudioClip {
        url: name.into(),
        ..Default::default()
    }
}

pub fn shot(name: &str) -> Clip {
    Clip::Sample(sample(name))
}

pub fn looped(name: &str) -> Clip {
    Clip::Sample(SampleAudioClip {
        looping: true,
        ..sample(name)
    })
}

pub fn silence(duration: f64) -> Clip {
    let duration = Seconds(duration);
    Clip::Silence(SilenceAudioClip { duration })
}

pub fn sequence(children: Vec<Clip>) -> Clip {
    Clip::Sequence(SequenceContainerAudioClip {
        children,
        ..Default::default()
    })
}

/// Its last layer is as loud as the parameter "p".
pub fn live_blend(children: Vec<Clip>) -> Clip {
    let mut curves = vec![None; children.len() - 1];
    curves.push(Some(AnimationCurve::through([(0.0, 0.0), (1.0, 1.0)])));
    Clip::Blend(BlendContainerAudioClip {
        children,
        parameter: Some("p".into()),
        curves,
        live: true,
        ..Default::default()
    })
}

pub fn repeat(child: Clip, interval: Option<f64>) -> RepeatContainerAudioClip {
    RepeatContainerAudioClip {
        child: Box::new(child),
        interval: interval.map(Seconds),
        ..Default::default()
    }
}

/// As `parameter` goes from 0 to 1, the target goes through `range`.
pub fn binding(parameter: &str, target: BindingTarget, range: (f64, f64)) -> Binding {
    Binding {
        parameter: parameter.into(),
        target,
        bus_id: (target == BindingTarget::Send).then(|| "master".into()),
        curve: AnimationCurve::through([(0.0, range.0), (1.0, range.1)]),
    }
}

pub fn cue(name: &str, time: f64) -> Cue {
    Cue {
        time: Seconds(time),
        name: name.into(),
        text: None,
    }
}

pub fn event(clip: Clip) -> EventDescription {
    EventDescription::new("test", clip)
}

pub fn duck(trigger: &str, target: &str) -> DuckingRule {
    DuckingRule {
        trigger_bus_id: trigger.into(),
        target_bus_id: target.into(),
        duck_db: Decibels(-20.0),
        attack: Seconds(0.02),
        release: Seconds(0.02),
    }
}

impl Game {
    pub fn new(context: Context, voices: usize) -> Self {
        let (base, rendered_ahead) = match context {
            Context::Offline => (0.0, 0.0),
            Context::Chromium => (0.01, 0.01),
            Context::Firefox => (0.0, 0.02),
        };
        let mut recorder = Recorder {
            page_offset: 100.0,
            rendered_ahead,
            is_offline: context == Context::Offline,
            ..Recorder::default()
        };
        recorder.latency.base = Seconds(base);
        let hrtf_voices = 2;
        let mut audio = Scheduler::new(
            recorder,
            Budget {
                voices,
                hrtf_voices,
            },
            1,
        );
        audio.connect(match context {
            Context::Offline => Output::Offline {
                end: AudioTime(OFFLINE_END),
            },
            _ => Output::Live {
                sample_rate: SAMPLE_RATE,
            },
        });
        let emitter = Rc::default();
        Self { audio, emitter }
    }

    pub fn heard(&self) -> &Recorder {
        &self.audio.backend
    }

    pub fn now(&self) -> f64 {
        self.heard().now
    }

    pub fn heard_sources(&self) -> Vec<&Source> {
        let sources = self.heard().sources.iter();
        sources.filter(|source| source.was_heard()).collect()
    }

    pub fn play(&mut self, description: EventDescription, options: PlayOptions) -> Played {
        self.try_play(description, options).unwrap()
    }

    /// `None` if its bus is unknown.
    pub fn try_play(
        &mut self,
        description: EventDescription,
        options: PlayOptions,
    ) -> Option<Played> {
        let (event, outcome) = (Rc::new(self.audio.compile(description)), Outcome::default());
        let id = self
            .audio
            .play(&event, &self.emitter, outcome.clone(), options);
        Some(Played {
            id: id.ok()?,
            outcome,
            event,
        })
    }

    pub fn set_parameter(&mut self, name: &str, value: f64, duration: f64) {
        (self.audio).set_parameter(None, name, Some(Setting::of(value)), Seconds(duration));
    }

    pub fn end_task(&mut self) {
        if std::mem::take(&mut self.audio.backend.awaits_task_end) {
            self.audio.end_task();
        }
    }

    /// Time passes while the page is busy.
    pub fn stall(&mut self, seconds: f64) {
        self.audio.backend.now += seconds;
    }

    /// Time passes with no frame and no timer, as in a hidden tab at its worst.
    pub fn wait(&mut self, seconds: f64) {
        self.end_task();
        let until = self.now() + seconds;
        while let Some(index) = self.heard().calls_at.iter().position(|&time| time <= until) {
            let time = self.audio.backend.calls_at.remove(index);
            self.audio.backend.now = time.max(self.now());
            self.audio.update(false);
            self.end_task();
        }
        self.audio.backend.now = until;
    }

    /// Runs frames of 20 ms.
    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / 0.02).round() as usize {
            self.wait(0.02);
            self.audio.update(true);
        }
        self.end_task();
    }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() < 1e-6,
        "{actual} is not {expected}"
    );
}
