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

    #[wasm_bindgen(js_name = busParent)]
    pub fn bus_parent(&self, id: &str) -> Option<String> {
        let mixer = self.0.mixer();
        mixer.buses[mixer.index_of(id)?]
            .definition
            .parent_id
            .clone()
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
