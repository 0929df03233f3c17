//! A number on its way from one value to another, on the audio clock.

use crate::units::{AudioTime, Seconds, Span};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glide {
    pub from: f64,
    pub to: f64,
    pub span: Span,
}

impl Glide {
    pub const fn resting_at(value: f64) -> Self {
        let (start, end) = (AudioTime::ZERO, AudioTime::ZERO);
        Self {
            from: value,
            to: value,
            span: Span { start, end },
        }
    }

    /// Goes on from wherever it is at `start`. With no duration, it is there at once.
    pub fn head_for(&mut self, to: f64, start: AudioTime, duration: Seconds) {
        let (from, end) = (self.value_at(start), start + duration);
        *self = Self::resting_at(to);
        if end > start {
            (self.from, self.span) = (from, Span { start, end });
        }
    }

    pub fn value_at(&self, time: AudioTime) -> f64 {
        let Span { start, end } = self.span;
        if time >= end {
            return self.to;
        }
        let progress = (time - start).max(Seconds::ZERO) / (end - start);
        self.from * (1.0 - progress) + self.to * progress
    }

    /// When it has a value, or is nearest to it.
    pub fn time_of(&self, value: f64) -> AudioTime {
        let progress = (value - self.from) / (self.to - self.from);
        let progress = if progress > 0.0 { progress } else { 0.0 };
        (self.span.start + (self.span.end - self.span.start) * progress).min(self.span.end)
    }

    /// For a pause from `since`, which it goes on from.
    pub fn wait(&mut self, since: AudioTime, pause: Seconds) {
        let Span { start, end } = &mut self.span;
        if *end > since {
            (*start, *end) = (*start + pause, *end + pause);
        }
    }
}
