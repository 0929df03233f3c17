//! How long a game may go between the frames in which it can ask for a sound.

/// Seconds allowed for at any frame rate. The contact tracker counts on at least this much.
const LEAST_MARGIN: f64 = 0.05;
const MOST_MARGIN: f64 = 0.35;
/// Frames' worth allowed for: the next frame, and the lag between its timestamp and its callback.
const FRAMES: f64 = 2.0;
/// A longer gap is a hidden tab or a loading screen, and says nothing about frames.
const LONGEST_FRAME: f64 = 1.0;
/// Seconds in which a long frame is half forgotten.
const HALF_LIFE: f64 = 3.0;

#[derive(Debug, Default)]
pub struct FramePace {
    last_frame: Option<f64>,
    longest_recent: f64,
}

impl FramePace {
    pub fn note_frame(&mut self, page_now: f64) {
        let length = self
            .last_frame
            .replace(page_now)
            .map(|last| page_now - last);
        if let Some(length) = length.filter(|&length| length < LONGEST_FRAME) {
            self.longest_recent = length.max(self.longest_recent * (-length / HALF_LIFE).exp2());
        }
    }

    /// Seconds to look ahead, on top of the time that a sound needs to reach the ear.
    pub fn margin(&self) -> f64 {
        (FRAMES * self.longest_recent).clamp(LEAST_MARGIN, MOST_MARGIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn margin_after(lengths: impl IntoIterator<Item = f64>) -> f64 {
        let (mut pace, mut now) = (FramePace::default(), 0.0);
        pace.note_frame(now);
        for length in lengths {
            now += length;
            pace.note_frame(now);
        }
        pace.margin()
    }

    #[test]
    fn slow_frames_widen_the_margin_until_they_are_forgotten() {
        assert_eq!(margin_after([0.016; 60]), LEAST_MARGIN);
        assert_eq!(margin_after([0.0625, 0.125]), 0.25);
        assert_eq!(
            margin_after([0.125].into_iter().chain([0.016; 600])),
            LEAST_MARGIN
        );
    }

    #[test]
    fn a_hidden_tab_is_not_a_frame() {
        assert_eq!(margin_after([0.016, 30.0, 0.016]), LEAST_MARGIN);
    }
}
