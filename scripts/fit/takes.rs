//! Takes made by laying one-shots on a timeline, so that the truth is exact.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use heelstrike::slice::audio::Audio;

use crate::one_shots::{Family, Kind, Kind::*};
use crate::sound::{RATE, Sound, frames};

pub const CONDITIONS: [&str; 21] = [
    "dry",
    "soft",
    "words",
    "reverb",
    "burst",
    "spread",
    "noise",
    "heel and toe",
    "junk",
    "run",
    "rustling walk",
    "words with clicks",
    "clutter",
    "rattles",
    "knocks",
    "one sound",
    "one sound in parts",
    "one word",
    "two or three",
    "unlike sounds",
    "spread, under tails",
];

const SHARP: &[Kind] = &[Step, Step, Shot, Impact, Drum];
const ANY: &[Kind] = &[Step, SoftStep, Shot, Blast, Impact, Drum, Word, Cry];

pub struct Take {
    pub audio: Audio,
    /// The seconds from each hit's attack to its end.
    pub hits: Vec<Range<f32>>,
}

struct Timeline<'a> {
    families: &'a [Family],
    random: Rng,
    sound: Sound,
    hits: Vec<Range<f32>>,
}

pub fn assemble(families: &[Family], condition: &'static str, seed: u64) -> Take {
    let mut line = Timeline {
        families,
        random: Rng::with_seed(seed),
        sound: Sound::default(),
        hits: Vec::new(),
    };
    line.fill(condition);
    let peak = line
        .sound
        .0
        .iter()
        .fold(0.0, |most, each| each.abs().max(most));
    let samples = line.sound.0.iter().map(|sample| 0.8 * sample / peak);
    Take {
        audio: Audio {
            sample_rate: RATE as u32,
            channels: vec![samples.collect()],
        },
        hits: line.hits,
    }
}

impl<'a> Timeline<'a> {
    fn fill(&mut self, condition: &str) {
        let many = self.random.usize(7..14);
        let mut floor_db = self.between(-75.0..-45.0);
        match condition {
            "dry" => self.row(SHARP, many, 0.4..1.0, 6.0),
            "soft" => self.row(&[SoftStep], many, 0.5..0.9, 6.0),
            "words" => self.row(&[Word, Word, Cry], many, 0.0..0.0, 6.0),
            "spread" => self.row(SHARP, many, 0.45..1.0, 25.0),
            "spread, under tails" => self.row(&[Shot, Drum], many, 0.35..0.7, 22.0),
            "run" => self.row(&[Step, SoftStep], many, 0.28..0.42, 6.0),
            "knocks" => self.row(&[Impact, Step, Drum], many - 4, 0.21..0.3, 6.0),
            "reverb" => {
                self.row(&[Step, SoftStep, Shot, Impact, Drum], many, 0.45..0.9, 6.0);
                self.room();
            }
            "noise" => {
                self.row(&[Step, SoftStep, Impact, Word], many, 0.5..0.9, 6.0);
                floor_db = self.between(-33.0..-23.0);
            }
            "burst" => self.bursts(),
            "heel and toe" => self.in_two_parts(many, 0.05..0.11, -8.0..2.0),
            "rattles" => self.in_two_parts(many, 0.12..0.22, -16.0..-2.0),
            "one sound in parts" => self.in_two_parts(1, 0.1..0.22, -12.0..0.0),
            "clutter" => {
                self.row(SHARP, many, 0.5..1.0, 6.0);
                self.clutter();
            }
            "junk" => {
                let rustle = self.one_of(&[Rustle], -28.0..-18.0);
                self.sound.add(&rustle, 0.1);
                self.row(&[Step, Impact], many, 0.45..0.9, 6.0);
            }
            "rustling walk" => {
                self.rustling_walk(many);
                floor_db = self.between(-32.0..-18.0);
            }
            "words with clicks" | "one word" => {
                let count = if condition == "one word" { 1 } else { many };
                self.sound.0.resize(frames(0.7), 0.0);
                self.row(&[Word, Word, Cry], count, 0.0..0.0, 6.0);
                self.clicks();
                floor_db = self.between(-60.0..-35.0);
            }
            "one sound" => {
                // As a library sells it: trimmed, with no room around it.
                self.sound = self.one_of(
                    &[Step, SoftStep, Shot, Blast, Blast, Impact, Drum],
                    0.0..0.0,
                );
                if self.random.u8(..4) == 0 {
                    self.sound = self.whoosh();
                }
                return self.hits.push(self.sound.attack()..self.sound.end());
            }
            "two or three" => self.row(ANY, 2 + many % 2, 0.35..1.2, 6.0),
            "unlike sounds" => self.unlike_sounds(2 + many % 3),
            _ => unreachable!("{condition} is not among the conditions"),
        }
        self.floor(floor_db);
    }

