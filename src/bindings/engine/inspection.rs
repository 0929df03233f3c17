//! What only the inspector reads.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::AudioNode;

use super::RawEngine;
use crate::playback::InstanceId;

#[wasm_bindgen]
impl RawEngine {
    /// Its linear level, and then its distance, x, y and z if it is in space.
    pub fn whereabouts(&self, id: f64) -> Array {
        match self.0.whereabouts(InstanceId::from_number(id)) {
            Some((level, Some((distance, at)))) => numbers(&[level, distance, at.x, at.y, at.z]),
            found => numbers(&[found.map_or(0.0, |each| each.0)]),
        }
    }

    /// The x and z of where distances are measured from, and of the way that the listener faces.
    #[wasm_bindgen(js_name = listenerFromAbove)]
    pub fn listener_from_above(&self) -> Array {
        let (place, forward) = (self.0.listener().place(), self.0.listener().forward);
        numbers(&[place.x, place.z, forward.x, forward.z])
    }

    /// The id of its parent, which may be undefined, and then those of the buses that it sends to.
    #[wasm_bindgen(js_name = busTargets)]
    pub fn bus_targets(&self, id: &str) -> Array {
        let (mixer, targets) = (self.0.mixer(), Array::new());
        if let Some(index) = mixer.index_of(id) {
            let bus = &mixer.buses[index].definition;
            targets.push(&bus.parent_id.as_deref().into());
            for send in &bus.sends {
                targets.push(&send.target_bus_id.as_str().into());
            }
        }
        targets
    }

    #[wasm_bindgen(js_name = busOutput)]
    pub fn bus_output(&self, id: &str) -> Option<AudioNode> {
        let index = self.0.mixer().index_of(id)?;
        self.0.backend.bus_output(index).cloned()
    }
}

fn numbers(values: &[f64]) -> Array {
    let array = Array::new();
    for &value in values {
        array.push(&value.into());
    }
    array
}
