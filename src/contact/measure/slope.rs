//! Finds the tilt of the floor: the plane that the soles rest on from above.

use super::body::Body;
use super::geometry::{Vector, quantile};
use super::limits::TOUCH;
use super::motion::Motion;
use super::path::{Sample, trace};

/// The share of the soles' places that may lie under the floor.
const SUNKEN: f64 = 0.1;
/// A tilted floor must bear this many times more of the places than the present one…
const BETTER: f64 = 1.5;
/// …and this share of them all.
const BORNE: f64 = 0.12;
/// The cosine of 22°. Anything steeper is stairs.
const STEEPEST: f64 = 0.927;
/// The cosine of half a degree.
const LEVEL: f64 = 0.99996;
/// Rounds of reweighting: enough for the fit to stop moving.
const ROUNDS: usize = 40;

/// The way that is up from the floor, and the path of each sole as seen that way.
pub fn level(body: &Body, motion: &Motion) -> (Vector, Vec<Vec<Sample>>) {
    let mut best = Guess::new(body, motion, Vector::UP);
    let axes = body.frames.iter().flat_map(|&node| {
        let [x, y, z, _] = motion.transform(0, node).0;
        [x, y, z].map(|axis| axis.unit() * axis.y.signum())
    });
    for axis in axes.filter(|axis| (STEEPEST..LEVEL).contains(&axis.y)) {
        let guess = Guess::new(body, motion, axis);
        if guess.borne > best.borne {
            best = guess;
        }
    }
    // The first fit is rough, because the slope decides which part of each sole is lowest.
    let rough = Guess::new(body, motion, best.fitted());
    let fine = Guess::new(body, motion, rough.fitted());
    if fine.up.y > STEEPEST && fine.borne > BORNE.max(BETTER * best.borne) {
        best = fine;
    }
    (best.up, best.paths)
}

struct Guess {
    up: Vector,
    paths: Vec<Vec<Sample>>,
    /// The greatest share of the soles' places that lie on any one low plane facing `up`.
    borne: f64,
}

impl Guess {
    fn new(body: &Body, motion: &Motion, up: Vector) -> Self {
        let paths: Vec<_> = body
            .feet
            .iter()
            .map(|foot| trace(body, foot, motion, up))
            .collect();
        let mut heights: Vec<f64> = paths
            .iter()
            .flatten()
            .map(|sample| sample.place.dot(up))
            .collect();
        heights.sort_by(f64::total_cmp);
        let on_plane = |from: usize| {
            heights[from..].partition_point(|&height| height < heights[from] + 2.0 * TOUCH)
        };
        let most = (0..heights.len() / 3).map(on_plane).max().unwrap_or(0);
        Self {
            up,
            paths,
            borne: most as f64 / heights.len() as f64,
        }
    }

    fn fitted(&self) -> Vector {
        let places: Vec<_> = self
            .paths
            .iter()
            .flatten()
            .map(|sample| sample.place)
            .collect();
        fit_underside(self.up, &places)
    }
}

/// Quantile regression, by reweighted least squares, starting from a plane that faces `up`.
fn fit_underside(up: Vector, places: &[Vector]) -> Vector {
    let misses = |normal: Vector| {
        let level = quantile(places.iter().map(|place| place.dot(normal)), SUNKEN).unwrap_or(0.0);
        places.iter().map(move |place| place.dot(normal) - level)
    };
    let mut normal = up;
    for _ in 0..ROUNDS {
        let weight = |miss: f64| {
            let side = if miss < 0.0 { 1.0 - SUNKEN } else { SUNKEN };
            side / miss.abs().max(TOUCH / 4.0)
        };
        normal = fit_plane(places, &misses(normal).map(weight).collect::<Vec<_>>());
    }
    normal
}

/// Weighted least squares, leaning to level in any direction in which the places don't spread.
fn fit_plane(places: &[Vector], weights: &[f64]) -> Vector {
    let total: f64 = weights.iter().sum();
    let weighted = || {
        places
            .iter()
            .zip(weights)
            .map(|(&place, weight)| (place, weight / total))
    };
    let centre = weighted().fold(Vector::default(), |sum, (place, weight)| {
        sum + place * weight
    });
    let moment = |of: fn(Vector) -> f64| -> f64 {
        weighted()
            .map(|(place, weight)| of(place - centre) * weight)
            .sum()
    };
    let ridge = TOUCH * TOUCH;
    let (xx, zz) = (moment(|v| v.x * v.x) + ridge, moment(|v| v.z * v.z) + ridge);
    let (xz, xy, zy) = (
        moment(|v| v.x * v.z),
        moment(|v| v.x * v.y),
        moment(|v| v.z * v.y),
    );
    Vector::new(zy * xz - xy * zz, xx * zz - xz * xz, xy * xz - zy * xx).unit()
}
