//! Works out the ground from the feet: where it is, how it moves, and whether there is any.
//! Lengths are in legs, and speeds in legs a second.

use super::body::Body;
use super::geometry::{Vector, highest, lowest, median, quantile};
use super::path::Sample;
use super::rig::{Motion, Point};
use super::slope::{self, ON_PLANE};
use super::{slide, stairs};

/// A sole this near the floor is down.
pub const DOWN: f64 = 0.03;
/// A sole grips when it slips at under this speed…
pub const GRIP_SPEED: f64 = 0.25;
/// …or at under this share of the body's speed over the ground.
const GRIP_SHARE: f64 = 0.5;
/// A body that covers the ground faster than this is going somewhere.
const TRAVELLING: f64 = 0.2;
/// Hips that end where they began, and never get this far from there, only sway.
const SWAY: f64 = 1.0;
/// Hips that rise and fall by less than this have lost their track, as in many retargeted clips.
const PINNED: f64 = 0.001;
/// The most by which that leaves a standing foot in the air, and the least by which knees shorten a leg.
const BOB: f64 = 0.1;
/// No swimmer's feet push this fast.
const BRISK: f64 = 1.0;
/// Soles that stay this far over the rig's own floor, or sink this far through, are on it.
const HOVER: f64 = 0.05;
const SINK: f64 = 0.15;
/// Hips that are lower than this over the feet are not standing on them.
const UPRIGHT: f64 = 0.5;

/// One foot against the ground, sample by sample.
#[derive(Debug)]
pub struct Footing {
    pub height: Vec<f64>,
    /// Its speed over the ground.
    pub slip: Vec<f64>,
    /// Slow enough to be gripping, were it down.
    pub still: Vec<bool>,
    /// How far ahead of the hips it is, along the way that the body is going.
    pub lead: Vec<f64>,
}

#[derive(Debug)]
pub struct Ground {
    pub feet: Vec<Footing>,
    pub travels: bool,
    /// False when the feet are in water or in the air throughout.
    pub solid: bool,
}

impl Ground {
    pub fn under(body: &Body, motion: &Motion) -> Self {
        let (up, paths) = slope::level(body, motion);
        let expected = rigs_floor(body, &paths, up);
        let hips = Hips::new(body, motion);
        let stairs = stairs::find(&paths, motion, up, hips.drift);
        let slide = match &stairs {
            Some(stairs) => stairs.slide,
            None => slide::on_floor(&paths, up, expected, body.forwards, hips.drift),
        };
        let going: Vec<Vector> = hips
            .velocities
            .iter()
            .map(|&own| (own - slide).across(up))
            .collect();
        let speed = median(going.iter().map(|going| going.length()));
        let travels = speed > TRAVELLING && hips.get_anywhere(motion, slide, up);
        let footing = |path: &Vec<Sample>| Footing::new(path, up, slide, &going, &hips);
        let mut feet: Vec<Footing> = paths.iter().map(footing).collect();

        let solid = if let Some(stairs) = stairs {
            for (foot, heights) in feet.iter_mut().zip(stairs.heights) {
                foot.height = heights;
            }
            true
        } else {
            let expected = expected.filter(|&floor| speed > BRISK || stops(&feet, floor));
            let floor = lower_to_floor(&mut feet, expected);
            let heights = || hips.places.iter().map(|place| place.dot(up) - floor);
            let solid = match expected {
                // A swimmer's feet may brush the rig's floor, but its hips are as low as they are.
                Some(_) => highest(heights()) > UPRIGHT / 2.0,
                None => median(heights()) > UPRIGHT && bears_weight(&feet, speed),
            };
            if travels && highest(heights()) - lowest(heights()) < PINNED && has_knees(body, motion)
            {
                restore_bob(&mut feet);
            }
            solid
        };
        Self {
            feet,
            travels,
            solid,
        }
    }
}

struct Hips {
    places: Vec<Vector>,
    /// Smoothed over a stride or so.
    velocities: Vec<Vector>,
    /// The mean velocity over the clip.
    drift: Vector,
}

impl Hips {
    fn new(body: &Body, motion: &Motion) -> Self {
        let hips = Point::fixed(body.hips, Vector::default());
        let velocity = |sample, reach| motion.velocity(sample, &hips, reach) * (1.0 / body.leg);
        // A short loop's hips only sway, unless they end up somewhere else.
        let reach = if motion.duration < 2.0 {
            motion.duration
        } else {
            0.5
        };
        let samples = 0..motion.samples();
        Self {
            places: samples
                .clone()
                .map(|at| motion.place(at, &hips) * (1.0 / body.leg))
                .collect(),
            velocities: samples.map(|at| velocity(at, reach)).collect(),
            drift: velocity(0, motion.duration),
        }
    }

