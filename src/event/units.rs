//! Decibels and cents, as the factors that WebAudio wants.

use std::f64::consts::LN_10;

pub fn volume_of(decibels: f64) -> f64 {
    (decibels * (LN_10 / 20.0)).exp()
}

pub fn decibels_of(volume: f64) -> f64 {
    volume.ln() * (20.0 / LN_10)
}

/// Exact at whole octaves, and bounded, because pitches add up down a tree.
pub fn rate_of(cents: f64) -> f64 {
    (cents / 1200.0).clamp(-10.0, 10.0).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_match_published_tables() {
        for (decibels, volume) in [
            (0.0, 1.0),
            (-20.0, 0.1),
            (-6.0, 0.501_187),
            (3.0, 1.412_538),
        ] {
            assert!((volume_of(decibels) - volume).abs() < 1e-6);
            assert!((decibels_of(volume) - decibels).abs() < 1e-5);
        }
        assert_eq!([rate_of(1200.0), rate_of(-2400.0)], [2.0, 0.25]);
        assert!((rate_of(700.0) - 1.498_307).abs() < 1e-6);
    }
}
