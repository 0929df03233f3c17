use crate::event::Corners;
use crate::units::{AudioTime, Seconds};

/// The shortest change of level: long enough not to click, and short enough to feel instant.
pub const DECLICK: Seconds = Seconds(0.01);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub time: AudioTime,
    pub value: f64,
}

/// A level through time, in straight lines. Browsers cannot all say where a ramp has got to, so
/// this is the record that an interrupted ramp continues from.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope {
    /// In order of time, and never empty. Two at one time make a jump.
    points: Vec<Point>,
    /// The first point that the backend has not been given.
    unwritten: Option<usize>,
    /// Whether the backend was ramping past that point.
    interrupted: bool,
}

/// What replaces an envelope's written plan, from the first point's time on.
#[derive(Debug, Clone, Copy)]
pub struct Rewrite<'a> {
    pub points: &'a [Point],
    /// The first point ends a ramp that was on its way further.
    pub interrupts_ramp: bool,
}

/// The straight lines that follow a value through its corners.
pub fn trace(corners: &Corners, value_at: &dyn Fn(AudioTime) -> f64) -> Vec<Point> {
    let mut line = Vec::new();
    corners.visit(&mut |time| {
        let value = value_at(time);
        line.push(Point { time, value });
        true
    });
    line
}

impl Envelope {
    pub fn new(value: f64) -> Self {
        Self::starting(AudioTime::ZERO, value)
    }

    pub fn starting(time: AudioTime, value: f64) -> Self {
        Self {
            points: vec![Point { time, value }],
            unwritten: Some(0),
            interrupted: false,
        }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Where the plan ends.
    pub fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub fn value_at(&self, time: AudioTime) -> f64 {
        value_before(&self.points, self.count(time, true), time)
    }

    /// Drops whatever was planned after `time`, and returns the level there.
    pub fn hold(&mut self, time: AudioTime) -> f64 {
        let (kept, value) = (self.count(time, false), self.value_at(time));
        let arriving = value_before(&self.points, kept, time);
        if self.unwritten.is_none_or(|first| kept <= first) {
            self.interrupted = match self.unwritten {
                Some(first) if first == kept => self.interrupted,
                _ => kept < self.points.len(),
            } && kept > 0;
            self.unwritten = Some(kept);
        }
        self.points.truncate(kept);
        self.line_to(time, arriving);
        if value != arriving {
            self.line_to(time, value);
        }
        value
    }

    /// Continues the plan in a straight line. Call `hold` first.
    pub fn line_to(&mut self, time: AudioTime, value: f64) {
        self.points.push(Point { time, value });
    }

    /// A `duration` of 0 jumps.
    pub fn ramp(&mut self, start: AudioTime, duration: Seconds, value: f64) {
        self.hold(start);
        self.line_to(start + duration, value);
    }

    /// Leaves its plan at the line's first point. If it is not on the line there, it takes `ease`
    /// to join it.
    pub fn follow(&mut self, line: &[Point], ease: Seconds) {
        let Point { time, value } = line[0];
        let is_flat = line.iter().all(|point| point.value == value);
        if is_flat && self.last().value == value && self.last().time <= time + ease {
            return;
        }
        let is_on_line = (self.hold(time) - value).abs() <= value.abs() * 1e-3;
        let mut joins = time;
        if is_flat || !is_on_line {
            joins = time + ease;
            let next = line.partition_point(|point| point.time <= joins);
            self.line_to(joins, value_before(line, next, joins));
        }
        for point in line.iter().filter(|point| !is_flat && point.time > joins) {
            self.points.push(*point);
        }
    }

    /// What has changed, once after each change. It forgets the corners before `now`.
    pub fn take_rewrite(&mut self, now: AudioTime) -> Option<Rewrite<'_>> {
        let first = self.unwritten.take()?;
        let past = self.count(now, false).saturating_sub(1).min(first);
        self.points.drain(..past);
        Some(Rewrite {
            points: &self.points[first - past..],
            interrupts_ramp: self.interrupted,
        })
    }

    /// How many points lie before `time`, or at it too.
    fn count(&self, time: AudioTime, inclusive: bool) -> usize {
        (self.points)
            .partition_point(|point| point.time < time || (inclusive && point.time == time))
    }
}

fn value_before(points: &[Point], next: usize, time: AudioTime) -> f64 {
    let from = points[next.saturating_sub(1)];
    match points.get(next) {
        Some(to) if next > 0 => {
            from.value + (to.value - from.value) * ((time - from.time) / (to.time - from.time))
        }
        _ => from.value,
    }
}

#[test]
fn a_change_planned_for_later_keeps_the_ramp_before_it() {
    let mut level = Envelope::new(1.0);
    level.ramp(AudioTime(1.0), Seconds(4.0), 0.0);
    level.take_rewrite(AudioTime(1.0));
    level.ramp(AudioTime(3.0), Seconds(1.0), 1.0);
    let values = [2.0, 3.0, 3.5].map(|time| level.value_at(AudioTime(time)));
    assert_eq!(values, [0.75, 0.5, 0.75]);
    let rewrite = level.take_rewrite(AudioTime(1.5)).unwrap();
    assert_eq!((rewrite.points.len(), rewrite.interrupts_ramp), (2, true));
}
