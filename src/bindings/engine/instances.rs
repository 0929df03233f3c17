use wasm_bindgen::prelude::*;

use super::emitter::RawEmitter;
use super::{RawEngine, RawEvent, option};
use crate::definition::check::{self, Checked};
use crate::error::Result;
use crate::voice::Vector;
use crate::webaudio::{Handle, Trigger};

/// Seconds: long enough for a small file that was not preloaded, short enough to pass for a reply.
const DEFAULT_MAX_LATE: f64 = 0.25;
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[wasm_bindgen]
impl RawEngine {
    #[expect(
        clippy::too_many_arguments,
        reason = "bare numbers cross into wasm without allocating"
    )]
    pub fn play(
        &mut self,
        event: &RawEvent,
        emitter: &RawEmitter,
        handle: Handle,
        seed: Option<f64>,
        gain: f64,
        pitch: f64,
        x: f64,
        y: f64,
        z: f64,
        when: Option<f64>,
        at_ms: Option<f64>,
        offset: f64,
        max_late: Option<f64>,
        cancelled: bool,
    ) -> Result<usize> {
        let trigger = Trigger {
            seed: seed.map(|seed| seed as i64),
            // The decibels of a volume of 0 are -Infinity, which is no mistake.
            gain: if gain < -1000.0 { -1000.0 } else { gain },
            pitch,
            position: Vector::checked(x, y, z),
            when,
            at_ms,
            offset,
            max_late: max_late.unwrap_or(DEFAULT_MAX_LATE),
            cancelled,
        };
        option("play", check_trigger(&trigger, seed.unwrap_or(0.0)))?;
        self.0.play(&event.0, &emitter.0, handle, &trigger)
    }

    pub fn stop(&mut self, slot: usize, when: f64, fade: f64) -> Result<()> {
        option("stop", check::not_negative("when", when))?;
        option("stop", check::between("fade", fade, 0, 3600))?;
        self.0.stop(slot, when, fade);
        Ok(())
    }

    pub fn cancel(&mut self, slot: usize) {
        self.0.cancel(slot);
    }

    #[wasm_bindgen(js_name = secondsUntilStart)]
    pub fn seconds_until_start(&mut self, slot: usize) -> f64 {
        self.0.seconds_until_start(slot)
    }

    #[wasm_bindgen(js_name = stopIfEndless)]
    pub fn stop_if_endless(&mut self, slot: usize) {
        self.0.stop_if_endless(slot);
    }

    #[wasm_bindgen(js_name = streamEnded)]
    pub fn stream_ended(&mut self, id: f64, failed: bool) {
        self.0.stream_ended(id as u64, failed);
    }

    #[wasm_bindgen(js_name = setVolume)]
    pub fn set_volume(&mut self, slot: usize, volume: f64) -> Result<()> {
        option("instance", check::volume("volume", volume))?;
        self.0.set_volume(slot, volume);
        Ok(())
    }

    #[wasm_bindgen(js_name = setPitch)]
    pub fn set_pitch(&mut self, slot: usize, pitch: f64) -> Result<()> {
        option("instance", check::pitch("pitch", pitch))?;
        self.0.set_pitch(slot, pitch);
        Ok(())
    }

    pub fn refresh(&mut self, slot: usize) {
        self.0.refresh(slot);
    }

    pub fn state(&mut self, slot: usize) -> JsValue {
        self.0.state(slot).into()
    }
}

fn check_trigger(trigger: &Trigger, seed: f64) -> Checked {
    let safe = seed.fract() == 0.0 && seed.abs() <= MAX_SAFE_INTEGER;
    check::require(safe, "seed", "must be a safe integer")?;
    check::gain("gain", trigger.gain)?;
    check::pitch("pitch", trigger.pitch)?;
    check::not_negative("when", trigger.when.unwrap_or(0.0))?;
    check::finite("at", trigger.at_ms.unwrap_or(0.0))?;
    check::require(
        trigger.when.and(trigger.at_ms).is_none(),
        "at",
        "must not be given with when",
    )?;
    check::not_negative("offset", trigger.offset)?;
    check::require(
        trigger.max_late >= 0.0,
        "maxLate",
        "must be a number, 0 or more",
    )
}
