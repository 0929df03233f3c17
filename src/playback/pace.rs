//! How fast one layer moves through its file.

use crate::units::Seconds;

/// Places in the file are unrolled here: a loop's go on rising.
#[derive(Debug, Clone, PartialEq)]
pub struct Pace {
    /// A position on the timeline, and where in the file it is then.
    pub anchor: (Seconds, Seconds),
    pub rate: f64,
    /// Later positions, and the rates that it reaches by them in straight lines.
    pub ramp: Vec<(Seconds, f64)>,
}

/// A stretch over which the rate changes evenly.
struct Stretch {
    position: Seconds,
    file_time: Seconds,
    rate: f64,
    slope: f64,
}

impl Pace {
    pub fn steady(anchor: (Seconds, Seconds), rate: f64) -> Self {
        let ramp = Vec::new();
        Self { anchor, rate, ramp }
    }

    pub fn is_steady_from(&self, position: Seconds) -> bool {
        self.ramp.last().is_none_or(|last| last.0 <= position)
    }

    /// The place in the file and the rate, at a position.
    pub fn at(&self, position: Seconds) -> (Seconds, f64) {
        let from = self.stretch_before(position, Seconds::ENDLESS);
        let length = (position - from.position).max(Seconds::ZERO);
        let rate = from.rate + from.slope * length.0;
        (from.file_time + length * ((from.rate + rate) / 2.0), rate)
    }

    pub fn position_of(&self, file_time: Seconds) -> Seconds {
        let from = self.stretch_before(Seconds::ENDLESS, file_time);
        let distance = file_time - from.file_time;
        let rate = match from.slope {
            0.0 => from.rate,
            slope => (from.rate * from.rate + 2.0 * slope * distance.0)
                .abs()
                .sqrt(),
        };
        from.position + distance / ((from.rate + rate) / 2.0)
    }

    /// The one that holds whichever of the two comes first.
    fn stretch_before(&self, position: Seconds, file_time: Seconds) -> Stretch {
        let mut from = Stretch {
            position: self.anchor.0,
            file_time: self.anchor.1,
            rate: self.rate,
            slope: 0.0,
        };
        for &(end, rate) in &self.ramp {
            let length = end - from.position;
            let reached = from.file_time + length * ((from.rate + rate) / 2.0);
            if length > Seconds::ZERO && (end > position || reached > file_time) {
                from.slope = (rate - from.rate) / length.0;
                break;
            }
            (from.position, from.file_time, from.rate) = (end, reached, rate);
        }
        from
    }
}

#[test]
fn a_ramp_of_rate_covers_its_mean() {
    let pace = Pace {
        ramp: vec![(Seconds(1.0), 1.0), (Seconds(3.0), 3.0)],
        ..Pace::steady((Seconds(1.0), Seconds(10.0)), 1.0)
    };
    for (position, file_time, rate) in [(2.0, 11.5, 2.0), (3.0, 14.0, 3.0), (4.0, 17.0, 3.0)] {
        assert_eq!(pace.at(Seconds(position)), (Seconds(file_time), rate));
        assert_eq!(pace.position_of(Seconds(file_time)), Seconds(position));
    }
}
