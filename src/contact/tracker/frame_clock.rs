//! How a game's time, the sum of its deltas, runs against the `performance.now()` clock.

/// Two frames whose paces differ by less than this run at the same pace.
const SAME_PACE: f64 = 0.01;
/// How much of the pace's history each unsteady frame keeps.
const MEMORY: f64 = 0.96;
/// The share of its error that a rough clock reading corrects.
const PULL: f64 = 0.1;
/// Milliseconds of error past which a rough reading is believed: it is a hitch, not jitter.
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
    last_pace: f64,
    steady: bool,
    recent_span: f64,
    recent_step: f64,
}

impl FrameClock {
    pub fn tick(&mut self, frame: Frame) {
        let delta = if frame.delta.is_finite() {
            frame.delta.abs()
        } else {
            0.0
        };
        let reading = self.reading.replace(frame.now);
        let elapsed = reading.map_or(0.0, |reading| frame.now - reading);
        // A game that sets its playheads itself may have no delta to give.
        self.step = if delta > 0.0 {
            delta
        } else {
            elapsed.abs() / 1000.0
        };
        self.time += self.step;

        if elapsed <= 0.0 {
            // The first frame, or a second update within one frame.
            if self.pace == 0.0 {
                self.pace = 1000.0;
            }
            (self.now, self.span) = (frame.now, self.step * self.pace);
            return;
        }

        let pace = elapsed / self.step;
        let expected = self.now + self.step * self.pace;
        let (now, changed) = if frame.rough {
            let hitch = (frame.now - expected).abs() > HITCH;
            let pull = if hitch { 1.0 } else { PULL };
            (expected + (frame.now - expected) * pull, hitch)
        } else {
            // When deltas follow the timestamps exactly, a new pace is slow motion and not noise.
            let steady = (pace - self.last_pace).abs() < SAME_PACE * pace;
            let changed = steady || self.steady;
            (self.steady, self.last_pace) = (steady, pace);
            (frame.now, changed)
        };
        let memory = if changed { 0.0 } else { MEMORY };
        self.recent_span = self.recent_span * memory + elapsed;
        self.recent_step = self.recent_step * memory + self.step;
        self.pace = self.recent_span / self.recent_step;
        (self.now, self.span) = (now, now - self.now);
    }
}
