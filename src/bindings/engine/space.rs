use wasm_bindgen::prelude::*;

use super::{RawEngine, option};
use crate::definition::check;
use crate::error::Result;
use crate::playback::InstanceId;
use crate::space::{Vector, Zone};

// NaN keeps the last good value. `is_given` false takes the value away.
#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(js_name = moveListener)]
    pub fn move_listener(&mut self, x: f64, y: f64, z: f64) {
        let position = &mut self.0.listener_mut().position;
        *position = Vector::checked(x, y, z).unwrap_or(*position);
    }

    #[wasm_bindgen(js_name = turnListener)]
    pub fn turn_listener(&mut self, x: f64, y: f64, z: f64, up_x: f64, up_y: f64, up_z: f64) {
        let up = Vector {
            x: up_x,
            y: up_y,
            z: up_z,
        };
        self.0.listener_mut().turn(Vector { x, y, z }, up);
    }

    #[wasm_bindgen(js_name = setDistanceFrom)]
    pub fn set_distance_from(&mut self, is_given: bool, x: f64, y: f64, z: f64) {
        set_vector(
            &mut self.0.listener_mut().distance_from,
            is_given,
            (x, y, z),
        );
    }

    #[wasm_bindgen(js_name = setListenerVelocity)]
    pub fn set_listener_velocity(&mut self, is_given: bool, x: f64, y: f64, z: f64) {
        set_vector(
            &mut self.0.listener_mut().speedometer.given,
            is_given,
            (x, y, z),
        );
    }

    #[wasm_bindgen(js_name = setSpeedOfSound)]
    pub fn set_speed_of_sound(&mut self, speed: f64) {
        self.0.listener_mut().speed_of_sound = speed;
    }

    #[wasm_bindgen(js_name = distanceTo)]
    pub fn distance_to(&self, x: f64, y: f64, z: f64) -> f64 {
        Vector { x, y, z }.minus(self.0.listener().place()).length()
    }

    /// `numbers` are the least corner, the greatest, the radius and the fade.
    #[wasm_bindgen(js_name = addZone)]
    pub fn add_zone(&mut self, owner: u32, parameter: &str, numbers: &[f64]) -> Result<()> {
        let &[x0, y0, z0, x1, y1, z1, radius, fade] = numbers else {
            return Ok(());
        };
        let check_all = || {
            check::named("parameter", parameter)?;
            let is_own = !parameter.starts_with('$');
            check::require(
                is_own,
                "parameter",
                "must not begin with $, as those built in do",
            )?;
            let is_shape = x0 <= x1 && y0 <= y1 && z0 <= z1;
            check::require(
                is_shape,
                "",
                "its corners or centre must be numbers, with min up to max",
            )?;
            check::not_negative("sphere.radius", radius)?;
            check::not_negative("fade", fade)
        };
        option("addZone", check_all())?;
        let [min, max] = [(x0, y0, z0), (x1, y1, z1)].map(|(x, y, z)| Vector { x, y, z });
        (self.0).set_zone(
            owner,
            parameter,
            Some(Zone {
                min,
                max,
                radius,
                fade,
            }),
        );
        Ok(())
    }

    #[wasm_bindgen(js_name = removeZone)]
    pub fn remove_zone(&mut self, owner: u32, parameter: &str) {
        self.0.set_zone(owner, parameter, None);
    }

    #[wasm_bindgen(js_name = setHasOccluder)]
    pub fn set_has_occluder(&mut self, has_occluder: bool) {
        self.0.set_has_occluder(has_occluder);
    }

    /// Tells the handle of each sound that the occluder should be asked about.
    #[wasm_bindgen(js_name = listOccluded)]
    pub fn list_occluded(&mut self, most: usize) {
        let from = self.0.listener().place();
        self.0.list_occluded(most, &mut |handle, id, to| {
            handle.note_question(id.to_number(), from.x, from.y, from.z, to.x, to.y, to.z);
        });
    }

    #[wasm_bindgen(js_name = setOccluded)]
    pub fn set_occluded(&mut self, id: f64, amount: f64) {
        (self.0).set_occluded(InstanceId::from_number(id), amount.clamp(0.0, 1.0));
    }
}

pub(super) fn set_vector(vector: &mut Option<Vector>, is_given: bool, (x, y, z): (f64, f64, f64)) {
    *vector = Vector::checked(x, y, z).or(*vector).filter(|_| is_given);
}
