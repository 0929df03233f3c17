//! Ends the layers of a section's lap on that lap's end, so that the next joins them with no click.

use super::region::Region;
use super::window::Window;
use crate::mixer::DECLICK;
use crate::units::Seconds;

/// A file that was cut to its bars misses them by a few frames, once rounded and resampled.
const ROUNDING: Seconds = Seconds(0.0002);
/// A loop that comes round this near to a lap's end was made to fit it.
pub const NEARLY: Seconds = Seconds(0.002);
/// What a codec may add to the end of a file.
const PADDING: Seconds = Seconds(0.1);

#[derive(Debug, Clone, Copy)]
pub struct LapSpan {
    pub begin: Seconds,
    pub end: Seconds,
    pub is_last: bool,
}

impl LapSpan {
    /// For a layer that begins at `begin`, and would be at the unrolled `place` in its file at this
    /// lap's end. `None` if it plays out by itself.
    pub fn cut(self, region: Region, begin: Seconds, place: Seconds) -> Option<Window> {
        let (mut fades_in, mut fades_out) = (false, false);
        if let Some((start, end)) = region.looped {
            let over = place - end + NEARLY;
            let laps = over / (end - start);
            let fits = over > PADDING * -1.0
                && (over < NEARLY * 2.0 || (end - start) * laps.fract() < NEARLY * 2.0);
            (fades_in, fades_out) = (!fits && begin == self.begin, !fits || self.is_last);
        } else if (place - region.end).0.abs() > ROUNDING.0 || region.end <= region.start {
            return None;
        }
        Some(Window {
            opens: (begin, DECLICK * f64::from(fades_in)),
            closes: (self.end, DECLICK * f64::from(fades_out)),
            ..Window::WHOLE
        })
    }
}
