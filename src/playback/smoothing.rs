use super::backend::{Change, Moment};
use crate::units::Seconds;

/// Time constants. Movement arrives once a frame, and must be smoothed over that.
pub const CONTROL_GLIDE: Seconds = Seconds(0.006);
const MOVEMENT_GLIDE: Seconds = Seconds(0.02);
/// The time that a bound value takes to follow a step of its parameter: a slow frame's.
pub const PARAMETER_EASE: Seconds = Seconds(0.03);
/// 0.02 dB.
const INAUDIBLE: f64 = 0.002;

/// What one of a voice's values may do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    /// The voice is not sounding yet.
    Jump,
    Glide(Seconds),
    /// For a value that is given on every frame. While it keeps changing, it is written only in
    /// steps of over this size; once it holds still, it is written as it is.
    Drift(f64),
}

/// Says which changes of a value are worth writing, because each is queued for the audio thread.
#[derive(Debug, Clone, Copy)]
pub struct Smoothed {
    written: f64,
    latest: f64,
}

impl Smoothed {
    pub const UNWRITTEN: Self = Self {
        written: f64::NAN,
        latest: f64::NAN,
    };

    pub fn change_to(&mut self, value: f64, motion: Motion, moment: Moment) -> Option<Change> {
        let holds_still = std::mem::replace(&mut self.latest, value) == value;
        let distance = (value - self.written).abs();
        let is_audible = distance > self.written.abs() * INAUDIBLE;
        let change = match motion {
            Motion::Jump if value != self.written => Change::Jump(moment.now),
            Motion::Glide(time_constant) if is_audible => Change::Glide(moment.soon, time_constant),
            Motion::Drift(step) if is_audible && (holds_still || distance > step) => {
                Change::Glide(moment.soon, MOVEMENT_GLIDE)
            }
            _ => return None,
        };
        self.written = value;
        Some(change)
    }
}
