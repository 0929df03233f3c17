//! Works out the ground from the feet: how it slides under a clip that walks on the spot, how it
//! slopes, how high it is, and whether there is any.

use super::body::Body;
use super::geometry::{Vector, least_by, median, quantile};
use super::path::{Sample, trace};
use super::rig::{Motion, Point};

// Lengths are in legs, and speeds in legs a second.
/// A sole grips when it slips at under this share of the body's speed over the ground…
const GRIP_SHARE: f64 = 0.5;
/// …or at under this speed.
const GRIP_SPEED: f64 = 0.25;
/// A body that covers the ground faster than this is going somewhere.
const TRAVELLING: f64 = 0.2;
/// A sole this near the floor is down.
pub const DOWN: f64 = 0.03;
/// A sole this near a plane lies on it.
const ON_PLANE: f64 = 0.01;
/// A floor this near to where the rig has one is that floor.
const SAME_FLOOR: f64 = 0.05;
/// The cosine of 22°. Anything steeper is stairs.
const STEEPEST: f64 = 0.927;
/// Feet that all end this much higher or lower than they began have changed level.
const STOREY: f64 = 0.15;
/// Seconds for which a foot must rest to show a tread.
const TREAD: f64 = 0.08;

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
    /// The body's speed over it.
    pub speed: f64,
    /// False when the feet are in water or in the air throughout.
    pub solid: bool,
}

impl Ground {
    pub fn under(body: &Body, motion: &Motion) -> Self {
        let mut reading = Reading::new(body, motion, Vector::UP);
        // The first slope is rough, because it decides which part of each sole is lowest.
        for _ in 0..2 {
            let Some(up) = reading.slope() else { break };
            reading = Reading::new(body, motion, up);
        }
        reading.into_ground()
    }

    pub fn travels(&self) -> bool {
        self.speed > TRAVELLING
    }
}

/// The feet, seen with one guess at which way is up.
struct Reading<'a> {
    body: &'a Body,
    motion: &'a Motion,
    up: Vector,
    paths: Vec<Vec<Sample>>,
    /// The ground's velocity, and the body's over it at each sample.
    slide: Vector,
    going: Vec<Vector>,
}

impl<'a> Reading<'a> {
    fn new(body: &'a Body, motion: &'a Motion, up: Vector) -> Self {
        let paths: Vec<_> = body
            .feet
            .iter()
            .map(|foot| trace(body, foot, motion, up))
            .collect();
        let hips = Point::fixed(body.hips, Vector::default());
        let drift = motion.velocity(0, &hips, motion.duration);
        let slide = slide(body, motion, &paths, up, drift);
        // A short loop's hips only sway, unless they end up somewhere else.
        let reach = if motion.duration < 2.0 {
            motion.duration
        } else {
            0.5
        };
        let going = (0..motion.samples())
            .map(|sample| (motion.velocity(sample, &hips, reach) - slide).across(up))
            .collect();
        Self {
            body,
            motion,
            up,
            paths,
            slide,
            going,
        }
    }

    fn slip(&self, sample: &Sample) -> Vector {
        (sample.velocity - self.slide) * (1.0 / self.body.leg)
    }

    fn grip_speed(&self, sample: usize) -> f64 {
        GRIP_SPEED.max(GRIP_SHARE * self.going[sample].length() / self.body.leg)
    }

    /// The places at which `path` is at rest on the ground.
    fn rests(&self, path: &[Sample]) -> Vec<Vector> {
        let at_rest = |(index, sample): &(usize, &Sample)| {
            self.slip(sample).length() < self.grip_speed(*index)
        };
        path.iter()
            .enumerate()
            .filter(at_rest)
            .map(|(_, sample)| sample.place)
            .collect()
    }

