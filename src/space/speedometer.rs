use super::Vector;
use crate::units::Seconds;

/// The time in which a reading is mostly forgotten.
const MEMORY: Seconds = Seconds(0.05);
/// Units a second. A faster move is a teleport, and says nothing of speed.
const FASTEST: f64 = 340.0;

/// Works a speed out from positions. It averages distance and time apart, so uneven frames don't
/// make it waver.
#[derive(Debug, Clone, Copy, Default)]
pub struct Speedometer {
    last: Option<(Vector, Seconds)>,
    distance: f64,
    duration: f64,
}

impl Speedometer {
    /// `time` may be on any clock.
    pub fn after(mut self, position: Vector, time: Seconds) -> Self {
        if let Some((before, since)) = self.last {
            let (distance, duration) = (position.minus(before).length(), time - since);
            if duration <= Seconds(0.001) {
                return self;
            }
            if distance < FASTEST * duration.0 {
                let kept = (-(duration / MEMORY)).exp();
                self.distance = self.distance * kept + distance;
                self.duration = self.duration * kept + duration.0;
            }
        }
        self.last = Some((position, time));
        self
    }

    pub fn speed(self) -> f64 {
        match self.distance > 1e-6 {
            true => self.distance / self.duration,
            false => 0.0,
        }
    }
}

#[test]
fn uneven_frames_and_a_teleport_leave_the_speed_alone() {
    let mut meter = Speedometer::default();
    for (time, jump) in [
        (0.0, 0.0),
        (0.01, 0.0),
        (0.05, 0.0),
        (0.06, 900.0),
        (0.1, 900.0),
    ] {
        let (x, y, z) = (time * 20.0, jump, 0.0);
        meter = meter.after(Vector { x, y, z }, Seconds(time));
        assert!(time == 0.0 || (meter.speed() - 20.0).abs() < 1e-9);
    }
}
