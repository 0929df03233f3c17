//! How a 3D event is changed by the way it faces, and by what stands in its way.

use super::check::{self, Checked};
use crate::data::{between, record};
use crate::units::{Decibels, Hertz};

record! {
    /// Makes a sound louder in the direction that its emitter faces.
    #[derive(Copy)]
    pub struct Cone: Plain, checked by check_order {
        /// The whole angle, in degrees, within which it is at its full level.
        [1] "inner" inner: f64 = Number(0.0), between!(0, 360);
        /// The whole angle, in degrees, outside which it is at `outerGainDb`.
        [2] "outer" outer: f64 = Number(360.0), between!(0, 360);
        [3] "outerGainDb" outer_gain_db: Decibels = Number(-12.0), between!(-1000, 0);
    }
}

record! {
    /// What is left of a sound whose occlusion is 1.
    #[derive(Copy)]
    pub struct Occlusion: Plain {
        [1] "gainDb" gain_db: Decibels = Number(-12.0), between!(-1000, 0);
        /// The cutoff. From 20000 up, there is no filter.
        [2] "lowpass" lowpass: Hertz = Number(800.0), between!(10, 24000);
    }
}

impl Cone {
    fn check_order(&self) -> Checked {
        let holds = self.outer >= self.inner;
        check::require(holds, "outer", "must not be less than inner")
    }
}

impl Occlusion {
    pub fn filters(self) -> bool {
        self.lowpass < Hertz(20_000.0)
    }

    pub fn is_audible(self) -> bool {
        self.filters() || self.gain_db < Decibels(0.0)
    }
}
