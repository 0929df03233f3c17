use wasm_bindgen::prelude::*;
use web_sys::AudioNode;

use super::definitions::INVALID;
use super::{RawEngine, duration, option};
use crate::bindings::edge::{from_js, to_js};
use crate::definition::check;
use crate::error::Result;
use crate::mixer::{Mixer, Owner};

#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(js_name = newOwner)]
    pub fn new_owner(&mut self) -> Owner {
        self.0.change_mixer(Mixer::new_owner)
    }

    #[wasm_bindgen(js_name = removeOwned)]
    pub fn remove_owned(&mut self, owner: Owner) {
        self.0.change_mixer(|mixer| mixer.remove_owned(owner));
    }

    #[wasm_bindgen(js_name = setBuses)]
    pub fn set_buses(&mut self, buses: &JsValue) -> Result<()> {
        let buses = from_js(buses, INVALID, "buses")?;
        self.0.change_mixer(|mixer| mixer.set_buses(buses))
    }

    #[wasm_bindgen(js_name = applyBank)]
    pub fn apply_bank(&mut self, owner: Owner, bank: &JsValue) -> Result<()> {
        let bank = from_js(bank, INVALID, "bank")?;
        self.0.change_mixer(|mixer| mixer.apply_bank(owner, bank))
    }

    pub fn bind(&mut self, owner: Owner, binding: &JsValue) -> Result<()> {
        let binding = from_js(binding, INVALID, "binding")?;
        self.0.change_mixer(|mixer| mixer.bind(owner, binding))
    }

    #[wasm_bindgen(js_name = addDucker)]
    pub fn add_ducker(&mut self, owner: Owner, rule: &JsValue) -> Result<()> {
        let rule = from_js(rule, INVALID, "ducker")?;
        self.0.change_mixer(|mixer| mixer.add_ducker(owner, rule))
    }

    #[wasm_bindgen(js_name = applySnapshot)]
    pub fn apply_snapshot(&mut self, snapshot: &JsValue, seconds: f64) -> Result<()> {
        let duration = duration("applySnapshot", "duration", seconds)?;
        let snapshot = from_js(snapshot, INVALID, "snapshot")?;
        (self.0).change_mixer(|mixer| mixer.apply_snapshot(&snapshot, duration))
    }

    #[wasm_bindgen(js_name = pushSnapshot)]
    pub fn push_snapshot(&mut self, owner: Owner, snapshot: &JsValue, seconds: f64) -> Result<()> {
        duration("pushSnapshot", "duration", seconds)?;
        let snapshot = from_js(snapshot, INVALID, "snapshot")?;
        (self.0).change_mixer(|mixer| mixer.push_snapshot(owner, &snapshot))?;
        self.weigh_snapshot(owner, Some(1.0), seconds)
    }

    /// With no weight, it fades away for good.
    #[wasm_bindgen(js_name = weighSnapshot)]
    pub fn weigh_snapshot(
        &mut self,
        owner: Owner,
        weight: Option<f64>,
        seconds: f64,
    ) -> Result<()> {
        option(
            "snapshot",
            check::between("weight", weight.unwrap_or(0.0), 0, 1),
        )?;
        let (duration, soon) = (
            duration("snapshot", "duration", seconds)?,
            self.0.moment().soon,
        );
        (self.0).change_mixer(|mixer| mixer.weigh_snapshot(owner, weight, soon, duration));
        Ok(())
    }

    #[wasm_bindgen(js_name = writeMixer)]
    pub fn write_mixer(&mut self) {
        self.0.write_mixer();
    }

    #[wasm_bindgen(js_name = busInput)]
    pub fn bus_input(&mut self, id: &str) -> Result<Option<AudioNode>> {
        let index = self.0.mixer().find(id)?;
        self.0.write_mixer();
        let now = self.0.moment().now;
        self.0.change_mixer(|mixer| mixer.open_input(index, now));
        Ok(self.0.backend.bus_input(index).cloned())
    }

    #[wasm_bindgen(js_name = captureSnapshot)]
    pub fn capture_snapshot(&self, id: &str, bus_ids: &JsValue) -> Result<JsValue> {
        let bus_ids = from_js(bus_ids, "invalid-option", "captureSnapshot's buses")?;
        let gains = (self.0.mixer()).capture_snapshot(id, bus_ids, self.0.moment().soon)?;
        Ok(to_js(&gains))
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, paused: bool) {
        self.0.change_mixer(|mixer| mixer.set_paused(paused));
    }

    /// Reads `volume`, `muted`, `rate`, `paused` or `level`; flags are 0 or 1.
    #[wasm_bindgen(js_name = readBus)]
    pub fn read_bus(&mut self, id: &str, setting: &str) -> Result<f64> {
        let index = self.0.mixer().find(id)?;
        let bus = self.0.mixer().buses[index].settings;
        Ok(match setting {
            "volume" => bus.volume,
            "muted" => bus.muted.into(),
            "rate" => bus.rate,
            "paused" => bus.paused.into(),
            _ => self.0.backend.bus_level(index).unwrap_or(0.0),
        })
    }

    #[wasm_bindgen(js_name = writeBus)]
    pub fn write_bus(&mut self, id: &str, setting: &str, value: f64) -> Result<()> {
        let index = self.0.mixer().find(id)?;
        let checked = match setting {
            "rate" => check::require(
                (0.001..=1000.0).contains(&value),
                "rate",
                "must be a number from 0.001 to 1000",
            ),
            _ => check::volume(setting, value),
        };
        option(&format!("bus \"{id}\""), checked)?;
        let mut bus = self.0.mixer().buses[index].settings;
        match setting {
            "volume" => bus.volume = value,
            "muted" => bus.muted = value > 0.0,
            "rate" => bus.rate = value,
            _ => bus.paused = value > 0.0,
        }
        self.0.change_mixer(|mixer| mixer.set_bus(index, bus));
        Ok(())
    }
}
