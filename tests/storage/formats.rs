use heelstrike::definition::AnimationCurve;
use heelstrike::definition::Definition;
use heelstrike::event::{ClipGraph, History};
use heelstrike::storage::binary::{MAX_BYTES, decode, encode, seal, unseal};
use proptest::prelude::*;

use crate::definitions::{checked, definition, event};
use crate::{json_of, mutate, mutate_json, mutations, parse, seeded};

/// Eight triggers in a row, so that the history counts too.
fn picks(definition: &Definition, seed: i32) -> Vec<String> {
    let Definition::Event(event) = definition else {
        panic!("not an event");
    };
    let (graph, mut history) = (ClipGraph::new(&event.root_clip), History::default());
    let mut picks = Vec::new();
    for seed in (i64::from(seed)..).take(8) {
        for voice in graph.resolve(seed, &|_| 1.0, &mut history).voices {
            let url = &graph.samples[voice.sample].url;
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

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_definition_survives_both_forms(definition in definition()) {
        prop_assert_eq!(&Definition::read(&json_of(&definition)).unwrap(), &definition);
        prop_assert_eq!(&decode(&encode(&definition).unwrap()).unwrap(), &definition);
    }

    #[test]
    fn a_restored_event_makes_the_same_picks(event in event().prop_map(checked), seed: i32) {
        let original = picks(&event, seed);
        prop_assert_eq!(&picks(&Definition::read(&json_of(&event)).unwrap(), seed), &original);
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
            match decode(&seal(&mutate(unseal(&file).unwrap(), &changes)).unwrap()) {
                Ok(read) => assert_sound(&read),
                Err(error) => prop_assert!(error.code.starts_with("invalid-"), "{}", error),
            }
        }
    }

    #[test]
    fn damaged_json_is_refused_or_harmless(
        definition in definition(),
        attempts in prop::collection::vec(mutations(), 4),
    ) {
        let text = serde_json::to_vec(&definition).unwrap();
        for changes in attempts {
            let swapped = mutate_json(json_of(&definition), &changes);
            for json in parse(&mutate(&text, &changes)).into_iter().chain([swapped]) {
                Definition::read(&json).iter().for_each(assert_sound);
            }
        }
    }
}

fn refusal(body: &[u8]) -> String {
    decode(&seal(body).unwrap()).unwrap_err().message
}

/// A body that is a clip: `depth` sequences of one child each, round a silence.
fn nested(depth: u16) -> Vec<u8> {
    let nodes = postcard::to_allocvec(&(depth + 1)).unwrap();
    [
        &[1][..],
        &nodes,
        &[2, 0, 0, 0, 0, 1].repeat(depth.into()),
        &[1, 0],
    ]
    .concat()
}

#[test]
fn nesting_is_read_up_to_its_limit_and_no_further() {
    assert!(decode(&seal(&nested(31)).unwrap()).is_ok());
    assert!(refusal(&nested(32)).ends_with("children[0] is over 32 clips deep"));
    assert!(refusal(&nested(60_000)).ends_with("holds over 2048 clips"));
}

#[test]
fn absurd_lengths_are_refused() {
    let most = [0xFF, 0xFF, 0xFF, 0xFF, 0x0F];
    assert!(refusal(&[&[2][..], &most].concat()).ends_with("claims more than it holds"));
    let event = [
        &[0, 1, b'e', 1, 2, 0, 0, 0, 0][..],
        &most,
        &[1, b'b', 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert!(refusal(&event.concat()).ends_with("rootClip.children[0] is missing"));
    assert_eq!(
        decode(&vec![0; MAX_BYTES + 1]).unwrap_err().code,
        "too-large"
    );
    assert_eq!(seal(&vec![0; MAX_BYTES]).unwrap_err().code, "too-large");
}

#[test]
fn too_many_items_are_refused_both_ways() {
    let curve = AnimationCurve::through(std::iter::repeat_n((0.0, 0.0), 500_001));
    assert_eq!(
        encode(&Definition::Curve(curve)).unwrap_err().code,
        "too-large"
    );
    let count = postcard::to_allocvec(&500_001_u32).unwrap();
    let body = [&[2][..], &count, &[0; 4].repeat(500_001)].concat();
    assert!(refusal(&body).ends_with("holds 500001 items, and the limit is 500000"));
}
