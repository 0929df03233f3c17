//! One stay in a section. All its times are positions on the music's own timeline.

use super::compiled::{CompiledSection, Grid};
use crate::definition::{GridPoint, On};
use crate::mixer::DECLICK;
use crate::playback::{Part, Window};
use crate::units::Seconds;

/// Far under a sample, and far over the rounding of a day's positions.
pub const HAIR: Seconds = Seconds(1e-7);

#[derive(Debug, Clone)]
pub struct Visit {
    /// Counts the visits of a performance.
    pub number: u32,
    pub section: usize,
    pub grid: Grid,
    /// The downbeat of its first lap. It lies before `start` if it was entered part of the way in.
    pub origin: Seconds,
    pub start: Seconds,
    /// Endless until what follows has been planned.
    pub end: Seconds,
    pub has_pickup: bool,
    pub fade_in: Seconds,
    /// With none, it is cut at its end, or rings on if that is the end of a lap.
    pub fade_out: Option<Seconds>,
    /// Whether it goes on into further laps while it fades out, even from the end of one.
    pub is_cross_faded: bool,
    /// For a bridge: the sections that are still to follow.
    pub way: Vec<usize>,
    /// The bar, and the beats into it, at which the last of those is entered.
    pub kept_place: Option<(u32, f64)>,
}

impl Visit {
    pub fn new(number: u32, section: usize, grid: Grid, start: Seconds) -> Self {
        Self {
            number,
            section,
            grid,
            origin: start,
            start,
            end: Seconds::ENDLESS,
            has_pickup: true,
            fade_in: Seconds::ZERO,
            fade_out: None,
            is_cross_faded: false,
            way: Vec::new(),
            kept_place: None,
        }
    }

    /// Has it begin so many beats into its first lap.
    pub fn enter_at(&mut self, beats: f64) {
        (self.origin, self.has_pickup) = (self.start - self.grid.beat * beats, false);
    }

    pub fn is_empty(&self) -> bool {
        self.end <= self.start + HAIR
    }

    /// The whole beats since its origin, and the share of one more.
    pub fn beats_at(&self, position: Seconds) -> (u32, f64) {
        let beats = (position.max(self.start) - self.origin) / self.grid.beat;
        let hair = HAIR / self.grid.beat;
        let whole = (beats + hair) as u32;
        let phase = beats - f64::from(whole);
        (whole, if phase > hair { phase } else { 0.0 })
    }

    /// The first such point after `position`, as if it went on for ever. A lap's end is one, unless
    /// the points are further apart than that.
    pub fn point_after(&self, on: On, position: Seconds) -> Seconds {
        let (lap, mut least) = (self.grid.lap(), self.start - HAIR);
        let beats = match on {
            On::Named(GridPoint::Now) => return position.max(self.start),
            On::Named(GridPoint::Beat) => 1.0,
            On::Named(GridPoint::Bar) => self.grid.beats_per_bar.into(),
            On::Named(GridPoint::End) => {
                least = self.start + HAIR;
                self.grid.beats_per_lap().into()
            }
            On::Beats(beats) => beats,
        };
        let (from, step) = ((position + HAIR).max(least), self.grid.beat * beats);
        let lap = lap.max(step);
        let lap_start = self.origin + lap * ((from - self.origin) / lap).floor();
        lap_start + (step * ((from - lap_start) / step).ceil()).min(lap)
    }

    pub fn part<Event>(&self, section: &CompiledSection<Event>, seed: i64) -> Part<Event> {
        let (begin, lap) = (self.origin - section.pickup, self.grid.lap());
        let laps_until = |end: Seconds| ((end - HAIR - self.origin) / lap).ceil();
        let ends_with_lap = laps_until(self.end + HAIR * 2.0) != laps_until(self.end);
        let closes = match self.fade_out {
            None if ends_with_lap => Window::WHOLE.closes,
            fade => (self.end - begin, fade.unwrap_or_default().max(DECLICK)),
        };
        let opens = match self.start - begin {
            entry if entry > HAIR && !self.has_pickup => (entry, self.fade_in.max(DECLICK)),
            _ => (Seconds::ZERO, self.fade_in),
        };
        let goes_on = self.is_cross_faded || (!ends_with_lap && closes.1 > DECLICK);
        let laps = laps_until(self.end + closes.1 * f64::from(goes_on)) as u32;
        Part {
            seed: seed.wrapping_add(self.number.into()),
            event: section.event.clone(),
            begin,
            is_for_attack: false,
            anchor: self.start,
            window: Window {
                opens,
                closes,
                laps,
                lap_length: section.pickup + lap,
            },
        }
    }
}
