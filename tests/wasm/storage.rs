//! Lengths and offsets that only overflow where `usize` has 32 bits.
#![cfg(feature = "storage")]

use heelstrike::storage::binary::{decode, seal};
use heelstrike::storage::legacy::{SoundController, Strings, read_dataset, read_record};
use wasm_bindgen_test::wasm_bindgen_test;

const LARGEST_VARINT: [u8; 5] = [0xFF, 0xFF, 0xFF, 0xFF, 0x0F];

#[wasm_bindgen_test]
fn the_largest_length_is_refused_for_text_clips_and_keys() {
    let starts: [(u8, &[u8]); 5] = [
        (1, &[0]),
        (1, &[1]),
        (1, &[2]),
        (2, &[0x0D, 0x1C, 1, 0x18]),
        (2, &[0x0D, 0x3C, 1, 0x19]),
    ];
    for (version, start) in starts {
        let file = seal(version, &[start, &LARGEST_VARINT].concat()).unwrap();
        assert_eq!(decode(&file).unwrap_err().code, "invalid-binary");
    }
}

#[wasm_bindgen_test]
fn the_largest_legacy_count_length_and_reference_are_refused() {
    for (bytes, strings, problem) in [
        (&[0xFF; 4][..], Strings::Plain, "claims 4294967295 items"),
        (
            &[0, 0, 0, 1, 0xFF, 0xFF, 0xFF, 0xFD, b'a'],
            Strings::Plain,
            "runs past the end",
        ),
        (
            &[0, 0, 0, 1, 0xFF, 0xFF, 0xFF, 0xFF],
            Strings::Interned,
            "refers ahead",
        ),
    ] {
        let error = read_record::<SoundController>(bytes, 0, strings).unwrap_err();
        assert!(error.message.contains(problem), "{error}");
    }
}

#[wasm_bindgen_test]
fn the_largest_record_reference_is_refused() {
    let shared = [0, 2, 0, 1, 0, 0, 0, 1, 5, 0xFF, 0xFF, 0xFF, 0xFF];
    let bytes = [&[0, 0, 0, 1, 0, 0, 0, 12][..], b"SoundEmitter", &shared].concat();
    let error = read_dataset(&bytes, Strings::Plain).unwrap_err();
    assert!(
        error
            .message
            .contains("SoundEmitter[0] is neither a record"),
        "{error}"
    );
}
