use std::f64::consts::LN_10;

use super::{quantity, sum};

quantity! {
    /// A change of level.
    Decibels
}

sum!(Decibels + Decibels = Decibels);
sum!(Decibels - Decibels = Decibels);

impl Decibels {
    /// The lowest gain that is accepted, which stands for a volume of 0.
    pub const SILENCE: Self = Self(-1000.0);

    pub fn of_volume(volume: f64) -> Self {
        Self(volume.ln() * (20.0 / LN_10))
    }

    /// The linear factor.
    pub fn volume(self) -> f64 {
        (self.0 * (LN_10 / 20.0)).exp()
    }
}

#[test]
fn volumes_match_published_tables() {
    for (decibels, volume) in [
        (0.0, 1.0),
        (-20.0, 0.1),
        (-6.0, 0.501_187),
        (3.0, 1.412_538),
    ] {
        assert!((Decibels(decibels).volume() - volume).abs() < 1e-6);
        assert!((Decibels::of_volume(volume).0 - decibels).abs() < 1e-5);
    }
}
