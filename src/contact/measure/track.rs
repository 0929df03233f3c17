//! The hips and the soles as seen from the ground, index by index. Lengths are in legs, and speeds
//! in legs a second.

use std::ops::Range;

use super::body::Body;
use super::geometry::{Vector, highest, least_by, median, quantile};
use super::limits::{BRISK, GRIP_SPEED, RISER};
use super::motion::Motion;
use super::path::Sample;
use super::rig::Point;
use super::timeline::Timeline;
use super::{slide, slope};

/// A sole grips below this share of the body's speed. A swinging one goes at twice that speed.
const GRIP_SHARE: f64 = 0.5;
/// A body that covers the ground faster than this is going somewhere.
const TRAVELLING: f64 = 0.2;
/// Hips that end where they began, and never get this far from there, only sway.
const SWAY: f64 = 1.0;
/// The cosine of 120°. Hips that turn further than this from their start are spinning.
const SPUN: f64 = -0.5;
/// Seconds in a slow stride. The hips' velocity is smoothed over half of one.
const STRIDE: f64 = 2.0;
/// Soles that stay this far over the rig's own floor, or sink this far through, are on it.
const ON_RIGS_FLOOR: Range<f64> = -0.15..0.05;
/// Shares of the time for which soles are down in a run, in a jog and in a walk.
const STANCES: [f64; 3] = [0.05, 0.2, 0.5];

#[derive(Debug)]
pub struct Tracks {
    pub soles: Vec<Sole>,
    /// The hips' altitude.
    pub hips: Vec<f64>,
    /// The body's speed over the ground, and the median of that.
    pub speeds: Vec<f64>,
    pub speed: f64,
    pub travels: bool,
    /// The hips turn to face backwards.
    pub spins: bool,
    /// The furthest that the hips get from their start.
    pub range: f64,
    /// The altitude of the rig's own floor, if the soles come down to it.
    pub floor: Option<f64>,
}

#[derive(Debug)]
pub struct Sole {
    /// Of its lowest point.
    pub altitude: Vec<f64>,
    /// Its velocity along the ground.
    pub slip: Vec<Vector>,
    /// The slip below which it is gripping, were it down.
    pub grip: Vec<f64>,
    /// How far it has slipped since the start. Rolling and pivoting add nothing.
    pub place: Vec<Vector>,
    /// How far ahead of the hips it is, along the way that the body is going.
    pub lead: Vec<f64>,
}

impl Sole {
    pub fn grips(&self, index: usize) -> bool {
        self.slip[index].length() < self.grip[index]
    }

    pub fn moved(&self, from: usize, to: usize) -> f64 {
        (self.place[to] - self.place[from]).length()
    }
}

impl Tracks {
    pub fn is_on_rigs_floor(&self, level: f64) -> bool {
        (self.floor).is_some_and(|floor| ON_RIGS_FLOOR.contains(&(level - floor)))
    }

    pub fn new(body: &Body, timeline: &Timeline) -> Self {
        let motion = &timeline.motion;
        let (up, paths) = slope::level(body, motion);
        let floor = rigs_floor(body, &paths, up);
        let hips = Point::fixed(body.hips, Vector::default());
        let place = |sample| motion.place(sample, &hips) * (1.0 / body.leg);
        let velocity = |sample, reach| motion.velocity(sample, &hips, reach) * (1.0 / body.leg);
        let drift = velocity(0, motion.duration);
        let slide = slide::find(&paths, up, floor, body.forwards, drift, motion.interval());
        let on_ground = |place: Vector, sample| place - slide * timeline.seconds(sample);

        // A short loop's hips only sway, unless they end up somewhere else.
        let reach = match motion.duration < STRIDE {
            true => motion.duration,
            false => STRIDE / 4.0,
        };
        let going: Vec<Vector> = (0..motion.samples())
            .map(|sample| (velocity(sample, reach) - slide).across(up))
            .collect();
        let speed = median(going.iter().map(|going| going.length()));
        let away = |sample| {
            (on_ground(place(sample), sample) - place(0))
                .across(up)
                .length()
        };
        let range = highest((0..motion.samples()).map(away));
        let gets_anywhere = (drift - slide).across(up).length() > TRAVELLING || range > SWAY;

        let climb = climb(&paths, up, slide, motion.duration);
        let altitude = |place: Vector, (lap, sample): (usize, usize)| {
            on_ground(place, sample).dot(up) + lap as f64 * climb
        };
        let indices = timeline.samples();
        let speeds: Vec<f64> = indices.clone().map(|(_, at)| going[at].length()).collect();
        let sole = |path: &Vec<Sample>| {
            let slip: Vec<Vector> = (indices.clone())
                .map(|(_, at)| (path[at].velocity - slide).across(up))
                .collect();
            let slipped = slip.iter().scan(Vector::default(), |sum, &slip| {
                *sum = *sum + slip * motion.interval();
                Some(*sum)
            });
            Sole {
                altitude: (indices.clone())
                    .map(|at| altitude(path[at.1].place, at))
                    .collect(),
                grip: (speeds.iter())
                    .map(|speed| GRIP_SPEED.max(GRIP_SHARE * speed))
                    .collect(),
                place: slipped.collect(),
                lead: (indices.clone())
                    .map(|(_, at)| (path[at].centre - place(at)).dot(going[at].unit()))
                    .collect(),
                slip,
            }
        };
        Self {
            soles: paths.iter().map(sole).collect(),
            hips: (indices.clone())
                .map(|at| altitude(place(at.1), at))
                .collect(),
            speeds,
            speed,
            travels: speed > TRAVELLING && gets_anywhere,
            spins: spins(body, motion),
            range,
            floor,
        }
    }
}

fn spins(body: &Body, motion: &Motion) -> bool {
    let hips = |sample| motion.transform(sample, body.hips);
    let ahead = hips(0).to_local(hips(0).origin() + body.forwards);
    let facing = |sample| (hips(sample).to_world(ahead) - hips(sample).origin()).unit();
    (0..motion.samples()).any(|sample| facing(sample).dot(body.forwards) < SPUN)
}

/// How much higher each lap of a loop is than the last. The foot that is stillest on the seam
/// tells it best, because the loop may lack its last frame.
fn climb(paths: &[Vec<Sample>], up: Vector, slide: Vector, duration: f64) -> f64 {
    let ends = paths
        .iter()
        .filter_map(|path| path.first().zip(path.last()));
    let speed = |sample: &Sample| (sample.velocity - slide).length();
    let stillest = least_by(ends.clone(), |(first, last)| speed(first) + speed(last));
    let slid = slide.dot(up) * duration;
    let rise = |(first, last): (&Sample, &Sample)| (last.place - first.place).dot(up) - slid;
    let all = |way: f64| ends.clone().all(|ends| rise(ends) * way > RISER);
    let rests = |&(first, last): &(&Sample, &Sample)| speed(first).max(speed(last)) < BRISK;
    let climbs = all(1.0) || all(-1.0);
    (stillest.filter(|ends| climbs && rests(ends))).map_or(-slid, rise)
}

fn rigs_floor(body: &Body, paths: &[Vec<Sample>], up: Vector) -> Option<f64> {
    let heights = || paths.iter().flatten().map(|sample| sample.place.dot(up));
    let levels = STANCES.map(|share| quantile(heights(), share).unwrap_or(0.0));
    let mut floors = body.floors.iter().map(|place| place.dot(up) / body.leg);
    floors.find(|floor| (levels.iter()).any(|sole| ON_RIGS_FLOOR.contains(&(sole - floor))))
}
