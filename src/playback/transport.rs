use crate::units::{AudioTime, Seconds};

/// Maps the audio clock onto a timeline. It needs no nodes and no ticking, so a virtual sound keeps
/// its place for free.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transport {
    /// The moment from which it moves at `rate`. Until then it rests at `position`.
    pub time: AudioTime,
    pub position: Seconds,
    pub rate: f64,
}

impl Transport {
    pub fn position_at(&self, time: AudioTime) -> Seconds {
        self.position + (time - self.time).max(Seconds::ZERO) * self.rate
    }

    /// For a position that it passed before the last change, the time of that change.
    pub fn time_of(&self, position: Seconds) -> AudioTime {
        self.time + (position - self.position).max(Seconds::ZERO) / self.rate
    }

    pub fn set_rate(&mut self, time: AudioTime, rate: f64) {
        (self.position, self.time, self.rate) = (self.position_at(time), self.time.max(time), rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starting(time: f64, position: f64) -> Transport {
        Transport {
            time: AudioTime(time),
            position: Seconds(position),
            rate: 1.0,
        }
    }

    #[test]
    fn a_change_of_rate_keeps_the_place() {
        let mut transport = starting(1.0, 0.0);
        transport.set_rate(AudioTime(3.0), 2.0);
        assert_eq!(transport.position_at(AudioTime(4.0)), Seconds(4.0));
        assert_eq!(transport.time_of(Seconds(6.0)), AudioTime(5.0));
    }

    #[test]
    fn a_change_of_rate_does_not_move_a_start_that_is_still_to_come() {
        let mut transport = starting(5.0, 1.0);
        transport.set_rate(AudioTime(3.0), 0.5);
        let times = [1.0, 2.0].map(|position| transport.time_of(Seconds(position)).0);
        assert_eq!(times, [5.0, 7.0]);
    }
}
