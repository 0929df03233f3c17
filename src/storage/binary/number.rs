use serde::{Deserialize, Serialize};

use super::form::Stored;
use crate::data::Fault;

/// Most numbers in a sound design are zero or were typed with few digits. Each is stored in the
/// first of these forms that gives back its every bit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Number {
    Zero,
    Whole(i32),
    Thousandths(i32),
    Single(f32),
    Double(f64),
}

impl Number {
    fn value(self) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::Whole(whole) => whole.into(),
            Self::Thousandths(count) => f64::from(count) / 1000.0,
            Self::Single(single) => single.into(),
            Self::Double(double) => double,
        }
    }
}

impl Stored for f64 {
    type Form = Number;

    fn store(&self) -> Number {
        let short = [
            Number::Zero,
            Number::Whole(*self as i32),
            Number::Thousandths((self * 1000.0).round() as i32),
            Number::Single(*self as f32),
        ];
        let exact = |number: &Number| number.value().to_bits() == self.to_bits();
        (short.into_iter().find(exact)).unwrap_or(Number::Double(*self))
    }

    fn restore(number: Number) -> Result<Self, Fault> {
        Ok(number.value())
    }
}

macro_rules! as_a_number {
    ($($unit:ident),+) => {$(
        impl Stored for crate::units::$unit {
            type Form = Number;

            fn store(&self) -> Number {
                self.0.store()
            }

            fn restore(number: Number) -> Result<Self, Fault> {
                Ok(Self(number.value()))
            }
        }
    )+};
}

as_a_number!(Cents, Decibels, Hertz, Seconds);

#[test]
fn typed_numbers_are_short_and_none_loses_a_bit() {
    for (number, size) in [
        (0.0, 1),
        (-6.0, 2),
        (0.25, 3),
        (-0.0, 5),
        (f64::from(0.7_f32), 5),
        (0.1 + 0.2, 9),
        (f64::MAX, 9),
    ] {
        let bytes = postcard::to_allocvec(&number.store()).unwrap();
        let back = postcard::from_bytes::<Number>(&bytes).unwrap().value();
        assert_eq!((back.to_bits(), bytes.len()), (number.to_bits(), size));
    }
}
