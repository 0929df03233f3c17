#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub time: f64,
    pub value: f64,
}

/// A level through time, in straight lines. Browsers cannot all say where a ramp has got to, so
/// this is the record that an interrupted ramp continues from.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope {
    /// Where the present plan took over, then its corners. Never empty.
    points: Vec<Point>,
    /// Whether the plan before was still ramping at that moment.
    interrupted: bool,
    unwritten: bool,
}

impl Envelope {
    pub fn new(value: f64) -> Self {
        Self {
            points: vec![Point { time: 0.0, value }],
            interrupted: false,
            unwritten: true,
        }
    }

    pub fn target(&self) -> f64 {
        self.points[self.points.len() - 1].value
    }

    pub fn value_at(&self, time: f64) -> f64 {
        let next = self.points.partition_point(|point| point.time <= time);
        let from = self.points[next.saturating_sub(1)];
        match self.points.get(next) {
            Some(to) if next > 0 => {
                from.value + (to.value - from.value) * (time - from.time) / (to.time - from.time)
            }
            _ => from.value,
        }
    }

    /// Drops whatever was planned from `time` on, and returns the level there.
    pub fn hold(&mut self, time: f64) -> f64 {
        let value = self.value_at(time);
        if time > self.points[0].time {
            self.interrupted = time <= self.points[self.points.len() - 1].time;
        }
        self.points.clear();
        self.points.push(Point { time, value });
        self.unwritten = true;
        value
    }

    /// Continues the plan in a straight line.
    pub fn line_to(&mut self, time: f64, value: f64) {
        self.points.push(Point { time, value });
    }

    /// A `duration` of 0 jumps.
    pub fn ramp(&mut self, now: f64, duration: f64, value: f64) {
        self.hold(now);
        if duration > 0.0 {
            self.line_to(now + duration, value);
        } else {
            self.points[0].value = value;
        }
    }

    /// The plan, once after each change, and whether its first point ends a ramp in progress.
    pub fn take_change(&mut self) -> Option<(&[Point], bool)> {
        std::mem::take(&mut self.unwritten).then_some((&self.points, self.interrupted))
    }
}
