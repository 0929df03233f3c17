use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::definitions::INVALID;
use super::{RawEngine, RawEvent};
use crate::bindings::edge::from_js;
use crate::data::{Fault, Limit, record};
use crate::definition::{GridPoint, On, Transition};
use crate::error::{Error, Result};
use crate::music::{CompiledScore, Music, Opening, Place};
use crate::playback::{CompiledEvent, InstanceId};
use crate::units::AudioTime;
use crate::webaudio::WebAudio;

#[wasm_bindgen]
pub struct RawScore(Rc<CompiledScore<CompiledEvent<WebAudio>>>);

#[wasm_bindgen]
pub struct RawMusic(Music<WebAudio>);

record! {
    struct Start: Plain {
        "section" section: Option<String> = Null;
        "seed" seed: Option<i64> = Null;
        "visit" visit: u32 = Number(0.0);
        "beats" beats: Option<f64> = Null, Limit::NOT_NEGATIVE;
    }
}

#[wasm_bindgen]
impl RawScore {
    /// The event of a section, by its place among them.
    pub fn section(&self, index: usize) -> Option<RawEvent> {
        Some(RawEvent(self.0.sections.get(index)?.event.clone()))
    }
}

#[wasm_bindgen]
impl RawMusic {
    /// To be played once. Each `id` is that instance's.
    pub fn lead(&self) -> RawEvent {
        RawEvent(self.0.lead.clone())
    }
}

// A time is NaN once the music is over.
#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(js_name = compileScore)]
    pub fn compile_score(&mut self, score: &JsValue) -> Result<RawScore> {
        let compiled = CompiledScore::new(from_js(score, INVALID, "score")?, &mut self.0);
        Ok(RawScore(Rc::new(
            compiled.map_err(|fault| fault.into_error(INVALID, "score"))?,
        )))
    }

    pub fn perform(&mut self, score: &RawScore, start: &JsValue) -> Result<RawMusic> {
        let start: Start = from_js(start, "invalid-option", "playScore")?;
        let section = (score.0.score.find_any("section", &start.section))
            .map_err(|fault| unknown_section(fault, "playScore"))?;
        let opening = Opening {
            section: section.unwrap_or(0),
            seed: start.seed.unwrap_or_else(|| self.0.new_seed()),
            resumes: start.beats.map(|beats| (start.visit, beats)),
        };
        Music::new(&mut self.0, score.0.clone(), opening).map(RawMusic)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, music: &RawMusic, id: f64, asked: &JsValue) -> Result<f64> {
        let (id, asked) = (
            InstanceId::from_number(id),
            from_js(asked, "invalid-option", "goTo")?,
        );
        let time = music.0.go_to(&mut self.0, id, asked);
        time.map(seconds)
            .map_err(|fault| unknown_section(fault, "goTo"))
    }

    pub fn stinger(
        &mut self,
        music: &RawMusic,
        id: f64,
        event: &RawEvent,
        options: &JsValue,
    ) -> Result<f64> {
        let (id, on) = (InstanceId::from_number(id), read_on(options, "stinger")?);
        music
            .0
            .stinger(&mut self.0, id, (&event.0, on))
            .map(seconds)
    }

    #[wasm_bindgen(js_name = nextPoint)]
    pub fn next_point(&mut self, music: &RawMusic, id: f64, options: &JsValue) -> Result<f64> {
        let (id, on) = (InstanceId::from_number(id), read_on(options, "next")?);
        Ok(seconds(music.0.next(&mut self.0, id, on)))
    }

    /// As `place_numbers` has it, and then the seed, the visit, the beats, the destination or -1,
    /// and whether it is on a bridge.
    #[wasm_bindgen(js_name = musicState)]
    pub fn music_state(&self, music: &RawMusic, until: f64) -> Vec<f64> {
        let until = AudioTime(until);
        let (mut numbers, saved) = (
            place_numbers(music.0.place(&self.0, until)),
            music.0.save(&self.0, until),
        );
        let (visit, beats) = saved.opening.resumes.unwrap_or_default();
        let destination = saved.destination.map_or(-1.0, |section| section as f64);
        numbers.extend([
            saved.opening.seed as f64,
            visit.into(),
            beats,
            destination,
            saved.is_on_bridge.into(),
        ]);
        numbers
    }

    /// As `place_numbers` has it, and then its time and whether it is a beat and an entry. Empty
    /// when none is due.
    #[wasm_bindgen(js_name = takeBeat)]
    pub fn take_beat(&self, music: &RawMusic, until: f64) -> Vec<f64> {
        let Some(beat) = music.0.take_beat(&self.0, AudioTime(until)) else {
            return Vec::new();
        };
        let mut numbers = place_numbers(beat.place);
        numbers.extend([beat.time.0, beat.is_beat.into(), beat.is_entry.into()]);
        numbers
    }
}

fn place_numbers(place: Place) -> Vec<f64> {
    vec![
        place.section as f64,
        place.bar.into(),
        place.beat.into(),
        place.phase,
    ]
}

fn read_on(options: &JsValue, subject: &str) -> Result<On> {
    let options: Transition = from_js(options, "invalid-option", subject)?;
    Ok(options.on.unwrap_or(On::Named(GridPoint::Bar)))
}

fn unknown_section(fault: Fault, subject: &str) -> Error {
    fault.into_error("unknown-section", subject)
}

fn seconds(time: Option<AudioTime>) -> f64 {
    time.map_or(f64::NAN, |time| time.0)
}
