//! Which beats have reached the speakers. That lags what is being rendered, so it needs to know how
//! the music moved a moment ago.

use super::visit::{HAIR, Visit};
use crate::playback::{Prospect, Transport};
use crate::units::{AudioTime, Seconds};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub section: usize,
    pub bar: u32,
    pub beat: u32,
    /// The share of that beat which has passed.
    pub phase: f64,
}

/// A beat, the start of a section, or both.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Beat {
    pub place: Place,
    pub time: AudioTime,
    pub is_beat: bool,
    pub is_entry: bool,
}

#[derive(Debug, Default)]
pub struct Heard {
    /// In order. A pause has a rate of 0.
    paces: Vec<Transport>,
    told_until: Option<Seconds>,
}

impl Place {
    pub(super) fn of(visit: &Visit, position: Seconds) -> Self {
        let (whole, phase) = visit.beats_at(position);
        let ((bar, beat), section) = (visit.grid.bar_and_beat(whole), visit.section);
        Self {
            section,
            bar,
            beat,
            phase,
        }
    }
}

impl Heard {
    pub fn note<Event>(&mut self, prospect: &Prospect<Event>, forgotten: Seconds) {
        let mut pace = prospect.transport;
        if let Some(since) = prospect.paused_since {
            (pace.time, pace.rate) = (since, 0.0);
        }
        self.paces.retain(|each| each.time < pace.time);
        self.paces.push(pace);
        let past = self.paces.partition_point(|each| each.position < forgotten);
        self.paces.drain(..past.max(1) - 1);
    }

    pub fn position_at(&self, time: AudioTime) -> Seconds {
        let next = self.paces.partition_point(|each| each.time <= time);
        (self.paces.get(next.max(1) - 1)).map_or(Seconds::ZERO, |pace| pace.position_at(time))
    }

    /// The next that has not been told, if it has been heard by `time`.
    pub fn take_beat(&mut self, visits: &[Visit], time: AudioTime) -> Option<Beat> {
        let told = self.told_until.unwrap_or(Seconds(-1.0));
        for visit in visits.iter().filter(|visit| !visit.is_empty()) {
            let is_start = visit.start > told + HAIR;
            let position = match is_start {
                true => visit.start,
                false => visit.origin + visit.grid.beat * f64::from(visit.beats_at(told).0 + 1),
            };
            if position >= visit.end - HAIR {
                continue;
            }
            let mut moving = self.paces.iter().filter(|each| each.rate > 0.0);
            let pace = (moving.clone().rfind(|each| each.position <= position)).or(moving.next())?;
            let heard_at = pace.time + (position - pace.position) / pace.rate;
            if heard_at + HAIR > time || position + HAIR > self.position_at(time) {
                return None;
            }
            self.told_until = Some(position);
            let place = Place::of(visit, position);
            return Some(Beat {
                place,
                time: heard_at,
                is_beat: place.phase == 0.0,
                is_entry: is_start,
            });
        }
        None
    }
}
