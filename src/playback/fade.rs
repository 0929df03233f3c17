use crate::mixer::{Envelope, Rewrite};
use crate::units::{AudioTime, Span};

/// A voice's way in and its ways out, as one line that never jumps.
#[derive(Debug, Default)]
pub struct Fade {
    fade_in: Option<Span>,
    fades_out: Vec<Span>,
    /// Most voices never need one.
    envelope: Option<Envelope>,
}

impl Fade {
    pub fn coming_in(span: Span, now: AudioTime) -> Self {
        let mut envelope = Envelope::starting(now, 0.0);
        envelope.ramp(span.start, span.end - span.start, 1.0);
        Self {
            fade_in: Some(span),
            fades_out: Vec::new(),
            envelope: Some(envelope),
        }
    }

    pub fn fades_out(&self) -> &[Span] {
        &self.fades_out
    }

    /// Follows the product of the fades from `from` on. `is_sounding` says whether it must go on
    /// from the level that it had there.
    pub fn set_fades_out(&mut self, fades_out: Vec<Span>, from: AudioTime, is_sounding: bool) {
        if fades_out == self.fades_out {
            return;
        }
        self.fades_out = fades_out;
        let mut envelope = self
            .envelope
            .take()
            .unwrap_or_else(|| Envelope::starting(from, 1.0));
        envelope.hold(from);
        if !is_sounding {
            envelope.line_to(from, self.level_at(from));
        }
        let mut time = from;
        while let Some(corner) = self.corner_after(time) {
            envelope.line_to(corner, self.level_at(corner));
            time = corner;
        }
        self.envelope = Some(envelope);
    }

    pub fn take_rewrite(&mut self, now: AudioTime) -> Option<Rewrite<'_>> {
        self.envelope.as_mut()?.take_rewrite(now)
    }

    fn level_at(&self, time: AudioTime) -> f64 {
        let progress =
            |span: &Span| ((time - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
        let level = self.fade_in.as_ref().map_or(1.0, progress);
        (self.fades_out.iter()).fold(level, |level, span| level * (1.0 - progress(span)))
    }

    fn corner_after(&self, time: AudioTime) -> Option<AudioTime> {
        let mut next = AudioTime::NEVER;
        for span in self.fade_in.iter().chain(&self.fades_out) {
            for corner in [span.start, span.end] {
                if corner > time {
                    next = next.min(corner);
                }
            }
        }
        (next < AudioTime::NEVER).then_some(next)
    }
}
