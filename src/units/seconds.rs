use std::ops::{Div, Mul};

use super::{quantity, sum};

quantity! {
    /// A length of time, or a place counted from the start of a file or an event.
    Seconds
}

sum!(Seconds + Seconds = Seconds);
sum!(Seconds - Seconds = Seconds);

impl Seconds {
    pub const ZERO: Self = Self(0.0);
    pub const ENDLESS: Self = Self(f64::INFINITY);
}

impl Mul<f64> for Seconds {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Seconds {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Div for Seconds {
    type Output = f64;

    #[inline(always)]
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}
