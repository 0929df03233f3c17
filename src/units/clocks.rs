//! Moments. Two on one clock differ by `Seconds`; they cannot be added, nor compared across clocks.

use super::{Seconds, quantity, sum};

quantity! {
    /// A moment on the audio context's clock, in seconds. It stands still while the context does.
    AudioTime
}

quantity! {
    /// A moment on the `performance.now()` clock, held in seconds.
    PageTime
}

sum!(AudioTime + Seconds = AudioTime);
sum!(AudioTime - Seconds = AudioTime);
sum!(AudioTime - AudioTime = Seconds);
sum!(PageTime + Seconds = PageTime);
sum!(PageTime - PageTime = Seconds);

impl AudioTime {
    pub const ZERO: Self = Self(0.0);
    pub const NEVER: Self = Self(f64::INFINITY);
}

impl PageTime {
    pub fn from_milliseconds(milliseconds: f64) -> Self {
        Self(milliseconds / 1000.0)
    }
}

/// A stretch of the audio clock. A loop's ends at `AudioTime::NEVER`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub start: AudioTime,
    pub end: AudioTime,
}

impl Span {
    pub fn endless(start: AudioTime) -> Self {
        let end = AudioTime::NEVER;
        Self { start, end }
    }
}