    /// Hits of one family. A voice or a blast is over before the next begins, whatever the `gap`.
    fn row(&mut self, kinds: &[Kind], count: usize, gap: Range<f32>, spread_db: f32) {
        let family = self.family(kinds);
        let (gap, pause) = (self.between(gap), self.between(0.4..0.9));
        // Walking and knocking keep time, and a player who makes single sounds does not.
        let unevenness = if gap < 0.3 || matches!(family.kind, Step | SoftStep) {
            0.12
        } else {
            0.35
        };
        let mut at = self.sound.seconds() + self.between(0.2..0.6);
        for _ in 0..count {
            let sound = self.member(family, -spread_db..0.0);
            let end = self.lay(&sound, at);
            let share = 1.0 + self.between(-unevenness..unevenness);
            at = match family.kind {
                Word | Cry | Blast => end + pause * share,
                _ => at + gap * share,
            };
            // Now and then the player stops for a moment.
            if self.random.u8(..12) == 0 {
                at += self.between(0.2..1.5);
            }
        }
    }

    fn bursts(&mut self) {
        let (family, period) = (self.family(&[Shot]), self.between(0.066..0.1));
        let mut at = 0.3;
        for _ in 0..self.random.usize(1..4) {
            for _ in 0..self.random.usize(3..9) {
                let round = self.member(family, -2.0..0.0);
                self.lay(&round, at);
                at += period * self.between(0.98..1.02);
            }
            at += self.between(0.6..1.2);
        }
    }

    /// Each hit has a second part, such as a toe or a bounce.
    fn in_two_parts(&mut self, count: usize, later: Range<f32>, db: Range<f32>) {
        let (family, gap) = (
            self.family(&[Step, Step, Impact, SoftStep]),
            self.between(0.5..0.9),
        );
        for step in 0..count {
            let [mut heel, toe] = [-3.0..0.0, db.clone()].map(|db| self.member(family, db));
            let toe_at = heel.attack() + self.between(later.clone()) - toe.attack();
            heel.add(&toe, toe_at.max(0.0));
            let at = 0.4 + gap * (step as f32 + self.between(-0.1..0.1));
            self.lay(&heel, at);
        }
    }

    /// Steps in deep grass or snow: each crunches again as the weight rolls on to the toe.
    fn rustling_walk(&mut self, count: usize) {
        let (family, gap) = (self.family(&[SoftStep]), self.between(0.6..1.0));
        for step in 0..count {
            let mut heel = self.member(family, -6.0..0.0);
            for (share, db) in [(0.08..0.2, -6.0..0.0), (0.25..0.42, -14.0..-2.0)] {
                let (later, at) = (self.member(family, db), gap * self.between(share));
                heel.add(&later, (heel.attack() + at - later.attack()).max(0.0));
            }
            let at = 0.4 + gap * (step as f32 + self.between(-0.06..0.06));
            self.lay(&heel, at);
        }
    }

