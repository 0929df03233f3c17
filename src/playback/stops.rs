use super::ending::Ending;
use super::id::InstanceId;
use crate::units::{AudioTime, Seconds, Span};

/// A fade to the end that is still to come, or under way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stop {
    pub fade: Span,
    /// The instance that takes its place at `maxInstances`. Such a stop can be taken back.
    pub thief: Option<InstanceId>,
    /// No pass has seen it yet.
    pub is_new: bool,
}

impl Stop {
    pub fn ending(self) -> Ending {
        self.thief.map_or(Ending::Stopped, |_| Ending::Stolen)
    }

    fn delay(&mut self, by: Seconds) {
        (self.fade.start, self.fade.end) = (self.fade.start + by, self.fade.end + by);
    }
}

/// The stops of one instance. Their fades multiply, so none disturbs another.
#[derive(Debug, Default)]
pub struct Stops(pub Vec<Stop>);

impl Stops {
    pub fn add(&mut self, stop: Stop) {
        if stop.fade.end < self.certain_end() {
            self.0.push(stop);
        }
    }

    /// The one that silences the instance first.
    pub fn first_to_end(&self) -> Option<Stop> {
        let earlier = |a: Stop, b: Stop| if b.fade.end < a.fade.end { b } else { a };
        self.0.iter().copied().reduce(earlier)
    }

    /// Those that cannot be taken back.
    pub fn certain(&self) -> Self {
        let mut stops = self.0.clone();
        stops.retain(|stop| stop.thief.is_none());
        Self(stops)
    }

    /// When the instance is silent, whatever is taken back.
    pub fn certain_end(&self) -> AudioTime {
        let certain = self.0.iter().filter(|stop| stop.thief.is_none());
        certain.fold(AudioTime::NEVER, |end, stop| end.min(stop.fade.end))
    }

    /// When the first fade that cannot be taken back begins.
    pub fn certain_start(&self) -> AudioTime {
        let certain = self.0.iter().filter(|stop| stop.thief.is_none());
        certain.fold(AudioTime::NEVER, |start, stop| start.min(stop.fade.start))
    }

    pub fn under_way(&self, time: AudioTime) -> Option<Stop> {
        self.0.iter().copied().find(|stop| stop.fade.start <= time)
    }

    pub fn delay(&mut self, by: Seconds) {
        self.0.iter_mut().for_each(|stop| stop.delay(by));
    }

    /// A fade that was written from a moment already past would begin with a jump.
    pub fn begin_new_ones_from(&mut self, soon: AudioTime) {
        for stop in &mut self.0 {
            if std::mem::take(&mut stop.is_new) && stop.fade.start < soon {
                stop.delay(soon - stop.fade.start);
            }
        }
    }
}
