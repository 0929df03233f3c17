//! Units and clocks, each a type of its own so that they cannot be mixed up. A linear volume and a
//! playback rate are plain factors, and stay `f64`.

mod cents;
mod clocks;
mod decibels;
mod hertz;
mod seconds;
mod sine;

pub use cents::Cents;
pub use clocks::{AudioTime, PageTime, Span};
pub use decibels::Decibels;
pub use hertz::Hertz;
pub use seconds::Seconds;
pub use sine::quarter_sine;

/// A number with an order. The runtime is compiled for size, which would leave each derived
/// comparison as a call, and `f64::max` as one into the maths library.
macro_rules! quantity {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub struct $name(pub f64);

        impl $name {
            #[inline(always)]
            pub fn min(self, other: Self) -> Self {
                if other < self { other } else { self }
            }

            #[inline(always)]
            pub fn max(self, other: Self) -> Self {
                if other > self { other } else { self }
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                self.0.partial_cmp(&other.0)
            }

            $crate::units::comparisons!(lt <, le <=, gt >, ge >=);
        }
    };
}

macro_rules! comparisons {
    ($($method:ident $sign:tt),+) => {$(
        #[inline(always)]
        fn $method(&self, other: &Self) -> bool {
            self.0 $sign other.0
        }
    )+};
}

/// Allows `left + right` or `left - right` between two quantities, and names the result.
macro_rules! sum {
    ($left:ident + $right:ident = $result:ident) => {
        $crate::units::sum!(Add add +, $left, $right, $result);
    };
    ($left:ident - $right:ident = $result:ident) => {
        $crate::units::sum!(Sub sub -, $left, $right, $result);
    };
    ($operator:ident $method:ident $sign:tt, $left:ident, $right:ident, $result:ident) => {
        impl std::ops::$operator<$right> for $left {
            type Output = $result;

            #[inline(always)]
            fn $method(self, other: $right) -> $result {
                $result(self.0 $sign other.0)
            }
        }
    };
}

use {comparisons, quantity, sum};