    /// A shot and the working of the gun, or the clacks of a reload or a lock.
    fn unlike_sounds(&mut self, count: usize) {
        let first = self.one_of(&[Shot, Blast, Impact], -8.0..0.0);
        let mut at = first.attack();
        let mut soonest = (0.3 * self.lay(&first, at)).clamp(0.22, 0.5);
        for _ in 1..count {
            at += soonest + self.between(0.0..0.4);
            let (clack, db) = (
                self.one_of(&[Impact, Step], 0.0..0.0),
                self.between(-16.0..-3.0),
            );
            self.lay(&clack.high_passed(1500.0).at_level(db), at);
            soonest = 0.22;
        }
    }

    /// Fainter sounds of another kind, just before some of the hits or between them.
    fn clutter(&mut self) {
        for hit in self.hits.clone() {
            let (stray, before) = match self.random.u8(0..5) {
                0 => (self.one_of(&[Step, Impact], -26.0..-12.0), 0.13..0.2),
                1 => (self.one_of(&[Step, SoftStep], -32.0..-18.0), 0.2..0.4),
                _ => continue,
            };
            let at = hit.start - self.between(before) - stray.attack();
            self.sound.add(&stray, at.max(0.0));
        }
    }

    /// Noise that swells and fades, with no transient.
    fn whoosh(&mut self) -> Sound {
        let (rise, hertz) = (self.between(0.03..0.25), self.between(300.0..5e3));
        let level = |age: f32| (age / rise * (1.0 - age / rise).exp()).powi(2);
        Sound::noise(self.between(3.0..6.0) * rise, &mut self.random, level).low_passed(hertz)
    }

    /// Lips and tongue, before some of the words.
    fn clicks(&mut self) {
        for hit in self.hits.clone() {
            for before in [0.06..0.2, 0.2..0.7] {
                let decay = self.between(0.0005..0.002);
                let click = Sound::noise(0.02, &mut self.random, |age| (-age / decay).exp());
                let click = click
                    .high_passed(1500.0)
                    .at_level(self.between(-42.0..-26.0));
                let at = hit.start - self.between(before);
                if self.random.bool() {
                    self.sound.add(&click, at);
                }
            }
        }
    }

    fn room(&mut self) {
        let (seconds, wet_db) = (self.between(0.4..1.2), self.between(-12.0..-3.0));
        self.sound = self
            .sound
            .clone()
            .in_room(seconds, wet_db, &mut self.random);
    }

    /// Hiss, the dull noise of a room, or hum, until a little after the last sound.
    fn floor(&mut self, db: f32) {
        let seconds = self.sound.seconds() + self.between(0.1..0.6);
        let hiss = Sound::noise(seconds, &mut self.random, |_| 1.0);
        let hum = |(frame, hiss)| (TAU * 50.0 * frame as f32 / RATE).sin().powi(3) + 0.03 * hiss;
        let noise = match self.random.u8(0..3) {
            0 => hiss,
            1 => hiss.low_passed(500.0),
            _ => Sound(hiss.0.into_iter().enumerate().map(hum).collect()),
        };
        self.sound.add(&noise.at_level(db), 0.0);
    }

    /// Puts a hit's attack at `at`, or as soon after as it can be, and gives its end.
    fn lay(&mut self, sound: &Sound, at: f32) -> f32 {
        let attack = sound.attack();
        let start = (at - attack).max(0.0);
        self.sound.add(sound, start);
        let end = start + sound.end();
        self.hits.push(start + attack..end);
        end
    }

    fn family(&mut self, kinds: &[Kind]) -> &'a Family {
        let kind = kinds[self.random.usize(..kinds.len())];
        let fitting: Vec<&Family> = self
            .families
            .iter()
            .filter(|each| each.kind == kind)
            .collect();
        fitting[self.random.usize(..fitting.len())]
    }

    fn member(&mut self, family: &Family, db: Range<f32>) -> Sound {
        let sound = &family.sounds[self.random.usize(..family.sounds.len())];
        sound
            .at_speed(self.between(0.96..1.04))
            .at_level(self.between(db))
    }

    fn one_of(&mut self, kinds: &[Kind], db: Range<f32>) -> Sound {
        let family = self.family(kinds);
        self.member(family, db)
    }

    fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.random.f32()
    }
}
