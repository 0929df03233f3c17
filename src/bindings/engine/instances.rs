use wasm_bindgen::prelude::*;

use super::emitter::RawEmitter;
use super::{RawEngine, RawEvent, option};
use crate::definition::check;
use crate::error::Result;
use crate::playback::{Command, InstanceId, PlayOptions, Start};
use crate::space::Vector;
use crate::units::{AudioTime, Cents, Decibels, PageTime, Seconds};
use crate::webaudio::Handle;

/// Seconds: long enough for a small file that was not preloaded, short enough to pass for a reply.
const DEFAULT_MAX_LATE: f64 = 0.25;
/// Games write huge times for "never", but so far out a fade would round away to nothing.
const LATEST: f64 = 1e9;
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
    ) -> Result<f64> {
        // The decibels of a volume of 0 are -Infinity, which is no mistake.
        let gain = if gain < Decibels::SILENCE.0 {
            Decibels::SILENCE.0
        } else {
            gain
        };
        let max_late = max_late.unwrap_or(DEFAULT_MAX_LATE);
        let check_all = || {
            let is_safe = |seed: f64| seed.fract() == 0.0 && seed.abs() <= MAX_SAFE_INTEGER;
            check::require(seed.is_none_or(is_safe), "seed", "must be a safe integer")?;
            check::gain("gain", gain)?;
            check::pitch("pitch", pitch)?;
            check::not_negative("when", when.unwrap_or(0.0))?;
            check::finite("at", at_ms.unwrap_or(0.0))?;
            check::require(
                when.and(at_ms).is_none(),
                "at",
                "must not be given with when",
            )?;
            check::not_negative("offset", offset)?;
            check::require(max_late >= 0.0, "maxLate", "must be a number, 0 or more")
        };
        option("play", check_all())?;
        let options = PlayOptions {
            seed: seed.map(|seed| seed as i64),
            gain: Decibels(gain),
            pitch: Cents(pitch),
            position: Vector::checked(x, y, z),
            start: match (at_ms, when) {
                (Some(at_ms), _) => {
                    Start::At(PageTime::from_milliseconds(at_ms.min(1000.0 * LATEST)))
                }
                // As in WebAudio, 0 means now.
                (_, Some(when)) if when > 0.0 => Start::When(AudioTime(when.min(LATEST))),
                _ => Start::Now,
            },
            offset: Seconds(offset),
            max_late: Seconds(max_late),
            is_cancelled: cancelled,
        };
        Ok((self.0.play(&event.0, &emitter.0, handle, &options)?).to_number())
    }

    pub fn stop(&mut self, id: f64, when: f64, fade: f64) -> Result<()> {
        option("stop", check::not_negative("when", when))?;
        option("stop", check::between("fade", fade, 0, 3600))?;
        let (when, fade) = (AudioTime(when.min(LATEST)), Seconds(fade));
        self.command(id, Command::Stop { when, fade });
        Ok(())
    }

    pub fn cancel(&mut self, id: f64) {
        self.command(id, Command::Cancel);
    }

    #[wasm_bindgen(js_name = secondsUntilStart)]
    pub fn seconds_until_start(&self, id: f64) -> f64 {
        self.0.time_to_withdraw(InstanceId::from_number(id)).0
    }

    #[wasm_bindgen(js_name = stopIfEndless)]
    pub fn stop_if_endless(&mut self, id: f64) {
        self.command(id, Command::StopIfEndless);
    }

    #[wasm_bindgen(js_name = streamEnded)]
    pub fn stream_ended(&mut self, id: f64, failed: bool) {
        self.command(
            id,
            if failed {
                Command::StreamFailed
            } else {
                Command::StreamEnded
            },
        );
    }

    #[wasm_bindgen(js_name = setVolume)]
    pub fn set_volume(&mut self, id: f64, volume: f64) -> Result<()> {
        option("instance", check::volume("volume", volume))?;
        self.command(id, Command::SetVolume(volume));
        Ok(())
    }

    #[wasm_bindgen(js_name = setPitch)]
    pub fn set_pitch(&mut self, id: f64, pitch: f64) -> Result<()> {
        option("instance", check::pitch("pitch", pitch))?;
        self.command(id, Command::SetPitch(Cents(pitch)));
        Ok(())
    }

    #[wasm_bindgen(js_name = followEmitterVolume)]
    pub fn follow_emitter_volume(&mut self, id: f64) {
        self.command(id, Command::FollowEmitter);
    }

    #[wasm_bindgen(js_name = followEmitterParameters)]
    pub fn follow_emitter_parameters(&mut self, id: f64) {
        if self.0.follows_parameters(InstanceId::from_number(id)) {
            self.command(id, Command::FollowEmitter);
        }
    }

    #[wasm_bindgen(js_name = followEmitterMove)]
    pub fn follow_emitter_move(&mut self, id: f64) {
        self.command(id, Command::FollowMove);
    }

    pub fn state(&self, id: f64) -> JsValue {
        self.0.state(InstanceId::from_number(id)).name().into()
    }

    fn command(&mut self, id: f64, command: Command) {
        self.0.command(InstanceId::from_number(id), command);
    }
}
