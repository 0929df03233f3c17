use super::check::{self, Checked};
use crate::data::{between, record};

record! {
    /// The least and the greatest distance.
    #[derive(Copy)]
    pub struct Scatter: Plain, checked by check_order {
        [1] "min" min: f64 = Number(0.0), between!(0, 1000000);
        [2] "max" max: f64, between!(0, 1000000);
    }
}

impl Scatter {
    fn check_order(&self) -> Checked {
        check::require(self.max >= self.min, "max", "must not be less than min")
    }
}
