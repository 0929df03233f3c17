//! Measures one clip, and flags what may be wrong with it.

use std::ops::Range;

use super::audible::Audibility;
use super::detect::{Novelty, is_double_hit};
use super::level::{SILENCE_POWER, amplitude_db, place_of_largest, power_db, power_ratio};
use super::survey::{Column, Survey};
use crate::manifest::settings::{Mode, Settings};
use crate::manifest::{Clip, ClipFlag, stored_db, stored_seconds};

/// A tail that is still within this of its top when the clip ends is heard to stop.
const CUT_OFF_DB: f32 = -30.0;
/// A tail that was asked to end higher than that is cut off only this far over its asked level.
const OVER_TAIL_DB: f32 = 6.0;

pub struct Gauge<'a> {
    pub survey: &'a Survey,
    pub novelty: &'a Novelty,
    pub audibility: &'a Audibility<'a>,
    pub settings: &'a Settings,
}

impl Gauge<'_> {
    /// The pool is yet to be chosen.
    pub fn measure(&self, file: String, frames: &Range<usize>, attack: usize) -> Clip {
        let Survey { grid, envelope, .. } = self.survey;
        let seconds = |frames: usize| stored_seconds(grid.shape.seconds(frames));
        let blocks = grid.blocks_over(frames);
        let peak = blocks.start + place_of_largest(envelope.peak[blocks.clone()].iter().copied());
        let powers = envelope.power[blocks.clone()].iter();
        let power = powers.map(|&power| f64::from(power)).sum::<f64>() / blocks.len() as f64;
        let spectrum = Column::mean(&self.survey.columns[grid.columns_over(frames)]);
        let peak_frame = (peak * grid.block + grid.block / 2).clamp(frames.start, frames.end);
        Clip {
            file,
            start: seconds(frames.start),
            attack: seconds(attack),
            end: seconds(frames.end),
            duration: seconds(frames.len()),
            peak_db: stored_db(amplitude_db(envelope.peak[peak])),
            rms_db: stored_db(power_db(power as f32)),
            centroid_hz: f64::from(spectrum.moment / (spectrum.power + SILENCE_POWER)).round(),
            time_to_peak: seconds(peak_frame - frames.start),
            gain_db: 0.0,
            flags: self.flags(frames, attack),
            in_pool: false,
            reason: None,
            padding: None,
        }
    }

    fn flags(&self, frames: &Range<usize>, attack: usize) -> Vec<ClipFlag> {
        let Survey { grid, envelope, .. } = self.survey;
        let sounding = grid.columns_over(&(attack..frames.end));
        let cut_off_db = CUT_OFF_DB.max(self.settings.tail_db as f32 + OVER_TAIL_DB);
        let loud = self.audibility.top(sounding.clone()) * power_ratio(cut_off_db);
        // The very last column reaches past the end, where the next attack may be.
        let last = sounding.end.saturating_sub(2).max(sounding.start);
        let ends_loud = self.survey.columns[last].power > loud;
        let is_speech = self.settings.mode == Mode::Phrases;
        let is_double = !is_speech && is_double_hit(*grid, self.novelty, sounding);
        [
            (ClipFlag::DoubleHit, is_double),
            (
                ClipFlag::Clipping,
                envelope.clipping.is_in(grid.blocks_over(frames)),
            ),
            (
                ClipFlag::CutOff,
                ends_loud && self.audibility.is_plain(last, loud),
            ),
        ]
        .into_iter()
        .filter_map(|(flag, is_raised)| is_raised.then_some(flag))
        .collect()
    }
}
