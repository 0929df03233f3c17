//! Bodies written out by hand from `docs/formats.md`.

use heelstrike::definition::{AnimationCurve, Definition};
use heelstrike::storage::binary::{MAX_BYTES, decode, encode, seal, unseal};
use serde_json::json;

use crate::definitions::checked;

const LARGEST_VARINT: [u8; 5] = [0xFF, 0xFF, 0xFF, 0xFF, 0x0F];

fn refusal(version: u8, body: &[u8]) -> String {
    let error = decode(&seal(version, body).unwrap()).unwrap_err();
    format!("{}: {}", error.code, error.message)
}

fn varint(number: u32) -> Vec<u8> {
    match number {
        ..0x80 => vec![number as u8],
        _ => [vec![number as u8 | 0x80], varint(number >> 7)].concat(),
    }
}

/// A clip of version 1: `depth` sequences of one child each, round a silence.
fn nested_v1(depth: u32) -> Vec<u8> {
    let sequences = [2, 0, 0, 0, 0, 1].repeat(depth as usize);
    [&[1][..], &varint(depth + 1), &sequences, &[1, 0]].concat()
}

/// The same clip in version 2.
fn nested(depth: usize) -> Vec<u8> {
    let sequences = [0x3C, 1, 0x19, 1, 0x0D].repeat(depth);
    [&[0x0D, 0x2D][..], &sequences, &[0x2C, 1, 0x13]].concat()
}

#[test]
fn only_the_fields_that_differ_from_their_defaults_are_stored() {
    let clip = checked(json!({ "type": "SampleAudioClip", "url": "a", "loop": true, "gain": -6 }));
    let body = [0x0D, 0x2D, 0x1C, 3, 0x18, 1, b'a', 0x62, 0xC4, 0x0C, 11];
    assert_eq!(unseal(&encode(&clip).unwrap()).unwrap(), (2, &body[..]));
}

#[test]
fn fields_may_come_in_any_order_but_only_once() {
    let body = [0x0D, 0x2D, 0x1C, 2, 0x62, 0x18, 1, b'a'];
    assert_eq!(
        decode(&seal(2, &body).unwrap()).unwrap(),
        checked(json!({ "type": "SampleAudioClip", "url": "a", "loop": true }))
    );
    let twice = [0x0D, 0x2D, 0x1C, 3, 0x62, 0x18, 1, b'a', 0x61];
    assert!(refusal(2, &twice).ends_with("holds a field twice"));
}

#[test]
fn what_a_later_release_adds_is_named_and_never_passed_over() {
    for (body, unknown) in [
        (
            &[0x0D, 0x2D, 0x1C, 2, 0x18, 1, b'a', 0xA2, 0x06][..],
            "field 50 of SampleAudioClip",
        ),
        (&[0x0D, 0x2D, 0xAC, 0x06, 0], "type 50 of Clip"),
        (&[0x0D, 0x5D, 0x1C, 1, 0x1B, 50], "name 50 of EqFilterType"),
    ] {
        let start = format!("newer-version: binary definition uses {unknown},");
        assert!(refusal(2, body).starts_with(&start), "{}", refusal(2, body));
    }
}

#[test]
fn a_field_of_the_wrong_kind_is_refused_with_its_path() {
    assert_eq!(
        refusal(2, &[0x0D, 0x2D, 0x1C, 1, 0x13]),
        "invalid-definition: binary definition: url must be a string, not a number"
    );
}

#[test]
fn nesting_is_read_up_to_its_limit_and_no_further() {
    let deepest = decode(&seal(1, &nested_v1(31)).unwrap()).unwrap();
    assert_eq!(decode(&seal(2, &nested(31)).unwrap()).unwrap(), deepest);
    assert!(refusal(1, &nested_v1(32)).ends_with("children[0] is over 32 clips deep"));
    assert!(refusal(1, &nested_v1(60_000)).ends_with("holds over 2048 clips"));
    assert!(refusal(2, &nested(32)).contains("is 33 clips deep"));
    assert!(refusal(2, &nested(60_000)).ends_with("is nested over 96 levels deep"));
}

#[test]
fn absurd_lengths_are_refused() {
    for (version, start) in [
        (1, &[2][..]),
        (2, &[0x0D, 0x3C]),
        (2, &[0x0D, 0x3C, 1, 0x19]),
    ] {
        let body = [start, &LARGEST_VARINT].concat();
        assert!(refusal(version, &body).ends_with("claims more than it holds"));
    }
    let event = [
        &[0, 1, b'e', 1, 2, 0, 0, 0, 0][..],
        &LARGEST_VARINT,
        &[1, b'b', 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert!(refusal(1, &event.concat()).ends_with("rootClip.children[0] is missing"));
    assert!(refusal(2, &[0xFF; 11]).ends_with("a value that its version does not define"));
    assert_eq!(
        decode(&vec![0; MAX_BYTES + 1]).unwrap_err().code,
        "too-large"
    );
    assert_eq!(seal(2, &vec![0; MAX_BYTES]).unwrap_err().code, "too-large");
}

#[test]
fn too_many_items_are_refused_both_ways() {
    let curve = AnimationCurve::through(std::iter::repeat_n((0.0, 0.0), 500_001));
    assert_eq!(
        encode(&Definition::Curve(curve)).unwrap_err().code,
        "too-large"
    );
    for (version, start, key) in [
        (1, &[2][..], [0; 4]),
        (2, &[0x0D, 0x3C, 1, 0x19], [0x0C, 2, 0x13, 0x23]),
    ] {
        let body = [start, &varint(500_001), &key.repeat(500_001)].concat();
        assert!(refusal(version, &body).ends_with("500001 items, and the limit is 500000"));
    }
}
