use super::Vector;
use crate::definition::Cone;

/// How loud a sound is in each direction, by WebAudio's rule.
#[derive(Debug, Clone, Copy)]
pub struct Directivity {
    /// Degrees from the axis.
    inner: f64,
    outer: f64,
    outer_volume: f64,
}

impl Directivity {
    pub fn of(cone: Cone) -> Self {
        Self {
            inner: cone.inner / 2.0,
            outer: cone.outer / 2.0,
            outer_volume: cone.outer_gain_db.volume(),
        }
    }

    /// It is 1 if either direction has no length.
    pub fn volume(&self, facing: Vector, to_listener: Vector) -> f64 {
        match facing.degrees_to(to_listener) {
            angle if angle <= self.inner => 1.0,
            angle if angle >= self.outer => self.outer_volume,
            angle => {
                1.0 + (self.outer_volume - 1.0) * (angle - self.inner) / (self.outer - self.inner)
            }
        }
    }
}
