//! Finds the tilt of the floor: the plane that the soles rest on from above.

use super::geometry::{Vector, quantile};

/// A sole this near a plane, in legs, lies on it.
pub const ON_PLANE: f64 = 0.01;
/// The share of the soles' places that may lie under the floor.
const SUNKEN: f64 = 0.1;
/// A tilted floor must bear this many times more of the places than the present one…
const BETTER: f64 = 1.5;
/// …and this share of them all.
const BORNE: f64 = 0.12;
/// The cosine of 22°. Anything steeper is stairs.
const STEEPEST: f64 = 0.927;

/// The normal of a plane that `places`, in legs, lie on much better than on one facing `up`.
pub fn better_than(up: Vector, places: &[Vector]) -> Option<Vector> {
    let misses = |normal: Vector| {
        let level = quantile(places.iter().map(|place| place.dot(normal)), SUNKEN).unwrap_or(0.0);
        places.iter().map(move |place| place.dot(normal) - level)
    };
    // Quantile regression, by reweighted least squares.
    let mut normal = up;
    for _ in 0..60 {
        let weight = |miss: f64| {
            let side = if miss < 0.0 { 1.0 - SUNKEN } else { SUNKEN };
            side / miss.abs().max(ON_PLANE / 4.0)
        };
        normal = fit_plane(places, &misses(normal).map(weight).collect::<Vec<_>>());
    }
    let borne = |normal| misses(normal).filter(|miss| miss.abs() < ON_PLANE).count() as f64;
    let enough = f64::max(BETTER * borne(up), BORNE * places.len() as f64);
    (normal.y > STEEPEST && borne(normal) > enough).then_some(normal)
}

/// Weighted least squares, leaning to level in any direction in which the places don't spread.
fn fit_plane(places: &[Vector], weights: &[f64]) -> Vector {
    let total: f64 = weights.iter().sum();
    let weighted = || places.iter().zip(weights).map(|(&place, weight)| (place, weight / total));
    let centre = weighted().fold(Vector::default(), |sum, (place, weight)| sum + place * weight);
    let moment = |of: fn(Vector) -> f64| -> f64 {
        weighted().map(|(place, weight)| of(place - centre) * weight).sum()
    };
    let ridge = ON_PLANE * ON_PLANE;
    let (xx, zz) = (moment(|v| v.x * v.x) + ridge, moment(|v| v.z * v.z) + ridge);
    let (xz, xy, zy) = (moment(|v| v.x * v.z), moment(|v| v.x * v.y), moment(|v| v.z * v.y));
    Vector::new(zy * xz - xy * zz, xx * zz - xz * xz, xy * xz - zy * xx).unit()
}
