/// Maps the audio clock onto an instance's timeline. It needs no nodes and no ticking, so a
/// virtual voice keeps its place for free.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Playhead {
    /// The moment from which it moves at `rate`. Until then it rests at `position`.
    time: f64,
    position: f64,
    rate: f64,
    paused_at: Option<f64>,
}

impl Playhead {
    pub fn new(time: f64, position: f64, rate: f64) -> Self {
        Self {
            time,
            position,
            rate,
            paused_at: None,
        }
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// How long it has been paused at `time`: 0 if it is moving.
    pub fn paused_for(&self, time: f64) -> f64 {
        self.paused_at.map_or(0.0, |since| time - since)
    }

    pub fn position_at(&self, time: f64) -> f64 {
        self.position + (self.paused_at.unwrap_or(time) - self.time).max(0.0) * self.rate
    }

    /// When it reaches `position`: never while paused, and for one already passed, a time no
    /// later than the last change.
    pub fn time_of(&self, position: f64) -> f64 {
        match self.paused_at {
            Some(_) => f64::INFINITY,
            None => self.time + (position - self.position).max(0.0) / self.rate,
        }
    }

    pub fn set_rate(&mut self, time: f64, rate: f64) {
        self.position = self.position_at(time);
        self.time = self.time.max(self.paused_at.unwrap_or(time));
        self.rate = rate;
    }

    pub fn pause(&mut self, time: f64) {
        self.set_rate(time, self.rate);
        self.paused_at.get_or_insert(time);
    }

    /// Returns how long it was paused.
    pub fn resume(&mut self, time: f64) -> f64 {
        let paused_for = self.paused_for(time);
        self.paused_at = None;
        self.time += paused_for;
        paused_for
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_rate_keeps_the_place() {
        let mut playhead = Playhead::new(1.0, 0.0, 1.0);
        playhead.set_rate(3.0, 2.0);
        assert_eq!(
            (playhead.position_at(4.0), playhead.time_of(6.0)),
            (4.0, 5.0)
        );
    }

    #[test]
    fn a_change_of_rate_does_not_move_a_start_that_is_still_to_come() {
        let mut playhead = Playhead::new(5.0, 1.0, 1.0);
        playhead.set_rate(3.0, 0.5);
        assert_eq!((playhead.time_of(1.0), playhead.time_of(2.0)), (5.0, 7.0));
    }

    #[test]
    fn a_pause_delays_everything_by_its_length() {
        let (mut begun, mut scheduled) =
            (Playhead::new(0.0, 0.0, 1.0), Playhead::new(3.0, 0.0, 1.0));
        for playhead in [&mut begun, &mut scheduled] {
            playhead.pause(2.0);
            playhead.set_rate(5.0, 1.0);
            assert_eq!(playhead.resume(12.0), 10.0);
        }
        assert_eq!(
            (begun.position_at(13.0), scheduled.time_of(0.0)),
            (3.0, 13.0)
        );
    }
}
