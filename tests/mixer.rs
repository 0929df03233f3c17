//! The mixer's decisions, with time driven by hand.
#![cfg(not(target_arch = "wasm32"))]

use heelstrike::definition::*;
use heelstrike::event::Setting;
use heelstrike::mixer::*;
use heelstrike::units::{AudioTime, Decibels, Seconds, Span};

fn bus(id: &str, parent: Option<&str>) -> BusDefinition {
    BusDefinition {
        id: id.into(),
        parent_id: parent.map(Into::into),
        ..Default::default()
    }
}

fn sending(id: &str, target: &str) -> BusDefinition {
    BusDefinition {
        sends: vec![BusSend {
            target_bus_id: target.into(),
            level_db: Decibels(-20.0),
        }],
        ..bus(id, None)
    }
}

fn ducker(attack: f64, release: f64) -> Ducker {
    let mut mixer = Mixer::default();
    let rule = DuckingRule {
        trigger_bus_id: "effects".into(),
        target_bus_id: "music".into(),
        duck_db: Decibels(-1000.0),
        attack: Seconds(attack),
        release: Seconds(release),
    };
    mixer.add_ducker(1, rule).unwrap();
    mixer.duckers.remove(0)
}

fn play(ducker: &mut Ducker, span: std::ops::Range<f64>, now: f64) {
    let (start, end) = (AudioTime(span.start), AudioTime(span.end));
    ducker.add(Span { start, end });
    ducker.plan(AudioTime(now));
}

fn levels<const N: usize>(envelope: &Envelope, times: [f64; N]) -> [f64; N] {
    times.map(|time| (envelope.value_at(AudioTime(time)) * 1e6).round() / 1e6)
}

#[test]
fn a_bad_tree_is_refused_by_name_and_changes_nothing() {
    for (buses, culprit) in [
        (
            vec![bus("a", Some("b"))],
            "buses[0].parentId of bus \"a\" names unknown bus \"b\"",
        ),
        (
            vec![bus("z", None), sending("a", "b")],
            "buses[1].sends[0].targetBusId of bus \"a\"",
        ),
        (
            vec![
                bus("z", None),
                BusDefinition {
                    parent_id: Some("z".into()),
                    ..sending("a", "b")
                },
            ],
            "buses[1].sends[0].targetBusId of bus \"a\"",
        ),
        (
            vec![bus("a", Some("a"))],
            "buses[0] is on a cycle of parents and sends: a -> a",
        ),
        (vec![sending("a", "b"), bus("b", Some("a"))], "a -> b -> a"),
        (vec![bus("a", None), bus("a", None)], "repeats the id \"a\""),
        (vec![], "from 1 to 256"),
    ] {
        let mut mixer = Mixer::default();
        let error = mixer.set_buses(buses).unwrap_err();
        assert!(error.message.contains(culprit), "{error}");
        assert_eq!(mixer.bus_ids().count(), 4);
    }
}

#[test]
fn a_removed_bus_hangs_from_its_nearest_surviving_ancestor() {
    let mut mixer = Mixer::default();
    let deep = vec![
        bus("root", None),
        bus("a", Some("root")),
        bus("b", Some("a")),
        bus("c", Some("b")),
    ];
    mixer.set_buses(deep.clone()).unwrap();
    let [a, c] = ["a", "c"].map(|id| mixer.index_of(id).unwrap());
    let _sound = mixer.refer_to(c);
    mixer.set_buses(deep[..2].to_vec()).unwrap();
    assert_eq!(
        (mixer.index_of("c"), mixer.buses[c].parent),
        (None, Some(a))
    );
}

#[test]
fn unused_buses_make_room_for_new_ones() {
    let mut mixer = Mixer::default();
    for level in 0..100 {
        mixer
            .set_buses(vec![bus(&format!("level {level}"), None)])
            .unwrap();
    }
    assert!(mixer.buses.len() <= 5);
}

#[test]
fn a_bus_reaches_the_output_by_its_loudest_way() {
    let mut mixer = Mixer::default();
    let source = BusDefinition {
        parent_id: Some("dry".into()),
        ..sending("source", "aux")
    };
    let dry = BusDefinition {
        gain_db: Decibels::SILENCE,
        ..bus("dry", None)
    };
    (mixer.set_buses(vec![source, dry, bus("aux", None)])).unwrap();
    let source = mixer.index_of("source").unwrap();
    mixer.derive_levels();
    assert!((mixer.buses[source].reach - 0.1).abs() < 1e-12);
}

#[test]
fn a_default_gives_way_to_a_set_value_whenever_it_is_defined() {
    let mut mixer = Mixer::default();
    let curve = AnimationCurve::through([(0.0, 0.0), (1.0, 1.0)]);
    mixer
        .bind(
            1,
            ParameterBinding {
                parameter: "p".into(),
                bus_id: "music".into(),
                curve,
                ..Default::default()
            },
        )
        .unwrap();
    mixer.set_parameter("p", Setting::of(0.5));
    mixer.define_parameter("p", Setting::of(1.0));
    mixer.plan(AudioTime::ZERO, AudioTime::ZERO);
    assert_eq!(
        mixer.buses[mixer.index_of("music").unwrap()]
            .fader
            .last()
            .value,
        0.5
    );
}

#[test]
fn a_snapshot_that_names_an_unknown_bus_moves_none() {
    let mut mixer = Mixer::default();
    let gains = Parameters(vec![("music".into(), -6.0), ("nowhere".into(), -6.0)]);
    assert!(
        mixer
            .apply_snapshot(
                &MixerSnapshot {
                    id: "s".into(),
                    gains
                },
                Seconds::ZERO
            )
            .is_err()
    );
    assert_eq!(
        mixer.buses[mixer.index_of("music").unwrap()].snapshot_db_at(AudioTime(9.0)),
        Decibels(0.0)
    );
}

#[test]
fn a_short_sound_ducks_only_part_of_the_way() {
    let mut ducker = ducker(2.0, 4.0);
    play(&mut ducker, 1.0..2.0, 0.0);
    assert_eq!(
        levels(&ducker.level, [1.0, 2.0, 3.0, 4.0, 9.0]),
        [1.0, 0.5, 0.75, 1.0, 1.0]
    );
}

#[test]
fn a_loop_holds_the_duck_until_it_is_taken_away() {
    let mut ducker = ducker(1.0, 2.0);
    play(&mut ducker, 0.0..f64::INFINITY, 0.0);
    assert_eq!(levels(&ducker.level, [0.5, 1e9]), [0.5, 0.0]);
    ducker.restart();
    ducker.plan(AudioTime(10.0));
    assert_eq!(levels(&ducker.level, [10.0, 11.0, 12.0]), [0.0, 0.5, 1.0]);
}

#[test]
fn a_sound_inside_a_planned_duck_rewrites_nothing() {
    let mut ducker = ducker(1.0, 1.0);
    play(&mut ducker, 0.0..9.0, 0.0);
    assert!(ducker.level.take_rewrite(AudioTime::ZERO).is_some());
    play(&mut ducker, 2.0..3.0, 2.0);
    assert!(ducker.level.take_rewrite(AudioTime::ZERO).is_none());
}
