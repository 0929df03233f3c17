use serde::{Deserialize, Serialize};

use crate::definition::{AnimationCurve, Keyframe};

/// How a legacy emitter faded between its two distances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attenuation {
    Linear,
    Logarithmic,
    Smith,
}

/// meep's polynomial, lowest power first. It starts just under 1, and crosses 0 just before the end.
const LOGARITHMIC: [f64; 6] = [0.9974, -6.8598, 23.617, -41.628, 35.57, -11.699];

/// Fitted to published levels; the real definition is not known.
const SMITH: f64 = 11.53;

const SEGMENTS: u32 = 24;

/// The share of the range over which the logarithmic curve steps down from 1.
const STEP: f64 = 1e-6;

impl Attenuation {
    /// Linear volume by distance: 1 up to `near`, and 0 from `far`.
    pub fn curve(self, near: f64, far: f64) -> AnimationCurve {
        let range = far - near;
        let key = |x: f64, (value, slope): (f64, f64)| Keyframe {
            time: (near + x * range).min(far),
            value: value.max(0.0),
            in_tangent: Some(slope / range),
            out_tangent: Some(slope / range),
        };
        let evenly = (0..=SEGMENTS).map(|index| f64::from(index) / f64::from(SEGMENTS));
        let mut curve = AnimationCurve::through([(near, 1.0), (far, 0.0)]);
        match self {
            Self::Linear => {}
            // It bends most at the start, so the keys crowd there.
            Self::Smith => curve.keys = evenly.map(|t| key(t * t, smith(t * t))).collect(),
            Self::Logarithmic => {
                let end = logarithmic_zero();
                let places = evenly.map(|t| (t * end).max(STEP));
                let mut keys: Vec<_> = places.map(|x| key(x, logarithmic(x))).collect();
                keys[0].in_tangent = None;
                keys[SEGMENTS as usize].out_tangent = None;
                keys[SEGMENTS as usize].value = 0.0;
                curve.keys.splice(1..1, keys);
            }
        }
        curve
    }
}

/// The gain and its slope, a share `x` of the way from near to far.
fn smith(x: f64) -> (f64, f64) {
    let divisor = 1.0 + SMITH * x;
    ((1.0 - x) / divisor, -(1.0 + SMITH) / (divisor * divisor))
}

fn logarithmic(x: f64) -> (f64, f64) {
    let horner = |(value, slope), &term: &f64| (value * x + term, slope * x + value);
    LOGARITHMIC.iter().rev().fold((0.0, 0.0), horner)
}

/// By Newton's method.
fn logarithmic_zero() -> f64 {
    (0..5).fold(1.0, |x, _| {
        let (value, slope) = logarithmic(x);
        x - value / slope
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Declared;
    use crate::units::Decibels;

    fn formula(function: Attenuation, x: f64) -> f64 {
        match function {
            Attenuation::Linear => 1.0 - x,
            Attenuation::Smith => (1.0 - x) / (1.0 + 11.53 * x),
            Attenuation::Logarithmic => {
                0.9974 - 6.8598 * x + 23.617 * x.powi(2) - 41.628 * x.powi(3) + 35.57 * x.powi(4)
                    - 11.699 * x.powi(5)
            }
        }
    }

    #[test]
    fn every_curve_is_within_a_hundredth_of_a_decibel_of_its_formula() {
        for function in [
            Attenuation::Linear,
            Attenuation::Logarithmic,
            Attenuation::Smith,
        ] {
            let curve = function.curve(2.0, 102.0);
            curve.check().unwrap();
            assert_eq!(
                [0.0, 2.0, 102.0].map(|at| curve.evaluate(at)),
                [1.0, 1.0, 0.0]
            );
            for step in 1..10_000 {
                let x = f64::from(step) / 10_000.0;
                let (wanted, found) = (formula(function, x), curve.evaluate(2.0 + 100.0 * x));
                if wanted > 0.0 {
                    assert!(
                        Decibels::of_volume(found / wanted).0.abs() < 0.01,
                        "{function:?} at {x}"
                    );
                } else {
                    assert_eq!(found, 0.0, "{function:?} at {x}");
                }
            }
        }
    }

    #[test]
    fn smith_meets_the_published_levels() {
        let curve = Attenuation::Smith.curve(0.0, 1.0);
        for (x, level) in [
            (0.1041, -7.8),
            (0.3264, -17.0),
            (0.4786, -21.9),
            (0.5763, -25.1),
        ] {
            assert!(
                (Decibels::of_volume(curve.evaluate(x)).0 - level).abs() <= 0.05,
                "at {x}"
            );
        }
    }
}
