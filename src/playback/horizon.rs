use super::backend::Device;
use crate::units::{AudioTime, Seconds};

/// How far ahead sources are made. A hidden tab's timers may fire only once a second.
pub const REACH: Seconds = Seconds(3.0);
/// It moves on when this much is left, which is the longest stall that it always outlasts.
const LEAST_REACH: Seconds = Seconds(2.5);
/// The call that moves it comes this much after it may move, since the clock is read in steps.
const CALL_MARGIN: Seconds = Seconds(0.1);

/// The time up to which sounds have sources and are known to the duckers.
#[derive(Debug, Default)]
pub struct Horizon {
    pub time: AudioTime,
    has_work_beyond: bool,
}

impl Horizon {
    /// For an offline context, which may render to its end before any call could come.
    pub fn endless() -> Self {
        Self {
            time: AudioTime::NEVER,
            has_work_beyond: false,
        }
    }

    pub fn is_endless(&self) -> bool {
        self.time == AudioTime::NEVER
    }

    /// Moves on if it is due to. Returns where it was, if anything lay beyond that.
    pub fn advance(&mut self, now: AudioTime) -> Option<AudioTime> {
        if self.time >= now + LEAST_REACH {
            return None;
        }
        let before = std::mem::replace(&mut self.time, now + REACH);
        std::mem::take(&mut self.has_work_beyond).then_some(before)
    }

    /// Makes sure that it is moved on in time for something that begins at `time`.
    pub fn expect(&mut self, time: AudioTime, device: &mut impl Device) {
        let is_beyond = time > self.time && time < AudioTime::NEVER;
        if is_beyond && !std::mem::replace(&mut self.has_work_beyond, true) {
            device.call_at(self.time - LEAST_REACH + CALL_MARGIN);
        }
    }
}
