use heelstrike::data::Declared;
use heelstrike::definition::Definition;
use heelstrike::event::History;

use crate::resolving::*;
use heelstrike::storage::binary::{VERSION, decode, encode, seal, unseal};
use proptest::prelude::*;

use crate::definitions::{checked, definition, event};
use crate::{mutate, mutate_json, mutations, parse, seeded};

/// Eight triggers in a row, so that the history counts too.
fn picks(definition: &Definition, seed: i32) -> Vec<String> {
    let Definition::Event(event) = definition else {
        panic!("not an event");
    };
    let (graph, mut history) = (graph_of(&event.root_clip), History::default());
    let mut picks = Vec::new();
    for seed in (i64::from(seed)..).take(8) {
        for voice in resolve(&graph, seed, &mut history).picks {
            let url = &sample_of(&graph, &voice).url;
            picks.push(format!("{url} {} {}", voice.gain, voice.pitch));
        }
    }
    picks
}

/// Whatever a reader lets through must be a definition like any other.
fn assert_sound(definition: &Definition) {
    definition.check().unwrap();
    assert_eq!(&decode(&encode(definition).unwrap()).unwrap(), definition);
}

fn assert_refused_or_sound(version: u8, body: &[u8]) {
    let codes = ["invalid-binary", "invalid-definition", "newer-version"];
    match decode(&seal(version, body).unwrap()) {
        Ok(read) => assert_sound(&read),
        Err(error) => assert!(codes.contains(&error.code), "{error}"),
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_definition_survives_both_forms(definition in definition()) {
        prop_assert_eq!(&Definition::read(&definition.to_value()).unwrap(), &definition);
        prop_assert_eq!(&decode(&encode(&definition).unwrap()).unwrap(), &definition);
    }

    #[test]
    fn a_restored_event_makes_the_same_picks(event in event().prop_map(checked), seed: i32) {
        let original = picks(&event, seed);
        prop_assert_eq!(&picks(&Definition::read(&event.to_value()).unwrap(), seed), &original);
        prop_assert_eq!(&picks(&decode(&encode(&event).unwrap()).unwrap(), seed), &original);
    }

    #[test]
    fn any_damage_to_a_file_is_refused(definition in definition(), changes in mutations()) {
        let file = encode(&definition).unwrap();
        let damaged = mutate(&file, &changes);
        prop_assert_eq!(decode(&damaged).is_ok(), damaged == file);
    }

    #[test]
    fn damage_under_a_good_checksum_is_refused_or_harmless(
        definition in definition(),
        attempts in prop::collection::vec(mutations(), 16),
    ) {
        let file = encode(&definition).unwrap();
        for changes in attempts {
            assert_refused_or_sound(VERSION, &mutate(unseal(&file).unwrap().1, &changes));
        }
    }

    #[test]
    fn damage_to_version_1_is_refused_or_harmless(attempts in prop::collection::vec(mutations(), 16)) {
        let (version, body) = unseal(include_bytes!("../fixtures/v1/bank.bin")).unwrap();
        for changes in attempts {
            assert_refused_or_sound(version, &mutate(body, &changes));
        }
    }

    #[test]
    fn damaged_json_is_refused_or_harmless(
        definition in definition(),
        attempts in prop::collection::vec(mutations(), 4),
    ) {
        let text = serde_json::to_vec(&definition.to_value()).unwrap();
        for changes in attempts {
            let swapped = mutate_json(definition.to_value(), &changes);
            for json in parse(&mutate(&text, &changes)).into_iter().chain([swapped]) {
                Definition::read(&json).iter().for_each(assert_sound);
            }
        }
    }
}
