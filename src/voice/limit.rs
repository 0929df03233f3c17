use crate::definition::StealMode;

/// An instance that counts towards its event's `maxInstances`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rival {
    pub slot: usize,
    /// Rises with each trigger.
    pub serial: u64,
    pub loudness: f64,
    pub distance: f64,
}

/// Which of `rivals` gives way to `newcomer`, or `None` if the newcomer does. Ties go against
/// the oldest.
pub fn first_to_give_way(mode: StealMode, rivals: &[Rival], newcomer: &Rival) -> Option<usize> {
    let worth = |rival: &Rival| match mode {
        StealMode::Oldest => (0.0, rival.serial),
        StealMode::Quietest => (rival.loudness, rival.serial),
        StealMode::Farthest => (-rival.distance, rival.serial),
        StealMode::Newest => (0.0, u64::MAX - rival.serial),
    };
    let mut loser = (None, worth(newcomer));
    for (index, rival) in rivals.iter().enumerate() {
        if worth(rival) < loser.1 {
            loser = (Some(index), worth(rival));
        }
    }
    loser.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rival(serial: u64, loudness: f64, distance: f64) -> Rival {
        Rival {
            slot: 0,
            serial,
            loudness,
            distance,
        }
    }

    #[test]
    fn each_mode_picks_its_own_loser() {
        let rivals = [rival(2, 0.1, 1.0), rival(1, 0.9, 2.0), rival(3, 0.5, 9.0)];
        let loser = |mode| first_to_give_way(mode, &rivals, &rival(4, 0.5, 3.0));
        assert_eq!(loser(StealMode::Quietest), Some(0));
        assert_eq!(loser(StealMode::Oldest), Some(1));
        assert_eq!(loser(StealMode::Farthest), Some(2));
        assert_eq!(loser(StealMode::Newest), None);
    }

    #[test]
    fn a_newcomer_that_is_itself_the_quietest_gives_way_but_wins_a_tie() {
        let rivals = [rival(1, 0.5, 0.0)];
        let loser =
            |loudness| first_to_give_way(StealMode::Quietest, &rivals, &rival(2, loudness, 0.0));
        assert_eq!([loser(0.4), loser(0.5)], [None, Some(0)]);
    }
}
