use crate::units::{PageTime, Seconds};

/// One reading moves the estimate as if it were no further off than this, or than twice the noise.
const TRUSTED_ERROR: f64 = 0.001;
/// How many readings the settled estimate averages over: two seconds of frames.
const MEMORY: f64 = 128.0;
/// The first readings are all taken at their word, because the noise is not known yet.
const FIRST_READINGS: f64 = 8.0;
/// A run of readings that are all this many times the trusted error off, on one side, is a real
/// jump, such as an underrun.
const JUMP: f64 = 3.0;
const JUMP_READINGS: i32 = 4;
/// After a gap this long, drift may exceed the noise of a single reading.
const STALE_AFTER: Seconds = Seconds(5.0);

/// The steady value behind noisy readings of the difference between two clocks. The noise is under
/// a millisecond in one browser, and whole bursts of audio in another.
#[derive(Debug, Default, Clone, Copy)]
pub struct Average {
    value: f64,
    noise: f64,
    readings: f64,
    last_read: PageTime,
    /// Signed length of the present run of far-off readings.
    run: i32,
}

impl Average {
    /// `None` until there has been a reading.
    pub fn value(&self) -> Option<Seconds> {
        (self.readings > 0.0).then_some(Seconds(self.value))
    }

    pub fn observe(&mut self, page_now: PageTime, reading: Seconds) {
        let (error, trusted) = (reading.0 - self.value, TRUSTED_ERROR.max(2.0 * self.noise));
        let side = i32::from(error > JUMP * trusted) - i32::from(error < -JUMP * trusted);
        self.run = side + if side * self.run > 0 { self.run } else { 0 };
        let is_stale = page_now - std::mem::replace(&mut self.last_read, page_now) > STALE_AFTER;
        if self.readings == 0.0 || self.run.abs() >= JUMP_READINGS || is_stale {
            (self.value, self.readings, self.run) = (reading.0, 1.0, 0);
            return;
        }
        self.readings = (self.readings + 1.0).min(MEMORY);
        // Readings a whole burst apart are noise, and those further apart are a jump or an outlier.
        let limit = if self.readings <= FIRST_READINGS {
            0.02
        } else {
            trusted
        };
        let error = error.clamp(-limit, limit);
        self.value += error / self.readings;
        self.noise += (error.abs() - self.noise) / self.readings.min(16.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::SplitMix64;

    /// Feeds frames at 60 fps, and returns the last error in milliseconds.
    fn run(
        average: &mut Average,
        frames: std::ops::Range<i32>,
        noise: f64,
        truth: impl Fn(f64) -> f64,
    ) -> f64 {
        let mut random = SplitMix64::new(1);
        let mut error = f64::NAN;
        for frame in frames {
            let now = f64::from(frame) / 60.0;
            let outlier = if frame % 50 == 49 { 0.02 } else { 0.0 };
            let reading = truth(now) + random.bipolar() * noise + outlier;
            average.observe(PageTime(now), Seconds(reading));
            error = average.value().unwrap().0 - truth(now);
        }
        error.abs() * 1000.0
    }

    #[test]
    fn noise_and_outliers_average_away_while_drift_is_followed() {
        let drifting = |now: f64| -3.0 + now * 100e-6;
        assert!(run(&mut Average::default(), 0..6000, 0.001, drifting) < 0.4);
    }

    #[test]
    fn a_clock_that_moves_in_long_hops_is_not_taken_to_jump() {
        let mut average = Average::default();
        for end in (120..3000).step_by(120) {
            assert!(run(&mut average, end - 120..end, 0.01, |_| 1.0) < 2.0);
        }
    }

    #[test]
    fn a_jump_is_followed_within_a_few_frames() {
        let mut average = Average::default();
        run(&mut average, 0..600, 0.001, |_| 0.0);
        assert!(run(&mut average, 600..610, 0.001, |_| -0.03) < 1.0);
    }
}
