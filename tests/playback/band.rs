//! A score on the recorder. Each section's file is named after it, and has a tail of 0.3 s.

use std::rc::Rc;

use heelstrike::definition::*;
use heelstrike::music::{Beat, CompiledScore, Music, Opening};
use heelstrike::units::{AudioTime, Seconds};

use crate::game::*;
use crate::recorder::{Outcome, Recorder, Source};

pub const TAIL: f64 = 0.3;
pub const BAR: On = On::Named(GridPoint::Bar);

pub struct Band {
    pub game: Game,
    pub score: Score,
    pub music: Music<Recorder>,
    pub played: Played,
    pub beats: Vec<Beat>,
}

/// In bars of three beats.
pub fn section(name: &str, (bpm, bars): (f64, u32), pickup: f64, next: Next) -> (String, Section) {
    let length = pickup + f64::from(bars) * 180.0 / bpm + TAIL;
    let section = Section {
        clip: shot(&format!("{name} {length}")),
        bars,
        bpm: Some(bpm),
        beats_per_bar: None,
        pickup: Seconds(pickup),
        next,
    };
    (name.into(), section)
}

pub fn score(sections: Vec<(String, Section)>, transitions: Vec<Transition>) -> Score {
    Score {
        id: "score".into(),
        bpm: 120.0,
        beats_per_bar: 3,
        sections: Sections(sections),
        transitions,
        ..Default::default()
    }
}

pub fn to(section: &str, on: On) -> Transition {
    Transition {
        to: Some(section.into()),
        on: Some(on),
        ..Default::default()
    }
}

impl Band {
    pub fn new(context: Context, score: Score, opening: Opening) -> Self {
        let mut game = Game::new(context, 8);
        let compiled = CompiledScore::new(score.clone(), &mut game.audio).unwrap();
        let music = Music::new(&mut game.audio, Rc::new(compiled), opening).unwrap();
        let (event, outcome) = (music.lead.clone(), Outcome::default());
        let id = (game.audio).play(&event, &game.emitter, outcome.clone(), when(1.0));
        let played = Played {
            id: id.unwrap(),
            outcome,
            event,
        };
        game.end_task();
        Self {
            game,
            score,
            music,
            played,
            beats: Vec::new(),
        }
    }

    pub fn go_to(&mut self, asked: Transition) -> Option<f64> {
        let time = self
            .music
            .go_to(&mut self.game.audio, self.played.id, asked);
        time.unwrap().map(|time| time.0)
    }

    /// With no frames.
    pub fn wait(&mut self, seconds: f64) {
        self.game.wait(seconds);
        self.take_beats();
    }

    pub fn take_beats(&mut self) {
        while let Some(beat) = self.music.take_beat(&self.game.audio, AudioTime::NEVER) {
            self.beats.push(beat);
        }
    }

    /// Each section that was entered, and when.
    pub fn entries(&self) -> Vec<(&str, f64)> {
        let entries = self.beats.iter().filter(|beat| beat.is_entry);
        let name = |beat: &Beat| self.score.sections.0[beat.place.section].0.as_str();
        entries
            .map(|beat| (name(beat), (beat.time.0 * 1e6).round() / 1e6))
            .collect()
    }

    pub fn sources_of(&self, name: &str) -> Vec<&Source> {
        let all = self.game.heard_sources().into_iter();
        all.filter(|source| source.name.split(' ').next() == Some(name))
            .collect()
    }

    pub fn starts_of(&self, name: &str) -> Vec<f64> {
        let begun = self
            .sources_of(name)
            .into_iter()
            .map(|source| source.plan.when.0);
        let begun = begun.filter(|&time| time < self.game.now());
        begun.map(|time| (time * 1e6).round() / 1e6).collect()
    }
}
