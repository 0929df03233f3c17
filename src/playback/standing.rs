//! How near a virtual sound is to a voice. Those far from one are spared most of a frame's work.

use std::cell::Cell;

use super::ranking::Rank;
use crate::units::{AudioTime, Seconds};

/// Within 6 dB of a voice, a sound's speed and occlusion are measured, to be known in time.
const NEAR: f64 = 0.5;
/// A loop that could not be heard takes up its inputs after between one and two of these.
const LEAST_WAIT: Seconds = Seconds(4.0);

#[derive(Debug)]
pub struct Standing {
    /// The loudest that any inputs and occlusion could leave it, over the least that has a voice.
    share: f64,
    /// Until then, changes of its inputs may wait. Zero if they may not.
    waits_until: AudioTime,
    is_behind: Cell<bool>,
    /// When it last took them up.
    pub caught_up_at: AudioTime,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            share: f64::INFINITY,
            waits_until: AudioTime::ZERO,
            is_behind: Cell::new(false),
            caught_up_at: AudioTime::ZERO,
        }
    }
}

impl Standing {
    #[inline(always)]
    pub fn is_near(&self) -> bool {
        self.share >= NEAR
    }

    /// `least` is `None` if it needs to beat nothing. Returns whether it must now catch up.
    #[inline(always)]
    pub fn compare(&mut self, best: Rank, least: Option<Rank>, now: AudioTime) -> bool {
        self.share = match least {
            Some(least) if least.priority > best.priority => 0.0,
            Some(least) if least.priority == best.priority && least.loudness > 0.0 => {
                best.loudness / least.loudness
            }
            _ => f64::INFINITY,
        };
        if self.share < 1.0 && now < self.waits_until {
            return false;
        }
        self.waits_until = AudioTime::ZERO;
        self.is_behind.get()
    }

    #[inline(always)]
    pub fn is_behind(&self) -> bool {
        self.is_behind.get()
    }

    /// Notes a change of its inputs, if that can wait.
    #[inline(always)]
    pub fn put_off(&self) -> bool {
        let can_wait = self.waits_until > AudioTime::ZERO;
        self.is_behind.set(can_wait);
        can_wait
    }

    /// It has taken up its inputs. If `may_wait`, the next change need not be taken up at once.
    /// `slot` spreads a crowd's work over the frames.
    pub fn catch_up(&mut self, time: AudioTime, may_wait: bool, slot: usize) {
        self.is_behind.set(false);
        self.caught_up_at = time;
        self.waits_until = match may_wait && self.share < 1.0 {
            true => time + LEAST_WAIT * (1.0 + (slot % 64) as f64 / 64.0),
            false => AudioTime::ZERO,
        };
    }
}
