//! One playing clip, followed from frame to frame.

use crate::contact::crossing::{Sweep, next_lap, sign, wrap};

/// Cycles by which a playhead may miss where its travel should have put it, and not be a seek.
const SEEK: f64 = 1e-4;
/// Cycles of rounding error in a start that is worked out from the end and the travel.
const ROUNDING: f64 = 1e-9;

/// Where a clip is on this frame.
#[derive(Debug, Clone, Copy)]
pub struct Playhead {
    pub lane: usize,
    /// 0 to 1. A clip that plays there and back runs from 0 to 2.
    pub phase: f64,
    pub weight: f64,
    /// Signed laps played during this frame, if known.
    pub travel: Option<f64>,
    /// Signed laps in a whole frame at this speed: more than `travel` as a clip starts or ends.
    pub speed: Option<f64>,
    /// Laps until the clip ends; infinite for a loop.
    pub remaining: f64,
    pub ping_pong: bool,
}

/// A contact's place in the lane's cycle, which for ping-pong is two laps of the clip.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub phase: f64,
    /// Index into the clip's contacts.
    pub contact: usize,
    /// Index into the tracker's names.
    pub name: usize,
}

#[derive(Debug, Default)]
pub struct Lane {
    pub marks: Vec<Mark>,
    /// The names among the marks, each once.
    pub names: Vec<usize>,
    contacts: usize,
    ping_pong: bool,
    /// It had a playhead on this frame.
    pub present: bool,
    /// Its position carries over from the last frame.
    pub known: bool,
    pub jumped: bool,
    /// It has not moved since it appeared or jumped.
    fresh: bool,
    pub weight: f64,
    /// Its weight has grown since the last frame.
    pub fading_in: bool,
    pub sweep: Sweep,
    /// Whole cycles behind the playhead, so that each pass of a mark has a number.
    pub lap: f64,
    /// Signed cycles in each game second.
    pub rate: f64,
    /// Game seconds for which it has stood still.
    pub still: f64,
    /// Cycles until it ends.
    pub remaining: f64,
    /// The last mark that it passed while another lane led, and the game time of that.
    pub missed: Option<(usize, f64)>,
}

impl Lane {
    pub fn new(marks: Vec<Mark>) -> Self {
        let mut names = Vec::new();
        for mark in &marks {
            if !names.contains(&mark.name) {
                names.push(mark.name);
            }
        }
        Self {
            contacts: marks.len(),
            marks,
            names,
            ..Self::default()
        }
    }

    pub fn advance(&mut self, playhead: &Playhead, step: f64) {
        if playhead.ping_pong != self.ping_pong {
            self.fold(playhead.ping_pong);
        }
        let scale = if self.ping_pong { 0.5 } else { 1.0 };
        let phase = wrap(playhead.phase * scale);
        let given = playhead.travel.map(|travel| travel * scale);

        let mut sweep = Sweep::new(self.sweep.to, phase, given);
        let moved = sweep.laps + sweep.to - sweep.from;
        let travel = given.unwrap_or(if self.known { moved } else { 0.0 });
        self.jumped = !self.known || (moved - travel).abs() > SEEK;
        self.fresh |= self.jumped;
        self.lap += sweep.laps;
        if self.jumped {
            self.missed = None;
        }
        if self.fresh {
            sweep = self.opening(phase, travel, scale);
            self.fresh = travel == 0.0;
        }

        self.sweep = sweep;
        let speed = playhead.speed.map_or(travel, |speed| speed * scale);
        self.rate = if step > 0.0 { speed / step } else { 0.0 };
        self.still = if speed == 0.0 { self.still + step } else { 0.0 };
        self.remaining = playhead.remaining * scale;
        self.fading_in = playhead.weight > if self.known { self.weight } else { 0.0 };
        self.weight = playhead.weight.max(0.0);
        (self.present, self.known) = (true, true);
    }

    /// The first movement after a start or a seek. It takes in a contact at the very edge of the
    /// clip, which no earlier frame could have crossed.
    fn opening(&self, to: f64, travel: f64, scale: f64) -> Sweep {
        let direction = sign(travel);
        let inside = to - travel + direction * ROUNDING;
        let laps = -inside.floor();
        let past_edge = inside / scale - (inside / scale + 0.5).floor();
        let back = if past_edge.abs() < 100.0 * ROUNDING {
            100.0 * ROUNDING
        } else {
            0.0
        };
        Sweep {
            from: inside + laps - direction * back,
            to,
            laps,
            direction,
        }
    }

    /// Lays the marks out for a cycle that goes there and back, or undoes that.
    fn fold(&mut self, ping_pong: bool) {
        (self.ping_pong, self.known) = (ping_pong, false);
        self.marks.truncate(self.contacts);
        for index in 0..self.contacts {
            self.marks[index].phase *= if ping_pong { 0.5 } else { 2.0 };
            let mark = self.marks[index];
            if ping_pong && mark.phase > 0.0 && mark.phase < 0.5 {
                let phase = 1.0 - mark.phase;
                self.marks.push(Mark { phase, ..mark });
            }
        }
    }

    /// Whether it ends, like a landing, and so has no rhythm to share with a gait.
    #[inline]
    pub fn is_one_off(&self) -> bool {
        self.remaining < f64::INFINITY
    }

    /// The weight with which it competes to lead.
    #[inline]
    pub fn moving_weight(&self) -> f64 {
        if self.rate != 0.0 { self.weight } else { 0.0 }
    }

    /// The lap on which the playhead will next pass `phase`.
    #[inline]
    pub fn next_lap(&self, phase: f64) -> f64 {
        self.lap + next_lap(self.sweep.to, sign(self.rate), phase)
    }

    /// Signed cycles from the playhead to `phase` on `lap`.
    #[inline]
    pub fn offset(&self, phase: f64, lap: f64) -> f64 {
        lap - self.lap + phase - self.sweep.to
    }

    /// Whether the clip ends before the playhead gets to `phase` on `lap`.
    pub fn ends_before(&self, phase: f64, lap: f64) -> bool {
        // The edge that a lap starts from belongs to a lap that never plays, when it is the end.
        let opens_lap = phase == if self.rate > 0.0 { 0.0 } else { 1.0 };
        let slack = if opens_lap { -ROUNDING } else { ROUNDING };
        self.offset(phase, lap).abs() > self.remaining + slack
    }

    /// Whether this frame's movement passed `phase` on `lap`.
    pub fn passed(&self, phase: f64, lap: f64) -> bool {
        let Sweep {
            laps,
            direction,
            to,
            ..
        } = self.sweep;
        let first = self.lap - laps + self.sweep.next_lap(phase);
        let beyond = self.lap + next_lap(to, direction, phase);
        (lap - first) * direction >= 0.0 && (beyond - lap) * direction > 0.0
    }
}
