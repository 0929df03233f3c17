use super::{Cents, quantity};

quantity! {
    /// A frequency.
    Hertz
}

impl Hertz {
    /// A filter rests here and is detuned, so that its straight ramps are even to the ear.
    pub const REFERENCE: Self = Self(1000.0);

    /// How far above `REFERENCE` it is.
    pub fn as_pitch(self) -> Cents {
        Cents::of_rate(self.0 / Self::REFERENCE.0)
    }
}
