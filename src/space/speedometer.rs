use super::Vector;
use crate::units::Seconds;

/// The time in which each of its two averages mostly forgets a reading.
const MEMORY: f64 = 0.05;
/// Readings further apart than this say nothing of the present.
const LONGEST_GAP: Seconds = Seconds(0.6);
/// By how much a game's own clock may differ from ours, as with a fixed time step.
const JITTER: f64 = 0.035;
/// The greatest change of velocity that is believed at once, as a share of the speed of sound.
const SUDDEN: f64 = 0.045;
/// A greater one is believed if another like it comes within this time, or on the next reading.
const CONFIRM_WITHIN: f64 = 0.1;

/// Works a velocity out from positions. It averages distance and time apart, so uneven frames don't
/// make it waver, and it passes over a teleport or a camera cut.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Speedometer {
    /// What the game has set, which overrides what is measured.
    pub given: Option<Vector>,
    last: Option<(Vector, Seconds)>,
    /// A displacement and the time that it took. The second is an average of the first.
    averages: [(Vector, f64); 2],
    /// A change of velocity that is not believed yet, and when it came.
    doubted: Option<(Vector, Seconds)>,
}

impl Speedometer {
    /// `time` may be on any clock.
    pub fn read(&mut self, position: Vector, time: Seconds, speed_of_sound: f64) {
        let (before, since) = *self.last.get_or_insert((position, time));
        let duration = (time - since).0;
        if duration <= 0.001 {
            return;
        }
        self.last = Some((position, time));
        let step = position.minus(before);
        if duration > LONGEST_GAP.0 {
            let is_still = step == Vector::default();
            self.averages = [(Vector::default(), f64::from(is_still) * MEMORY / 8.0); 2];
            return;
        }
        let velocity = self.measured().unwrap_or_default();
        let surprise = step.minus(velocity.times(duration));
        if surprise.length() <= velocity.length() * JITTER + speed_of_sound * SUDDEN * duration {
            let (kept, mut input) = (MEMORY / (MEMORY + duration), (step, duration));
            for (distance, time) in &mut self.averages {
                (*distance, *time) = (distance.times(kept).plus(input.0), *time * kept + input.1);
                input = (distance.times(1.0 - kept), *time * (1.0 - kept));
            }
        } else if let Some((earlier, since)) =
            (self.doubted).replace((surprise.times(1.0 / duration), time))
        {
            let gap = (time - since).0;
            let change = surprise.times(1.0 / gap);
            if (gap <= CONFIRM_WITHIN || gap == duration)
                && change.dot(earlier) > 0.0
                && change.length() < earlier.length() * 3.0
                && velocity.plus(change).length() < speed_of_sound
            {
                self.averages = [(velocity.plus(change).times(gap), gap); 2];
                self.doubted = None;
            }
        }
    }

    pub fn last_read(&self) -> Seconds {
        self.last.map_or(Seconds(f64::NEG_INFINITY), |last| last.1)
    }

    /// Of something that is at `position` at `time`. `None` until it is known.
    pub fn velocity(&self, position: Vector, time: Seconds) -> Option<Vector> {
        match self.last {
            _ if self.given.is_some() => self.given,
            Some((before, since)) if time - since > LONGEST_GAP => {
                (before == position).then(Vector::default)
            }
            _ => self.measured(),
        }
    }

    fn measured(&self) -> Option<Vector> {
        let (distance, time) = self.averages[1];
        // Otherwise it would go on changing for long after a stop.
        let is_moving = distance.length() > 1e-6;
        (time > 0.0).then(|| distance.times(f64::from(is_moving) / time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The speed along x after each reading.
    fn speeds(times: impl Iterator<Item = f64>, x_at: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut meter = Speedometer::default();
        let read = |time| {
            let (x, y, z) = (x_at(time), 0.0, 0.0);
            meter.read(Vector { x, y, z }, Seconds(time), 343.0);
            let velocity = meter.velocity(Vector { x, y, z }, Seconds(time));
            velocity.unwrap_or_default().x
        };
        times.map(read).collect()
    }

    fn frames(rate: f64) -> impl Iterator<Item = f64> {
        (0..2 * rate as u32).map(move |frame| f64::from(frame) / rate)
    }

    #[track_caller]
    fn assert_near(speeds: &[f64], wanted: f64, within: f64) {
        let worst = (speeds.iter()).fold(0.0, |most: f64, each| most.max((each - wanted).abs()));
        assert!(worst <= within, "{worst} from {wanted}");
    }

    #[test]
    fn uneven_frames_leave_the_speed_alone() {
        let times = (0..60).map(|frame| f64::from(frame) * 0.03 + f64::from(frame % 3) * 0.011);
        assert_near(&speeds(times, |time| time * 30.0)[2..], 30.0, 1e-9);
    }

    #[test]
    fn a_teleport_or_a_cut_of_any_size_is_passed_over() {
        for (speed, jump) in [(0.0, 0.5), (0.0, -3.0), (20.0, 3.0), (20.0, -900.0)] {
            let x_at = |time| time * speed + if time > 1.0 { jump } else { 0.0 };
            assert_near(&speeds(frames(60.0), x_at)[2..], speed, 1e-9);
        }
    }

    #[test]
    fn a_fixed_time_step_is_nearly_steady_at_any_frame_rate() {
        for (steps, rate) in [(50.0, 144.0), (30.0, 60.0), (60.0, 50.0)] {
            let x_at = |time: f64| 30.0 * (time * steps + 0.01).floor() / steps;
            assert_near(&speeds(frames(rate), x_at)[rate as usize..], 30.0, 1.5);
        }
    }

    #[test]
    fn a_dead_stop_is_believed_however_slow_the_frames() {
        for rate in [5.0, 60.0] {
            let all = speeds(frames(rate), |time| 60.0 * time.min(1.0));
            assert_near(&all[all.len() - 1..], 0.0, 0.01);
        }
    }
}
