//! However playback is cut into frames shorter than a cycle, the same contacts come out in order.
#![cfg(all(not(target_arch = "wasm32"), feature = "runtime"))]

use heelstrike::contact::crossing::crossings;
use heelstrike::contact::markup::Contact;
use heelstrike::contact::tracker::{Frame, Playhead, Tracker};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Positions are whole ticks, so that the expected contacts are exact and frames often end on one.
const TICKS: i64 = 60;

#[derive(Debug, Clone)]
struct Playback {
    contacts: Vec<i64>,
    /// Where the playhead is on each frame, in ticks and unwrapped.
    positions: Vec<i64>,
}

fn playback(steps: impl Strategy<Value = Vec<i64>>) -> impl Strategy<Value = Playback> {
    let contacts = prop::collection::btree_set(0..TICKS, 1..6);
    (contacts, 1..TICKS, steps).prop_map(|(contacts, start, steps)| {
        let mut positions = vec![start];
        for step in steps {
            positions.push(positions[positions.len() - 1] + step);
        }
        let contacts = contacts.into_iter().collect();
        Playback {
            contacts,
            positions,
        }
    })
}

fn steps(sizes: std::ops::Range<i64>) -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(sizes, 1..40)
}

fn phase(ticks: i64) -> f64 {
    ticks.rem_euclid(TICKS) as f64 / TICKS as f64
}

impl Playback {
    fn frames(&self) -> impl Iterator<Item = (i64, i64)> {
        self.positions.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// The slow and obvious way: one tick at a time, which knows nothing of where frames end.
    fn expected(&self) -> Vec<usize> {
        let ticks = self.frames().flat_map(|(from, to)| {
            (1..=(to - from).abs()).map(move |step| from + step * (to - from).signum())
        });
        let contact = |tick: i64| {
            self.contacts
                .iter()
                .position(|&at| at == tick.rem_euclid(TICKS))
        };
        ticks.filter_map(contact).collect()
    }

    fn crossed(&self, with_travel: bool) -> Vec<usize> {
        let phases: Vec<f64> = self.contacts.iter().map(|&at| phase(at)).collect();
        let crossed = self.frames().flat_map(|(from, to)| {
            let travel = with_travel.then_some((to - from) as f64 / TICKS as f64);
            crossings(&phases, phase(from), phase(to), travel)
        });
        crossed.map(|index| index as usize).collect()
    }

    /// At one cycle a second. Gives each contact that stands, with its time.
    fn tracked(&self, look_ahead: f64) -> Vec<(usize, f64)> {
        let contact = |&at: &i64| Contact {
            name: at.to_string(),
            phase: phase(at),
            strength: None,
            bone: None,
        };
        let mut tracker = Tracker::new(0.0);
        let lane = tracker.add_lane(&self.contacts.iter().map(contact).collect::<Vec<_>>());
        let mut told: Vec<(u32, usize, f64)> = Vec::new();
        let mut now = 0.0;
        let start = (self.positions[0], self.positions[0]);
        for (from, to) in [start].into_iter().chain(self.frames()) {
            let travel = (to - from) as f64 / TICKS as f64;
            now += travel.abs() * 1000.0;
            let playhead = Playhead {
                lane,
                phase: phase(to),
                weight: 1.0,
                travel: Some(travel),
                speed: None,
                remaining: f64::INFINITY,
                ping_pong: false,
            };
            let frame = Frame {
                delta: travel.abs(),
                now,
                rough: false,
            };
            let report = tracker.update(&[playhead], frame, look_ahead);
            told.retain(|(id, ..)| !report.withdrawn.contains(id));
            told.extend(
                report
                    .announced
                    .iter()
                    .map(|(time, each)| (each.id, each.contact, *time)),
            );
        }
        told.retain(|&(.., time)| time <= now + 1e-6);
        told.into_iter()
            .map(|(_, contact, time)| (contact, time))
            .collect()
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn forwards_the_phases_alone_are_enough(playback in playback(steps(0..TICKS))) {
        prop_assert_eq!(playback.crossed(false), playback.expected());
    }

    #[test]
    fn with_travel_the_playhead_may_turn_round(playback in playback(steps(1 - TICKS..TICKS))) {
        prop_assert_eq!(playback.crossed(true), playback.expected());
    }

    #[test]
    fn the_tracker_agrees_when_the_playhead_turns(playback in playback(steps(1 - TICKS..TICKS))) {
        let contacts: Vec<usize> = playback.tracked(0.0).iter().map(|told| told.0).collect();
        prop_assert_eq!(contacts, playback.expected());
    }

    #[test]
    fn look_ahead_changes_neither_the_contacts_nor_their_times(
        playback in prop_oneof![playback(steps(1..TICKS)), playback(steps(1 - TICKS..0))],
        look_ahead in 0.0..1.5,
    ) {
        let (early, plain) = (playback.tracked(look_ahead), playback.tracked(0.0));
        let contacts: Vec<usize> = early.iter().map(|told| told.0).collect();
        prop_assert_eq!(contacts, playback.expected());
        for (early, plain) in early.iter().zip(&plain) {
            prop_assert!((early.1 - plain.1).abs() < 1e-6);
        }
    }
}
