use std::f64::consts::FRAC_2_PI;

use super::{Speedometer, Vector};
use crate::units::{Cents, Seconds, quarter_sine};

/// Right-handed, as in WebAudio and three.js. The three axes are always at right angles.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listener {
    /// Where its ears are, which sounds pan around.
    pub position: Vector,
    /// Stands in for `position` in all but direction.
    pub distance_from: Option<Vector>,
    pub speedometer: Speedometer,
    pub speed_of_sound: f64,
    pub forward: Vector,
    pub up: Vector,
    right: Vector,
}

impl Default for Listener {
    fn default() -> Self {
        let axis = |x, y, z| Vector { x, y, z };
        Self {
            position: Vector::default(),
            distance_from: None,
            speedometer: Speedometer::default(),
            speed_of_sound: 343.0,
            forward: axis(0.0, 0.0, -1.0),
            up: axis(0.0, 1.0, 0.0),
            right: axis(1.0, 0.0, 0.0),
        }
    }
}

impl Listener {
    /// Where distances, cones, Doppler, occlusion and zones are measured from.
    #[inline(always)]
    pub fn place(&self) -> Vector {
        match self.distance_from {
            Some(place) => place,
            None => self.position,
        }
    }

    /// Keeps the last good orientation if the axes are zero or parallel.
    pub fn turn(&mut self, forward: Vector, up: Vector) {
        if let (Some(forward), Some(right)) = (forward.unit(), forward.cross(up).unit()) {
            (self.forward, self.right, self.up) = (forward, right, right.cross(forward));
        }
    }

    /// The unit direction to `source`: x to the right, y up and z ahead.
    pub fn direction_to(&self, source: Vector) -> Vector {
        let offset = source.minus(self.position);
        let local = Vector {
            x: offset.dot(self.right),
            y: offset.dot(self.up),
            z: offset.dot(self.forward),
        };
        local.unit().unwrap_or_default()
    }

    /// From 0 (straight ahead, or at the listener) to 180 (straight behind).
    pub fn degrees_to(&self, source: Vector) -> f64 {
        self.forward.degrees_to(source.minus(self.position))
    }

    /// From -1 (left) to 1 (right): the angle off the plane between the ears. At ear level that is
    /// WebAudio's equal-power azimuth; unlike it, a sound passing overhead never jumps sides.
    /// Nearer than `spread`, it shrinks with the distance.
    pub fn pan_of(&self, source: Vector, spread: f64) -> f64 {
        let pan = self.direction_to(source).x.clamp(-1.0, 1.0).asin() * FRAC_2_PI;
        match source.minus(self.position).length() {
            distance if distance < spread => pan * distance / spread,
            _ => pan,
        }
    }

    /// Where an HRTF panner must have a source, to give it the angle that `pan_of` does.
    pub fn apparent_position(&self, source: Vector, spread: f64) -> Vector {
        let offset = source.minus(self.position);
        if offset.length() >= spread {
            return source;
        }
        let between_ears = offset.minus(self.right.times(offset.dot(self.right)));
        let pan = self.pan_of(source, spread);
        let ahead = between_ears.unit().unwrap_or(self.forward);
        (self.position)
            .plus(self.right.times(quarter_sine(pan)))
            .plus(ahead.times(quarter_sine(1.0 - pan.abs())))
    }

    /// Call on each frame. `time` may be on any clock.
    pub fn measure_speed(&mut self, time: Seconds) {
        (self.speedometer).read(self.place(), time, self.speed_of_sound);
    }

    /// The shift of a source with this velocity. `factor` scales both velocities.
    pub fn doppler(&self, source: Vector, velocity: Vector, factor: f64) -> Cents {
        let (place, meter) = (self.place(), &self.speedometer);
        let own = meter.velocity(place, meter.last_read()).unwrap_or_default();
        let away = source.minus(place).unit().unwrap_or_default();
        // At the speed of sound the shift would have no limit.
        let share = |of: Vector| (of.dot(away) * factor / self.speed_of_sound).clamp(-0.5, 0.5);
        Cents::of_rate((1.0 + share(own)) / (1.0 + share(velocity)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f64, y: f64, z: f64) -> Vector {
        Vector { x, y, z }
    }

    #[test]
    fn pan_follows_the_angle_and_mirrors_behind() {
        let listener = Listener::default();
        for (source, pan) in [
            (at(5.0, 0.0, 0.0), 1.0),
            (at(-1.0, 0.0, -1.0), -0.5),
            (at(-1.0, 0.0, 1.0), -0.5),
            (at(1e-9, 3.0, 0.0), 0.0),
            (at(0.0, 0.0, 0.0), 0.0),
        ] {
            assert!(
                (listener.pan_of(source, 0.0) - pan).abs() < 1e-6,
                "{source:?}"
            );
        }
    }

    #[test]
    fn inside_its_spread_a_source_has_the_same_angle_under_both_panners() {
        let listener = Listener::default();
        for (source, pan) in [(at(0.5, 0.0, 0.0), 0.25), (at(-0.6, 0.0, 0.8), -0.204_833)] {
            assert!((listener.pan_of(source, 2.0) - pan).abs() < 1e-6);
            let apparent = listener.apparent_position(source, 2.0);
            assert!((listener.pan_of(apparent, 0.0) - pan).abs() < 1e-6);
            assert_eq!(apparent.z > 0.0, source.z > 0.0);
        }
    }

    #[test]
    fn a_degenerate_turn_keeps_the_last_good_one() {
        let mut listener = Listener::default();
        listener.turn(at(0.0, 0.0, 2.0), at(0.0, 1.0, 0.0));
        listener.turn(at(0.0, 1.0, 0.0), at(0.0, 1.0, 0.0));
        assert_eq!(listener.pan_of(at(1.0, 0.0, 0.0), 0.0), -1.0);
    }
}
