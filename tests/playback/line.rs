//! What a parameter has been told, which refuses any jump that would be heard.

use heelstrike::mixer::{Point, Rewrite};

/// Level a second: from 0 to 1 in the 2.5 ms of the quickest fade-in, doubled for fades that overlap.
const STEEPEST: f64 = 800.0;
pub const EPSILON: f64 = 1e-6;

/// A parameter's straight lines.
#[derive(Debug, Clone, Default)]
pub struct Line(pub Vec<Point>);

impl Line {
    pub fn at(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|point| point.time.0 <= time);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(from), Some(to)) => {
                let progress = (time - from.time.0) / (to.time - from.time).0;
                from.value + (to.value - from.value) * progress
            }
            (Some(last), None) => last.value,
            (None, _) => 1.0,
        }
    }

    /// When the area under it from `time` on comes to `area`, found by halving.
    pub fn time_to_cover(&self, time: f64, area: f64) -> f64 {
        let area_until = |end: f64| {
            let (mut from, mut sum) = (time, 0.0);
            for to in self
                .0
                .iter()
                .map(|point| point.time.0.min(end))
                .chain([end])
            {
                if to > from {
                    (from, sum) = (to, sum + (to - from) * self.at((from + to) / 2.0));
                }
            }
            sum
        };
        let (mut early, mut late) = (time, time + 1000.0);
        for _ in 0..40 {
            let middle = (early + late) / 2.0;
            *(if area_until(middle) < area {
                &mut early
            } else {
                &mut late
            }) = middle;
        }
        early
    }

    /// `heard_until` is how far it has been heard, if sound is passing through it.
    pub fn rewrite(&mut self, rewrite: Rewrite, heard_until: Option<f64>) {
        let first = rewrite.points[0];
        let before = self.clone();
        self.0.retain(|point| point.time < first.time);
        if !rewrite.interrupts_ramp {
            let value = self.at(first.time.0);
            self.0.push(Point { value, ..first });
        }
        self.0.extend(rewrite.points);
        let Some(heard_until) = heard_until else {
            return;
        };
        let (old, new) = (before.at(heard_until), self.at(heard_until));
        assert!(
            (old - new).abs() <= EPSILON * old.abs().max(1.0),
            "a level jumps from {old} to {new}"
        );
        for pair in self
            .0
            .windows(2)
            .filter(|pair| pair[1].time.0 >= heard_until)
        {
            let scale = pair[0].value.abs().max(pair[1].value.abs()).max(1.0);
            let most = scale * (STEEPEST * (pair[1].time - pair[0].time).0 + EPSILON);
            assert!(
                (pair[1].value - pair[0].value).abs() <= most,
                "a level jumps: {pair:?}"
            );
        }
    }
}
