//! The map from the page's clock to the audio clock. Both are in seconds here.

/// One reading moves the estimate as if it were at most this far off, so outliers barely count.
const TRUSTED_ERROR: f64 = 0.001;
/// How many readings the settled estimate averages over: two seconds of frames.
const MEMORY: f64 = 128.0;
/// A run of readings this far off on one side is a real jump, such as an underrun.
const JUMP: f64 = 0.004;
const JUMP_READINGS: i32 = 4;
/// Readings closer together than this repeat one another.
const FRESH_AFTER: f64 = 0.008;
/// After a gap this long, drift may exceed the noise of a single reading.
const STALE_AFTER: f64 = 5.0;

/// Estimates which moment of the audio clock is leaving the speakers at a moment of page time.
/// Raw readings jitter, and `currentTime` moves in blocks of about 10 ms, so they are averaged.
#[derive(Debug, Default)]
pub struct ClockMap {
    offset: f64,
    readings: f64,
    last_read: f64,
    /// Signed length of the present run of far-off readings.
    run: i32,
}

impl ClockMap {
    /// Call when the audio clock has stood still.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn wants_reading(&self, page_now: f64) -> bool {
        self.readings == 0.0 || page_now - self.last_read >= FRESH_AFTER
    }

    /// Notes that at `page_now`, audio time minus page time at the speakers read `offset`.
    pub fn observe(&mut self, page_now: f64, offset: f64) {
        let error = offset - self.offset;
        let side = if error.abs() > JUMP {
            error.signum() as i32
        } else {
            0
        };
        self.run = if side * self.run > 0 {
            self.run + side
        } else {
            side
        };
        if self.readings == 0.0
            || self.run.abs() >= JUMP_READINGS
            || page_now - self.last_read > STALE_AFTER
        {
            (self.offset, self.readings, self.run) = (offset, 1.0, 0);
        } else {
            self.readings = (self.readings + 1.0).min(MEMORY);
            self.offset += error.clamp(-TRUSTED_ERROR, TRUSTED_ERROR) / self.readings;
        }
        self.last_read = page_now;
    }

    /// `None` until there has been a reading.
    pub fn audio_time_at(&self, page_time: f64) -> Option<f64> {
        (self.readings > 0.0).then_some(page_time + self.offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::SplitMix64;

    /// Feeds frames at 60 fps with ±1 ms of noise, and returns the last error in milliseconds.
    fn run(map: &mut ClockMap, frames: std::ops::Range<i32>, truth: impl Fn(f64) -> f64) -> f64 {
        let mut random = SplitMix64::new(1);
        let mut error = f64::NAN;
        for frame in frames {
            let now = f64::from(frame) / 60.0;
            let outlier = if frame % 50 == 49 { 0.02 } else { 0.0 };
            map.observe(now, truth(now) + random.bipolar() * 0.001 + outlier);
            error = map.audio_time_at(now).unwrap() - now - truth(now);
        }
        error.abs() * 1000.0
    }

    #[test]
    fn noise_and_outliers_average_away_while_drift_is_followed() {
        let drifting = |now: f64| -3.0 + now * 100e-6;
        assert!(run(&mut ClockMap::default(), 0..6000, drifting) < 0.4);
    }

    #[test]
    fn a_jump_is_followed_within_a_few_frames() {
        let mut map = ClockMap::default();
        run(&mut map, 0..600, |_| 0.0);
        assert!(run(&mut map, 600..610, |_| -0.03) < 1.0);
    }
}