    fn get_anywhere(&self, motion: &Motion, slide: Vector, up: Vector) -> bool {
        let away = |(at, &place): (usize, &Vector)| {
            let slid = slide * (at as f64 * motion.interval());
            (place - self.places[0] - slid).across(up).length()
        };
        (self.drift - slide).across(up).length() > TRAVELLING
            || highest(self.places.iter().enumerate().map(away)) > SWAY
    }
}

impl Footing {
    /// `going` is the body's velocity over the ground. Heights start from the world's origin.
    fn new(path: &[Sample], up: Vector, slide: Vector, going: &[Vector], hips: &Hips) -> Self {
        let slip: Vec<f64> = path
            .iter()
            .map(|sample| (sample.velocity - slide).across(up).length())
            .collect();
        let grips = |at: usize| slip[at] < GRIP_SPEED.max(GRIP_SHARE * going[at].length());
        let lead = |at: usize| (path[at].centre - hips.places[at]).dot(going[at].unit());
        Self {
            height: path.iter().map(|sample| sample.place.dot(up)).collect(),
            still: (0..path.len()).map(grips).collect(),
            lead: (0..path.len()).map(lead).collect(),
            slip,
        }
    }

    fn resting_heights(&self) -> impl Iterator<Item = f64> {
        self.height
            .iter()
            .zip(&self.still)
            .filter_map(|(&height, &still)| still.then_some(height))
    }
}

/// The level of the rig's own floor, if the soles come down to it.
fn rigs_floor(body: &Body, paths: &[Vec<Sample>], up: Vector) -> Option<f64> {
    let heights = || paths.iter().flatten().map(|sample| sample.place.dot(up));
    // A run is down only briefly, and a jump may plunge through the floor for a moment.
    let levels = [0.05, 0.2, 0.5].map(|share| quantile(heights(), share).unwrap_or(0.0));
    let mut floors = body.floors.iter().map(|place| place.dot(up) / body.leg);
    floors.find(|floor| {
        levels
            .iter()
            .any(|sole| (-SINK..HOVER).contains(&(sole - floor)))
    })
}

/// Whether `floor` stops the feet. One that they mostly hang well under is only near them by chance.
fn stops(feet: &[Footing], floor: f64) -> bool {
    let heights = feet.iter().flat_map(Footing::resting_heights);
    median(
        heights
            .map(|height| height - floor)
            .filter(|&height| height < DOWN),
    ) > -2.0 * DOWN
}

/// Measures the heights from the floor. Gives its level.
fn lower_to_floor(feet: &mut [Footing], expected: Option<f64>) -> f64 {
    let everywhere = feet.iter().flat_map(|foot| foot.height.iter().copied());
    let floor = quantile(feet.iter().flat_map(Footing::resting_heights), 0.2)
        .or(quantile(everywhere, 0.0))
        .unwrap_or(0.0);
    for foot in feet {
        let own = quantile(foot.resting_heights(), 0.2).unwrap_or(floor);
        let mut own = own.max(floor - DOWN).min(floor + DOWN);
        if let Some(expected) = expected {
            // A foot that only taps is hardly ever at its lowest, and one that sinks through the
            // rig's floor met it on the way.
            let bottom = quantile(foot.height.iter().copied(), 0.02).unwrap_or(own);
            own = own.min(bottom + ON_PLANE).max(expected);
        }
        foot.height.iter_mut().for_each(|height| *height -= own);
    }
    floor.max(expected.unwrap_or(floor))
}

/// A stiff leg is as long all through its swing, and was animated with no bob in mind.
fn has_knees(body: &Body, motion: &Motion) -> bool {
    body.feet.iter().all(|foot| {
        let length = |at| (motion.origin(at, foot.bone) - motion.origin(at, body.hips)).length();
        let lengths = || (0..motion.samples()).map(length);
        highest(lengths()) - lowest(lengths()) > BOB * body.leg
    })
}

/// Hips that cannot dip hold the feet over the floor at each stride's ends. The body would have
/// come down onto the lowest foot that grips.
fn restore_bob(feet: &mut [Footing]) {
    for at in 0..feet.first().map_or(0, |foot| foot.height.len()) {
        let gripping = feet.iter().filter(|foot| foot.still[at]);
        let gap = lowest(gripping.map(|foot| foot.height[at]));
        if (0.0..BOB).contains(&gap) {
            feet.iter_mut().for_each(|foot| foot.height[at] -= gap);
        }
    }
}

/// A foot on a floor stays at its lowest, where one that sways in water only passes through. A
/// run's stance is too brief to show that.
fn bears_weight(feet: &[Footing], speed: f64) -> bool {
    let below = |limit: f64| {
        let heights = feet.iter().flat_map(Footing::resting_heights);
        heights.filter(|height| height.abs() < limit).count()
    };
    speed > BRISK || below(ON_PLANE) * 10 > below(DOWN) * 7
}
