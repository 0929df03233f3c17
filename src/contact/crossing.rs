//! Which contacts a playhead passes between two frames.

/// One frame's movement. Laps are counted apart from phases, so that no rounding can put a
/// contact on both sides of a frame boundary, or on neither.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sweep {
    pub from: f64,
    pub to: f64,
    /// How many times it passed the seam; negative backwards.
    pub laps: f64,
    /// 1, -1, or 0 when it stood still.
    pub direction: f64,
}

impl Sweep {
    /// `travel` is the signed distance in cycles. Without it, the way is forwards and under a lap.
    pub fn new(previous: f64, current: f64, travel: Option<f64>) -> Self {
        let (from, to) = (wrap(previous), wrap(current));
        let travel = travel.unwrap_or(to - from + if to < from { 1.0 } else { 0.0 });
        Self {
            from,
            to,
            laps: (from + travel - to + 0.5).floor(),
            direction: sign(travel),
        }
    }

    /// The lap, counted from the start's, on which the playhead next meets `phase`.
    #[inline]
    pub fn next_lap(&self, phase: f64) -> f64 {
        next_lap(self.from, self.direction, phase)
    }

    /// Cycles from the start to the first crossing of `phase`, if there is one. The start is
    /// left out and the end is taken in.
    #[inline]
    pub fn reaches(&self, phase: f64) -> Option<f64> {
        let first = self.next_lap(phase);
        let beyond = self.laps + next_lap(self.to, self.direction, phase);
        ((beyond - first) * self.direction > 0.0)
            .then_some((first + phase - self.from) * self.direction)
    }
}

/// The indices of the `phases` in `(previous, current]`, each once, in the order crossed.
pub fn crossings(phases: &[f64], previous: f64, current: f64, travel: Option<f64>) -> Vec<u32> {
    let sweep = Sweep::new(previous, current, travel);
    let mut crossed = Vec::new();
    for (index, &phase) in phases.iter().enumerate() {
        if let Some(distance) = sweep.reaches(wrap(phase)) {
            insert_in_order(&mut crossed, distance, index as u32);
        }
    }
    crossed.iter().map(|&(_, index)| index).collect()
}

/// Stable, and far smaller than a sort.
pub(super) fn insert_in_order<T>(list: &mut Vec<(f64, T)>, key: f64, item: T) {
    let place = list.iter().rposition(|(other, _)| *other <= key);
    list.insert(place.map_or(0, |before| before + 1), (key, item));
}

#[inline]
pub(super) fn next_lap(position: f64, direction: f64, phase: f64) -> f64 {
    if (phase - position) * direction > 0.0 {
        0.0
    } else {
        direction
    }
}

#[inline]
pub(super) fn sign(value: f64) -> f64 {
    f64::from(i8::from(value > 0.0) - i8::from(value < 0.0))
}

/// 1 stays 1: the end of a clip that plays once is not its start.
#[inline]
pub(super) fn wrap(phase: f64) -> f64 {
    if phase == 1.0 {
        phase
    } else {
        phase - phase.floor()
    }
}

#[cfg(test)]
mod tests {
    use super::crossings;

    const PHASES: [f64; 3] = [0.75, 0.0, 0.25];

    #[test]
    fn the_interval_is_half_open() {
        assert_eq!(crossings(&PHASES, 0.1, 0.25, None), [2]);
        assert!(crossings(&PHASES, 0.25, 0.5, None).is_empty());
        assert!(crossings(&PHASES, 0.25, 0.25, None).is_empty());
    }

    #[test]
    fn the_seam_is_crossed_in_order() {
        assert_eq!(crossings(&PHASES, 0.7, 0.3, None), [0, 1, 2]);
        assert_eq!(crossings(&PHASES, 0.3, 0.7, Some(-0.6)), [2, 1, 0]);
    }

    #[test]
    fn a_long_frame_gives_each_contact_once() {
        assert_eq!(crossings(&PHASES, 0.1, 0.15, Some(7.05)), [2, 0, 1]);
        assert_eq!(crossings(&PHASES, 0.25, 0.25, Some(-1.0)), [1, 0, 2]);
    }

    #[test]
    fn the_end_of_a_clip_is_not_its_start() {
        assert_eq!(crossings(&[0.0, 1.0], 0.9, 1.0, None), [1]);
        assert_eq!(crossings(&[0.0, 1.0], 1.0, 0.1, None), [0]);
    }

    #[test]
    fn a_playhead_that_is_not_a_number_crosses_nothing() {
        assert!(crossings(&PHASES, f64::NAN, 0.9, None).is_empty());
        assert!(crossings(&PHASES, 0.1, f64::NAN, Some(1.0)).is_empty());
    }
}
