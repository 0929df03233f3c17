//! The part of a clip that is really motion, and whether it loops.
//!
//! A loop is laid out three times over, which gives the middle lap a past and a future. An index
//! counts along those laps, and a sample along the clip.

use std::ops::Range;

use super::body::Body;
use super::geometry::{Vector, highest, quantile};
use super::limits::{GRIP_SPEED, RISER};
use super::motion::Motion;
use super::rig::Point;

/// Seconds. A first pose that is held no longer than this is a repeated frame, and not a pause.
const REPEATED_FRAME: f64 = 0.1;
/// Seconds in which a capture has blended out of its calibration pose.
const CALIBRATION: f64 = 0.15;
/// Legs a second, sideways or forwards. Only a running foot really goes faster…
const SNAP: f64 = 4.0;
/// …and it comes within this factor of that speed again in a later stride.
const OUTLIER: f64 = 1.3;
/// Legs by which a foot may miss its starting place at the end of a loop…
const SEAM: f64 = 0.04;
/// …plus what it covers in this many seconds, since many loops leave out their last frame.
const MISSING_FRAME: f64 = 1.0 / 20.0;
/// A clip that misses by up to this factor more may have been meant to loop.
const NEARLY: f64 = 1.5;
/// The share of a stride for which a foot is slower than in mid-swing.
const MID_SWING: f64 = 0.85;

#[derive(Debug)]
pub struct Timeline {
    /// The clip without the samples that were skipped.
    pub motion: Motion,
    pub looped: bool,
    /// It misses being a loop only narrowly.
    pub nearly_loops: bool,
    skipped: usize,
}

impl Timeline {
    /// `first_key` is the time until which the clip has no keys, and so holds its first pose.
    pub fn new(body: &Body, whole: &Motion, first_key: f64) -> Self {
        let held = Some(whole.held_samples())
            .filter(|&held| held <= whole.span(first_key.max(REPEATED_FRAME)))
            .unwrap_or(0);
        let moving = whole.without_first(held);
        let motion = moving.without_first(calibration_samples(body, &moving));
        let seam = seam(body, &motion);
        Self {
            looped: seam <= 1.0,
            nearly_loops: seam > 1.0 && seam < NEARLY,
            skipped: whole.samples() - motion.samples(),
            motion,
        }
    }

    fn cycle(&self) -> usize {
        self.motion.samples() - 1
    }

    /// The lap and the sample at each index.
    pub fn samples(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let (laps, samples) = match self.looped {
            true => (3, self.cycle()),
            false => (1, self.motion.samples()),
        };
        (0..laps).flat_map(move |lap| (0..samples).map(move |sample| (lap, sample)))
    }

    /// The indices of the lap that is reported.
    pub fn lap(&self) -> Range<usize> {
        match self.looped {
            true => self.cycle()..2 * self.cycle(),
            false => 0..self.motion.samples(),
        }
    }

    /// The phase of the whole clip at an index.
    pub fn phase(&self, index: f64) -> f64 {
        let sample = index % self.lap().len() as f64;
        // A foot that lands on the seam is seen to be down from the start of the held pose.
        let skipped = if sample == 0.0 { 0 } else { self.skipped };
        (sample + skipped as f64) / (self.skipped + self.cycle()) as f64
    }

    pub fn whole_duration(&self) -> f64 {
        self.seconds(self.skipped + self.cycle())
    }

    /// One value for each of the whole clip's samples, from one for each index.
    pub fn curve(&self, values: &[f64]) -> Vec<f64> {
        let lap = &values[self.lap().start..][..self.motion.samples()];
        let skipped = std::iter::repeat_n(lap[0], self.skipped);
        skipped.chain(lap.iter().copied()).collect()
    }

    /// The whole indices, at least one, in `seconds`.
    pub fn span(&self, seconds: f64) -> usize {
        self.motion.span(seconds)
    }

    pub fn seconds(&self, indices: usize) -> f64 {
        indices as f64 * self.motion.interval()
    }
}

/// Much motion capture opens with a T-pose, and leaves it faster than any foot moves afterwards.
fn calibration_samples(body: &Body, motion: &Motion) -> usize {
    let speed = |sample: usize| {
        let moved = |bone| motion.origin(sample + 1, bone) - motion.origin(sample, bone);
        let feet = body.feet.iter().map(|foot| moved(foot.bone));
        highest(feet.map(|moved| moved.across(Vector::UP).length())) / motion.interval() / body.leg
    };
    let (opening, last) = (motion.span(CALIBRATION), motion.samples() - 1);
    if last < 2 * opening {
        return 0;
    }
    // Not the very fastest, which may be a marker's glitch.
    let later = quantile((opening..last).map(speed), 0.98).unwrap_or(0.0);
    let snap = (0..opening).rfind(|&sample| speed(sample) > SNAP.max(OUTLIER * later));
    snap.map_or(0, |sample| sample + 1)
}

/// How far the feet end from where they began, over the most that a loop's would. They are compared
/// in the hips' frame, so that root motion and turning make no difference.
fn seam(body: &Body, motion: &Motion) -> f64 {
    let last = motion.samples() - 1;
    // A take-off may end in the pose that it began in. Only a climb is under way at both ends.
    let hips = Point::fixed(body.hips, Vector::default());
    let rise = (motion.place(last, &hips) - motion.place(0, &hips)).y / body.leg;
    let moves = |at| motion.velocity(at, &hips, MISSING_FRAME).length() > GRIP_SPEED * body.leg;
    if rise.abs() > RISER && !(moves(0) && moves(last)) {
        return f64::INFINITY;
    }

    let place = |sample: usize, bone: usize| {
        let hips = motion.transform(sample, body.hips);
        let local = hips.to_local(motion.origin(sample, bone));
        motion.transform(0, body.hips).to_world(local)
    };
    let frame = motion.span(MISSING_FRAME).min(last);
    let (mut gaps, mut missing, mut onwards) = (0.0, 0.0, 0.0);
    for foot in &body.feet {
        let moved = |from: usize, to: usize| place(to, foot.bone) - place(from, foot.bone);
        gaps += moved(0, last).length();
        // Not its speed on the seam, because keys are often eased at the ends of a clip.
        let frames = (frame..=last).map(|sample| moved(sample - frame, sample).length());
        let swing = quantile(frames, MID_SWING).unwrap_or(0.0);
        missing += swing;
        let (leaving, arriving) = (moved(0, frame), moved(last - frame, last));
        onwards += leaving.dot(arriving) + (swing / 2.0).powi(2);
    }
    // Half a stride on, the feet pass the same places, but at speed in the other direction.
    let missing = if onwards < 0.0 { 0.0 } else { missing };
    gaps / (missing + SEAM * body.leg * body.feet.len() as f64).max(f64::MIN_POSITIVE)
}