    /// The normal of a plane that the resting soles lie on much better than on the present one.
    fn slope(&self) -> Option<Vector> {
        let rests: Vec<Vector> = self
            .paths
            .iter()
            .flat_map(|path| self.rests(path))
            .collect();
        let near = ON_PLANE * self.body.leg;
        let misses = |up: Vector| {
            let level = median(rests.iter().map(|place| place.dot(up)));
            rests.iter().map(move |place| (place.dot(up) - level).abs())
        };
        let mut up = self.up;
        for _ in 0..8 {
            let scale = near.max(median(misses(up)));
            let weights: Vec<f64> = misses(up)
                .map(|miss| 1.0 / (1.0 + (miss / scale).powi(2)))
                .collect();
            up = fit_plane(&rests, &weights, self.body.leg);
        }
        let share = |up| misses(up).filter(|&miss| miss < near).count() as f64 / rests.len() as f64;
        let (before, after) = (share(self.up), share(up));
        (up.y > STEEPEST && after > 0.6 && 1.0 - after < 0.5 * (0.9 - before)).then_some(up)
    }

    fn into_ground(self) -> Ground {
        let leg = self.body.leg;
        let height = |place: &Vector| place.dot(self.up) / leg;
        let level = |places: &[Vector]| quantile(places.iter().map(height), 0.2);
        let rests: Vec<_> = self.paths.iter().map(|path| self.rests(path)).collect();
        let everywhere = self
            .paths
            .iter()
            .flatten()
            .map(|sample| height(&sample.place));
        let floor = level(&rests.concat())
            .or(quantile(everywhere, 0.0))
            .unwrap_or(0.0);
        let floors = self.body.floors.iter().map(|known| known / leg);
        let known = least_by(floors, |known| (known - floor).abs())
            .filter(|known| (known - floor).abs() < SAME_FLOOR);
        let stairs = self.changes_level();

        let feet: Vec<Footing> = (self.paths.iter().zip(&rests))
            .map(|(path, rests)| {
                let own = level(rests)
                    .unwrap_or(floor)
                    .clamp(floor - DOWN, floor + DOWN);
                // A sole that sinks through the rig's floor met it on the way.
                let own = own.max(known.unwrap_or(own));
                let mut footing = self.footing(path, own);
                if stairs {
                    footing.height = self.above_treads(path);
                }
                footing
            })
            .collect();

        let hips = (0..self.motion.samples())
            .map(|sample| height(&self.motion.origin(sample, self.body.hips)));
        let upright = median(hips) - floor > 0.5;
        let speed = median(self.going.iter().map(|going| going.length())) / leg;
        let walks = speed > 2.0 * TRAVELLING || stairs;
        let solid = known.is_some() || (upright && (walks || lies_flat(&feet))) || stairs;
        Ground { feet, speed, solid }
    }

    fn footing(&self, path: &[Sample], floor: f64) -> Footing {
        let leg = self.body.leg;
        let slip: Vec<f64> = path
            .iter()
            .map(|sample| self.slip(sample).across(self.up).length())
            .collect();
        let lead = |(index, sample): (usize, &Sample)| {
            (sample.place - self.motion.origin(index, self.body.hips)).dot(self.going[index].unit())
                / leg
        };
        Footing {
            height: path
                .iter()
                .map(|sample| sample.place.dot(self.up) / leg - floor)
                .collect(),
            still: slip
                .iter()
                .enumerate()
                .map(|(index, &slip)| slip < self.grip_speed(index))
                .collect(),
            lead: path.iter().enumerate().map(lead).collect(),
            slip,
        }
    }

    /// The height of a sample over ground that may be sliding up or down.
    fn altitude(&self, path: &[Sample], index: usize) -> f64 {
        let slid = self.slide * (index as f64 * self.motion.interval());
        (path[index].place - slid).dot(self.up) / self.body.leg
    }

    fn changes_level(&self) -> bool {
        let climb =
            |path: &Vec<Sample>| self.altitude(path, path.len() - 1) - self.altitude(path, 0);
        let all = |way: f64| self.paths.iter().all(|path| climb(path) * way > STOREY);
        let stands = |path: &Vec<Sample>| self.rests(path).len() * 4 > path.len();
        (all(1.0) || all(-1.0)) && self.paths.iter().all(stands)
    }

