/// A voice's claim to be heard. Priority comes before any loudness.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rank {
    pub priority: i32,
    pub loudness: f64,
}

/// A holder keeps its place until a challenger is this much louder (1 dB), so equals don't flap.
const HOLDER_BONUS: f64 = 1.122;
/// One that has only just got its place is harder still to unseat (6 dB), for this many seconds.
const NEWCOMER_BONUS: f64 = 2.0;
const NEWCOMER_SECONDS: f64 = 0.25;

impl Rank {
    #[inline]
    pub fn beats(self, other: Rank) -> bool {
        self.priority > other.priority
            || (self.priority == other.priority && self.loudness > other.loudness)
    }

    /// The rank of one that has held its place for `seconds`.
    pub fn held_for(self, seconds: f64) -> Self {
        let bonus = if seconds < NEWCOMER_SECONDS {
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
    chosen: Vec<(Rank, usize)>,
}

impl Shortlist {
    pub fn new(places: usize) -> Self {
        Self {
            places,
            chosen: Vec::new(),
        }
    }

    #[inline]
    pub fn offer(&mut self, rank: Rank, slot: usize) {
        if self.chosen.len() < self.places {
            self.chosen.push((rank, slot));
            if self.chosen.len() == self.places {
                for (rank, slot) in std::mem::take(&mut self.chosen) {
                    self.insert(rank, slot);
                }
            }
        } else if self
            .chosen
            .last()
            .is_some_and(|&(worst, _)| rank.beats(worst))
        {
            self.insert(rank, slot);
        }
    }

    fn insert(&mut self, rank: Rank, slot: usize) {
        let place = self.chosen.partition_point(|&(held, _)| !rank.beats(held));
        self.chosen.insert(place, (rank, slot));
        self.chosen.truncate(self.places);
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().map(|&(_, slot)| slot)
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
            shortlist.offer(rank, slot);
        }
        shortlist.slots().collect()
    }

    #[test]
    fn priority_comes_before_loudness() {
        let ranks = [rank(0, 0.5), rank(0, 0.9), rank(1, 0.001), rank(-1, 50.0)];
        assert_eq!(winners(2, &ranks), [2, 1]);
        assert_eq!(winners(0, &ranks), [0usize; 0]);
    }

    #[test]
    fn a_holder_outlasts_a_slightly_louder_challenger() {
        let holder = rank(0, 1.0).held_for(5.0);
        assert_eq!(winners(1, &[rank(0, 1.1), holder]), [1]);
        assert_eq!(winners(1, &[rank(0, 1.2), holder]), [0]);
        assert_eq!(winners(1, &[rank(0, 1.2), rank(0, 1.0).held_for(0.1)]), [1]);
    }
}
