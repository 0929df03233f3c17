//! How early a game must ask for a sound, apart from the time that it takes to reach the ear.

use crate::units::{PageTime, Seconds};

/// Allowed for at any frame rate. The contact tracker counts on at least this much.
const LEAST_MARGIN: Seconds = Seconds(0.05);
const MOST_MARGIN: Seconds = Seconds(0.35);
/// Frames' worth allowed for: the next frame, and the lag between its timestamp and its callback.
const FRAMES: f64 = 2.0;
/// A longer gap is a hidden tab or a loading screen, and says nothing about frames.
const LONGEST_FRAME: Seconds = Seconds(1.0);
/// The time in which a long frame is half forgotten.
const HALF_LIFE: Seconds = Seconds(3.0);
/// A longer pre-roll is a swell, not a footstep's. Allowing for it would have every other sound
/// announced so early that a change of mind could not be met.
const LONGEST_PRE_ROLL: Seconds = Seconds(0.25);

#[derive(Debug, Default)]
pub struct LookAhead {
    last_frame: Option<PageTime>,
    longest_recent_frame: Seconds,
    pre_roll: Seconds,
}

impl LookAhead {
    pub fn note_frame(&mut self, page_now: PageTime) {
        let length = (self.last_frame.replace(page_now)).map(|last| page_now - last);
        if let Some(length) = length.filter(|&length| length < LONGEST_FRAME) {
            let remembered = self.longest_recent_frame * (-(length / HALF_LIFE)).exp2();
            self.longest_recent_frame = length.max(remembered);
        }
    }

    pub fn note_pre_roll(&mut self, pre_roll: Seconds) {
        if pre_roll <= LONGEST_PRE_ROLL {
            self.pre_roll = self.pre_roll.max(pre_roll);
        }
    }

    pub fn margin(&self) -> Seconds {
        let frames = self.longest_recent_frame * FRAMES;
        self.pre_roll + frames.max(LEAST_MARGIN).min(MOST_MARGIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn margin_after(lengths: impl IntoIterator<Item = f64>) -> f64 {
        let (mut look_ahead, mut now) = (LookAhead::default(), PageTime(0.0));
        look_ahead.note_frame(now);
        for length in lengths {
            now = now + Seconds(length);
            look_ahead.note_frame(now);
        }
        look_ahead.margin().0
    }

    #[test]
    fn slow_frames_widen_the_margin_until_they_are_forgotten() {
        assert_eq!(margin_after([0.016; 60]), LEAST_MARGIN.0);
        assert_eq!(margin_after([0.0625, 0.125]), 0.25);
        assert_eq!(
            margin_after([0.125].into_iter().chain([0.016; 600])),
            LEAST_MARGIN.0
        );
    }

    #[test]
    fn a_hidden_tab_is_not_a_frame() {
        assert_eq!(margin_after([0.016, 30.0, 0.016]), LEAST_MARGIN.0);
    }
}
