use crate::mixer::DECLICK;
use crate::units::{Seconds, quarter_sine};

/// The stretch of its timeline in which a sound is heard. Unlike a stop, it follows pauses and
/// rates by itself, and can be taken back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    /// Each is a position, and the length of the fade that begins there.
    pub opens: (Seconds, Seconds),
    pub closes: (Seconds, Seconds),
    /// How many laps it has, if it is a repeat.
    pub laps: u32,
    /// How long after its begin each of those is cut. A tail rings on past that.
    pub lap_length: Seconds,
}

impl Window {
    pub const WHOLE: Self = Self {
        opens: (Seconds::ZERO, Seconds::ZERO),
        closes: (Seconds::ENDLESS, Seconds::ZERO),
        laps: u32::MAX,
        lap_length: Seconds::ENDLESS,
    };

    pub fn end(&self) -> Seconds {
        self.closes.0 + self.closes.1
    }

    pub fn corners(&self) -> [Seconds; 4] {
        let (opens, closes) = (self.opens, self.closes);
        [opens.0, opens.0 + opens.1, closes.0, self.end()]
    }

    pub fn volume_at(&self, position: Seconds) -> f64 {
        rise(position - self.opens.0, self.opens.1) * rise(self.end() - position, self.closes.1)
    }
}

/// A fade keeps the power of two sounds that differ. The shortest is straight, which keeps the
/// level of two that are the same.
fn rise(elapsed: Seconds, length: Seconds) -> f64 {
    if elapsed >= length - Seconds(1e-9) {
        return 1.0;
    }
    let share = if elapsed > Seconds::ZERO {
        elapsed / length
    } else {
        0.0
    };
    if length > DECLICK {
        quarter_sine(share)
    } else {
        share
    }
}
