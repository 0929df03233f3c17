//! One pass of one contact, from its announcement until it is too old to matter.

use super::blend::Room;
use super::frame_clock::FrameClock;
use super::lane::{Lane, Mark};

/// Milliseconds by which a contact must move to be worth announcing again.
const MOVED: f64 = 20.0;
/// The engine's look-ahead is the time that a sound needs to reach the ear, plus 50 ms for the wait
/// between frames. Once those are spent the sound may have begun; this many milliseconds of them
/// can be counted on, since an abort comes some way into its frame.
const MARGIN: f64 = 40.0;
/// The most milliseconds that a sound is taken to need to reach the ear: Bluetooth at its slowest.
const LONGEST_DELAY: f64 = 350.0;
/// The same once the playhead has stopped. A step that never comes is worse than one heard twice,
/// so only an ordinary device's delay is allowed for.
const USUAL_DELAY: f64 = 60.0;
/// Game seconds without a movement that mean a stop, and not the gap between fixed time steps.
const STOPPED: f64 = 0.04;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum State {
    /// Ahead of the playhead, and told with this id.
    Announced(u32),
    /// Ahead, and kept quiet because it would double another lane's step.
    Muted,
    /// Over, and it may have sounded.
    Past,
    /// Over, and it was kept quiet.
    Skipped,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Keep,
    /// It has happened, or stands in for another lane's step.
    Settle,
    /// It won't happen, but its sound may have begun.
    Abandon,
    /// It leaves no trace, and may be announced afresh.
    Forget,
}

#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub lane: usize,
    pub mark: Mark,
    /// Which pass of the mark it is. NaN once meeting the mark there would be a new contact.
    pub lap: f64,
    pub direction: f64,
    /// In game seconds.
    pub due: f64,
    /// As announced, in milliseconds.
    pub time: f64,
    pub room: Room,
    pub state: State,
    /// Whether its sound has begun, if whoever plays it has said.
    pub begun: Option<bool>,
}

impl Step {
    pub fn sounds(&self) -> bool {
        matches!(self.state, State::Announced(_) | State::Past)
    }

    fn is_over(&self) -> bool {
        matches!(self.state, State::Past | State::Skipped)
    }

    /// Whether the playhead has turned round or jumped since it passed this step.
    pub fn is_left_behind(&self, lane: &Lane) -> bool {
        self.is_over() && (lane.jumped || lane.rate * self.direction < 0.0)
    }

    fn has_begun(&self, lane: &Lane, now: f64, horizon: f64) -> bool {
        let delay = if lane.still > STOPPED {
            USUAL_DELAY
        } else {
            LONGEST_DELAY
        };
        let guess = self.time - now < (horizon - MARGIN).min(delay).max(0.0);
        self.sounds() && self.begun.unwrap_or(guess)
    }

    /// `heard` says that its name has weight enough, and `relieved` that another lane leads it.
    pub fn judge(
        &self,
        lane: &Lane,
        heard: bool,
        relieved: bool,
        clock: &FrameClock,
        horizon: f64,
    ) -> Verdict {
        if self.is_over() {
            let room = self.room.same_name.max(self.room.other_name);
            let stale = clock.time - clock.step > self.due + room;
            return if stale {
                Verdict::Forget
            } else {
                Verdict::Keep
            };
        }

        let begun = self.has_begun(lane, clock.now, horizon);
        let playing = lane.present && lane.weight > 0.0 && heard;
        let offset = lane.offset(self.mark.phase, self.lap);
        let lead = offset / lane.rate * clock.pace;
        let moved = lane.rate == 0.0 || (clock.now + lead - self.time).abs() > MOVED;

        if playing && lane.passed(self.mark.phase, self.lap) {
            let again = moved && !begun && self.sounds() && lane.remaining > 0.0;
            return if again {
                Verdict::Forget
            } else {
                Verdict::Settle
            };
        }
        let coming = playing
            && offset * self.direction > 0.0
            && lane.rate * self.direction >= 0.0
            && !lane.ends_before(self.mark.phase, self.lap)
            && !(lane.jumped && moved && lead > horizon);
        match (coming, begun) {
            (true, false) if moved && clock.step > 0.0 => Verdict::Forget,
            (true, _) => Verdict::Keep,
            (false, true) if relieved => Verdict::Settle,
            (false, true) => Verdict::Abandon,
            (false, false) => Verdict::Forget,
        }
    }
}
