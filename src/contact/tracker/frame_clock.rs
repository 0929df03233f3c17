//! How a game's time, the sum of its deltas, runs against the `performance.now()` clock.

use std::mem::take;

/// How much of the history of the pace, and of its noise, each frame keeps.
const MEMORY: f64 = 0.96;
/// A frame is odd when its length misses what its delta foretold by this many times the noise…
const ODD: f64 = 3.0;
/// …plus this many milliseconds.
const ROUNDING: f64 = 0.05;
/// The most milliseconds by which one frame counts as noisier than usual, so that a hitch is no noise.
const NOISIER: f64 = 2.0;
/// The share of its error that a clock reading corrects.
const PULL: f64 = 0.1;
/// Milliseconds of error past which any reading is believed: it is a hitch, not jitter.
const HITCH: f64 = 20.0;

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    /// Seconds that the animation was advanced by.
    pub delta: f64,
    /// Milliseconds on the `performance.now()` clock.
    pub now: f64,
    /// `now` was read at some point in the frame, and is not the frame's own timestamp.
    pub rough: bool,
}

#[derive(Debug, Default)]
pub struct FrameClock {
    pub now: f64,
    /// Game seconds so far.
    pub time: f64,
    /// Game seconds in this frame.
    pub step: f64,
    /// Milliseconds in this frame.
    pub span: f64,
    /// Milliseconds for each game second, smoothed: 1000 at normal speed.
    pub pace: f64,
    reading: Option<f64>,
    /// Milliseconds and game seconds not yet compared: under a fixed time step, a frame may have
    /// no delta or several.
    owed_span: f64,
    owed_step: f64,
    recent_span: f64,
    recent_step: f64,
    /// Milliseconds by which the last frame was longer than its delta foretold.
    surprise: f64,
    was_odd: bool,
    /// How much the surprise changes from frame to frame. Easing into slow motion adds little.
    noise: f64,
    /// `now`, less the reading.
    offset: f64,
}

impl FrameClock {
    pub fn tick(&mut self, frame: Frame) {
        let delta = if frame.delta.is_finite() {
            frame.delta.abs()
        } else {
            0.0
        };
        let reading = self.reading.replace(frame.now);
        let elapsed = reading.map_or(0.0, |reading| frame.now - reading).max(0.0);
        if reading.is_some() {
            self.owed_span += elapsed;
            self.owed_step += delta;
        } else {
            self.pace = 1000.0;
        }
        if elapsed > 0.0 && delta > 0.0 {
            self.compare(frame.rough);
        }
        // A game that sets its playheads itself may have no delta to give.
        self.step = if delta > 0.0 {
            delta
        } else {
            elapsed / self.pace
        };
        self.time += self.step;
        let now = frame.now + self.offset;
        self.span = if elapsed > 0.0 {
            now - self.now
        } else {
            self.step * self.pace
        };
        self.now = now;
    }

    /// Deltas seldom match the timestamps exactly: `THREE.Clock` reads the time itself, and games
    /// clamp or fix them. One odd frame is a hitch, and two alike are a new pace.
    fn compare(&mut self, rough: bool) {
        let (span, step) = (take(&mut self.owed_span), take(&mut self.owed_step));
        let surprise = span - step * self.pace;
        let odd = surprise.abs() > ODD * self.noise + ROUNDING;
        let changed = odd && self.was_odd && surprise * self.surprise > 0.0;
        let jitter = (surprise - self.surprise).abs().min(self.noise + NOISIER);
        self.noise = self.noise * MEMORY + jitter * (1.0 - MEMORY);
        (self.surprise, self.was_odd) = (surprise, odd);

        if changed || !odd {
            let memory = if changed { 0.0 } else { MEMORY };
            self.recent_span = self.recent_span * memory + span;
            self.recent_step = self.recent_step * memory + step;
            self.pace = self.recent_span / self.recent_step;
        }
        let offset = self.offset - surprise;
        let believed = changed || (odd && !rough) || offset.abs() > HITCH;
        self.offset = if believed { 0.0 } else { offset * (1.0 - PULL) };
    }
}
