use super::{quantity, sum};

quantity! {
    /// A change of pitch. An octave is 1,200.
    Cents
}

sum!(Cents + Cents = Cents);
sum!(Cents - Cents = Cents);

impl Cents {
    pub fn of_rate(rate: f64) -> Self {
        Self(rate.ln() * (1200.0 / std::f64::consts::LN_2))
    }

    /// The playback rate: exact at whole octaves, and bounded, because pitches add up down a tree.
    pub fn rate(self) -> f64 {
        (self.0 / 1200.0).clamp(-10.0, 10.0).exp2()
    }
}

#[test]
fn rates_match_published_tables() {
    assert_eq!([Cents(1200.0).rate(), Cents(-2400.0).rate()], [2.0, 0.25]);
    assert!((Cents(700.0).rate() - 1.498_307).abs() < 1e-6);
}
