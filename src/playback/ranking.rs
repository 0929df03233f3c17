use super::id::InstanceId;
use crate::units::Seconds;

/// How much a sound deserves a voice. Priority comes before any loudness.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rank {
    pub priority: i32,
    pub loudness: f64,
}

/// A holder keeps its place until a challenger is this much louder (1 dB), so equals don't flap.
const HOLDER_BONUS: f64 = 1.122;
/// One that has only just got its place is harder still to unseat (6 dB), for this long.
const NEWCOMER_BONUS: f64 = 2.0;
const NEWCOMER_TIME: Seconds = Seconds(0.25);

impl Rank {
    #[inline(always)]
    pub fn beats(self, other: Rank) -> bool {
        self.priority > other.priority
            || (self.priority == other.priority && self.loudness > other.loudness)
    }

    /// The rank of one that has held its place for `time`.
    pub fn held_for(self, time: Seconds) -> Self {
        let bonus = if time < NEWCOMER_TIME {
            NEWCOMER_BONUS
        } else {
            HOLDER_BONUS
        };
        Self {
            loudness: self.loudness * bonus,
            ..self
        }
    }
}

/// The best few of a crowd, in one pass: most offers cost a single comparison.
#[derive(Debug, Default)]
pub struct Shortlist {
    places: usize,
    /// Best first once it is full. Until then, order decides nothing.
    chosen: Vec<(Rank, InstanceId)>,
    /// What an offer must beat, once it is full.
    least: Option<Rank>,
}

impl Shortlist {
    pub fn new(places: usize) -> Self {
        Self {
            places,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, rank: Rank, id: InstanceId) {
        if self.least.is_none_or(|least| rank.beats(least)) {
            self.accept(rank, id);
        }
    }

    fn accept(&mut self, rank: Rank, id: InstanceId) {
        if self.chosen.len() >= self.places {
            self.insert(rank, id);
        } else {
            self.chosen.push((rank, id));
            if self.chosen.len() < self.places {
                return;
            }
            for (rank, id) in std::mem::take(&mut self.chosen) {
                self.insert(rank, id);
            }
        }
        self.least = self.chosen.last().map(|&(least, _)| least);
    }

    fn insert(&mut self, rank: Rank, id: InstanceId) {
        let place = self.chosen.partition_point(|&(held, _)| !rank.beats(held));
        self.chosen.insert(place, (rank, id));
        self.chosen.truncate(self.places);
    }

    /// `None` while it has room.
    pub fn least(&self) -> Option<Rank> {
        self.least
    }

    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.chosen.iter().map(|&(_, id)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rank(priority: i32, loudness: f64) -> Rank {
        Rank { priority, loudness }
    }

    fn winners(places: usize, ranks: &[Rank]) -> Vec<usize> {
        let mut shortlist = Shortlist::new(places);
        for (slot, &rank) in ranks.iter().enumerate() {
            shortlist.offer(rank, InstanceId::new(slot, 1));
        }
        shortlist.ids().map(InstanceId::slot).collect()
    }

    #[test]
    fn priority_comes_before_loudness() {
        let ranks = [rank(0, 0.5), rank(0, 0.9), rank(1, 0.001), rank(-1, 50.0)];
        assert_eq!(winners(2, &ranks), [2, 1]);
        assert_eq!(winners(0, &ranks), [0usize; 0]);
    }

    #[test]
    fn a_holder_outlasts_a_slightly_louder_challenger() {
        let holder = rank(0, 1.0).held_for(Seconds(5.0));
        assert_eq!(winners(1, &[rank(0, 1.1), holder]), [1]);
        assert_eq!(winners(1, &[rank(0, 1.2), holder]), [0]);
        assert_eq!(
            winners(1, &[rank(0, 1.2), rank(0, 1.0).held_for(Seconds(0.1))]),
            [1]
        );
    }
}
