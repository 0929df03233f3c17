use super::Vector;

/// Right-handed, as in WebAudio and three.js. The three axes are always at right angles.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listener {
    pub position: Vector,
    pub forward: Vector,
    pub up: Vector,
    right: Vector,
}

impl Default for Listener {
    fn default() -> Self {
        let axis = |x, y, z| Vector { x, y, z };
        Self {
            position: Vector::default(),
            forward: axis(0.0, 0.0, -1.0),
            up: axis(0.0, 1.0, 0.0),
            right: axis(1.0, 0.0, 0.0),
        }
    }
}

impl Listener {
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
        match self.direction_to(source) {
            direction if direction == Vector::default() => 0.0,
            direction => 90.0 - direction.z.clamp(-1.0, 1.0).asin().to_degrees(),
        }
    }

    /// From -1 (left) to 1 (right): the angle off the plane between the ears. At ear level that is
    /// WebAudio's equal-power azimuth; unlike it, a sound passing overhead never jumps sides.
    pub fn pan_of(&self, source: Vector) -> f64 {
        self.direction_to(source).x.clamp(-1.0, 1.0).asin() * std::f64::consts::FRAC_2_PI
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
            assert!((listener.pan_of(source) - pan).abs() < 1e-6, "{source:?}");
        }
    }

    #[test]
    fn a_degenerate_turn_keeps_the_last_good_one() {
        let mut listener = Listener::default();
        listener.turn(at(0.0, 0.0, 2.0), at(0.0, 1.0, 0.0));
        listener.turn(at(0.0, 1.0, 0.0), at(0.0, 1.0, 0.0));
        assert_eq!(listener.pan_of(at(1.0, 0.0, 0.0)), -1.0);
    }
}
