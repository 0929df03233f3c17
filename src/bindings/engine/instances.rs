use wasm_bindgen::prelude::*;

use super::emitter::RawEmitter;
use super::{RawEngine, RawEvent, duration, option};
use crate::bindings::edge::from_js;
use crate::definition::check;
use crate::error::Result;
use crate::event::{GivenSettings, Settings};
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
        pan: f64,
        fade_in: Option<f64>,
        parameters: Option<js_sys::Object>,
        wants_cues: bool,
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
            check::between("pan", pan, -1, 1)?;
            check::between("fadeIn", fade_in.unwrap_or(0.0), 0, 3600)?;
            check::require(max_late >= 0.0, "maxLate", "must be a number, 0 or more")
        };
        option("play", check_all())?;
        let options = PlayOptions {
            seed: seed.map(|seed| seed as i64),
            gain: Decibels(gain),
            pitch: Cents(pitch),
            pan,
            fade_in: fade_in.map(Seconds),
            parameters: match parameters {
                Some(given) => {
                    from_js::<GivenSettings>(&given, "invalid-option", "play: parameters")?.into()
                }
                None => Settings::NONE,
            },
            wants_cues,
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
        Ok((self.0.play(&event.0, &emitter.0, handle, options)?).to_number())
    }

    pub fn stop(&mut self, id: f64, when: f64, fade: Option<f64>) -> Result<()> {
        self.command(id, stop_command(when, fade)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = stopEvent)]
    pub fn stop_event(&mut self, id: &str, when: f64, fade: Option<f64>) -> Result<()> {
        self.0.stop_all(Some(id), 0, stop_command(when, fade)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = stopBus)]
    pub fn stop_bus(&mut self, id: &str, when: f64, fade: Option<f64>) -> Result<()> {
        let bus = self.0.mixer().find(id)?;
        self.0.stop_all(None, bus, stop_command(when, fade)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setInstancePaused)]
    pub fn set_instance_paused(&mut self, id: f64, is_paused: bool) {
        self.command(id, Command::SetPaused(is_paused));
    }

    pub fn seek(&mut self, id: f64, seconds: f64) -> Result<()> {
        option("seek", check::between("seconds", seconds, 0, 1_000_000))?;
        self.command(id, Command::Seek(Seconds(seconds)));
        Ok(())
    }

    #[wasm_bindgen(js_name = setPan)]
    pub fn set_pan(&mut self, id: f64, pan: f64) -> Result<()> {
        option("instance", check::between("pan", pan, -1, 1))?;
        self.command(id, Command::SetPan(pan));
        Ok(())
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, id: f64, x: f64, y: f64, z: f64) {
        if let Some(position) = Vector::checked(x, y, z) {
            self.command(id, Command::SetPosition(position));
        }
    }

    /// Reads `time`, `duration` or `volume`.
    #[wasm_bindgen(js_name = readInstance)]
    pub fn read_instance(&self, id: f64, what: &str) -> Option<f64> {
        let id = InstanceId::from_number(id);
        match what {
            "time" => Some(self.0.time_and_duration(id)?.0.0),
            "duration" => Some(self.0.time_and_duration(id)?.1.0),
            _ => self.0.volume(id),
        }
    }

    pub fn explain(&mut self, id: f64) {
        self.0.catch_up(InstanceId::from_number(id));
        self.0.explain(InstanceId::from_number(id));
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
    pub fn set_volume(&mut self, id: f64, volume: f64, seconds: f64) -> Result<()> {
        option("instance", check::volume("volume", volume))?;
        let duration = duration("fadeTo", "duration", seconds)?;
        self.command(id, Command::SetVolume(volume, duration));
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

    #[wasm_bindgen(js_name = followEmitterMove)]
    pub fn follow_emitter_move(&mut self, id: f64) {
        self.command(id, Command::FollowMove);
    }

    pub fn state(&self, id: f64) -> JsValue {
        self.0.state(InstanceId::from_number(id)).name().into()
    }

    pub(super) fn command(&mut self, id: f64, command: Command) {
        self.0.command(InstanceId::from_number(id), command);
    }
}

fn stop_command(when: f64, fade: Option<f64>) -> Result<Command<'static>> {
    option("stop", check::not_negative("when", when))?;
    let fade = fade
        .map(|fade| duration("stop", "fade", fade))
        .transpose()?;
    let when = AudioTime(when.min(LATEST));
    Ok(Command::Stop { when, fade })
}
