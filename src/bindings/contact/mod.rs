//! The crossing function and the tracker. A crowd updates thousands of trackers on every frame,
//! so playheads come in through one shared buffer, and a frame with no news allocates nothing.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::edge::{from_js, to_value};
use crate::contact::crossing;
use crate::contact::markup::{Contact, Markup};
use crate::contact::tracker::{Frame, Playhead, Tracker};
use crate::error::Result;

/// Numbers in each playhead's record; `js/contact/core.ts` writes them.
const RECORD: usize = 7;

thread_local! {
    static INBOX: RefCell<(Vec<f64>, Vec<Playhead>)> = const { RefCell::new((Vec::new(), Vec::new())) };
}

#[wasm_bindgen(js_name = crossedIndices)]
pub fn crossed_indices(phases: &[f64], previous: f64, current: f64, travel: f64) -> Vec<u32> {
    crossing::crossings(phases, previous, current, known(travel))
}

#[wasm_bindgen(js_name = checkMarkup)]
pub fn check_markup(markup: &JsValue) -> Result<()> {
    let value = to_value(markup).map_err(|fault| fault.into_error("invalid-markup", "markup"))?;
    Markup::read(&value).map(drop)
}

/// Makes room for `count` playheads, and gives the address of the first.
#[wasm_bindgen(js_name = playheadInbox)]
pub fn playhead_inbox(count: usize) -> *const f64 {
    INBOX.with_borrow_mut(|(numbers, _)| {
        numbers.resize(count * RECORD, 0.0);
        numbers.as_ptr()
    })
}

#[wasm_bindgen]
pub struct RawTracker(Tracker);

#[wasm_bindgen]
impl RawTracker {
    #[wasm_bindgen(constructor)]
    pub fn new(min_weight: f64) -> Self {
        Self(Tracker::new(min_weight))
    }

    #[wasm_bindgen(js_name = addLane)]
    pub fn add_lane(&mut self, contacts: &JsValue) -> Result<usize> {
        let contacts: Vec<Contact> = from_js(contacts, "invalid-markup", "markup")?;
        Ok(self.0.add_lane(&contacts))
    }

    pub fn resync(&mut self) {
        self.0.resync();
    }

    #[wasm_bindgen(js_name = setBegun)]
    pub fn set_begun(&mut self, id: u32, begun: bool) {
        self.0.set_begun(id, begun);
    }

    /// Reads `count` playheads from the inbox, and says whether there is news.
    pub fn update(&mut self, count: usize, delta: f64, now: f64, rough: bool, ahead: f64) -> bool {
        INBOX.with_borrow_mut(|(numbers, playheads)| {
            playheads.clear();
            for record in numbers.as_chunks::<RECORD>().0.iter().take(count) {
                let [lane, phase, weight, travel, speed, remaining, ping_pong] = *record;
                playheads.push(Playhead {
                    lane: lane as usize,
                    phase,
                    weight,
                    travel: known(travel),
                    speed: known(speed),
                    remaining,
                    ping_pong: ping_pong != 0.0,
                });
            }
            let report = self.0.update(playheads, Frame { delta, now, rough }, ahead);
            report.withdrawn.len() + report.settled.len() + report.announced.len() > 0
        })
    }

    /// Three lists, each after its length: the ids withdrawn, the ids settled, and announcements
    /// as `id, early, lane, contact, weight, time`, then a counted list of `lane, weight`.
    pub fn news(&self) -> Vec<f64> {
        let report = self.0.report();
        let mut news = Vec::new();
        for ids in [&report.withdrawn, &report.settled] {
            news.push(ids.len() as f64);
            for &id in ids {
                news.push(id.into());
            }
        }
        news.push(report.announced.len() as f64);
        for (time, told) in &report.announced {
            let (lane, contact) = (told.lane as f64, told.contact as f64);
            let early = u8::from(told.early).into();
            news.extend_from_slice(&[
                told.id.into(),
                early,
                lane,
                contact,
                told.weight,
                *time,
                0.0,
            ]);
            let count = news.len() - 1;
            for (lane, weight) in self.0.shares(told) {
                news.extend_from_slice(&[lane as f64, weight]);
                news[count] += 1.0;
            }
        }
        news
    }
}

/// NaN stands for "not known".
#[inline]
fn known(value: f64) -> Option<f64> {
    (!value.is_nan()).then_some(value)
}