    /// The sole's distance from the level at which it next rests.
    fn above_treads(&self, path: &[Sample]) -> Vec<f64> {
        let last = path.len() - 1;
        let resting: Vec<bool> = (0..=last)
            .map(|index| self.slip(&path[index]).length() < self.grip_speed(index))
            .collect();
        let mut treads = vec![None; path.len()];
        let mut start = 0;
        for run in resting.chunk_by(|a, b| a == b) {
            let range = start..start + run.len();
            start = range.end;
            if run[0] && (run.len() >= self.motion.span(TREAD) || range.end > last) {
                let level = median(range.clone().map(|index| self.altitude(path, index)));
                treads[range].fill(Some(level));
            }
        }
        // In a loop, the tread after the last is the first, one cycle's climb further on.
        let climb = self.altitude(path, last) - self.altitude(path, 0);
        let mut next = treads
            .iter()
            .flatten()
            .next()
            .map_or(0.0, |first| first + climb);
        let mut heights = vec![0.0; path.len()];
        for index in (0..=last).rev() {
            next = treads[index].unwrap_or(next);
            heights[index] = (self.altitude(path, index) - next).abs();
        }
        heights
    }
}

/// The velocity that low soles most often share. It is zero under root motion.
fn slide(body: &Body, motion: &Motion, paths: &[Vec<Sample>], up: Vector, drift: Vector) -> Vector {
    let mut votes: Vec<(Vector, f64)> = Vec::new();
    for path in paths {
        let height =
            |index: usize| (path[index].place - drift * (index as f64 * motion.interval())).dot(up);
        let bottom = quantile((0..path.len()).map(height), 0.05).unwrap_or(0.0);
        for index in (0..path.len()).step_by(1 + path.len() / 400) {
            let above = (height(index) - bottom).max(0.0) / (DOWN * body.leg);
            votes.push((path[index].velocity, 1.0 / (1.0 + above * above)));
        }
    }
    let allies = |centre: Vector| {
        let radius = 0.1 * body.leg + 0.2 * (centre - drift).length();
        votes
            .iter()
            .filter(move |(velocity, _)| (*velocity - centre).length() < radius)
    };
    let support = |centre: Vector| {
        // Stiff legs swing as low forwards as backwards, and most walking is forwards.
        let backwards = -(centre - drift).unit().dot(body.forwards);
        allies(centre).map(|(_, weight)| weight).sum::<f64>() * (1.0 + 0.1 * backwards)
    };
    let mode = least_by(votes.iter().map(|vote| vote.0), |&centre| -support(centre));
    let part =
        |of: fn(&Vector) -> f64| median(allies(mode.unwrap_or(drift)).map(|vote| of(&vote.0)));
    Vector::new(part(|v| v.x), part(|v| v.y), part(|v| v.z))
}

/// Weighted least squares, leaning to level in any direction in which the places don't spread.
fn fit_plane(places: &[Vector], weights: &[f64], leg: f64) -> Vector {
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
    let moment = |of: fn(Vector) -> f64| {
        weighted()
            .map(|(place, weight)| of(place - centre) * weight)
            .sum::<f64>()
    };
    let ridge = (0.02 * leg).powi(2);
    let (xx, zz) = (moment(|v| v.x * v.x) + ridge, moment(|v| v.z * v.z) + ridge);
    let (xz, xy, zy) = (
        moment(|v| v.x * v.z),
        moment(|v| v.x * v.y),
        moment(|v| v.z * v.y),
    );
    Vector::new(zy * xz - xy * zz, xx * zz - xz * xz, xy * xz - zy * xx).unit()
}

/// A foot on a floor stays at its lowest, where one that sways in the air only passes through.
fn lies_flat(feet: &[Footing]) -> bool {
    let below = |limit: f64| {
        feet.iter()
            .flat_map(|foot| &foot.height)
            .filter(|&&height| height < limit)
            .count()
    };
    below(ON_PLANE / 2.0) * 4 > below(DOWN) * 3
}
