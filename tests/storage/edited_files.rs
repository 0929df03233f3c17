//! The slice manifest and the contact markup, which people edit.

use heelstrike::contact::markup::Markup;
use heelstrike::data::Value;
use heelstrike::definition::pool::read_pool;
use heelstrike::slice::audio::Shape;
use heelstrike::slice::edits::Edits;
use proptest::prelude::*;

use crate::{Mutation, mutate, mutate_json, mutations, parse, seeded};

const MANIFEST: &[u8] = include_bytes!("../fixtures/v1/slices.json");
const MARKUP: &[u8] = include_bytes!("../fixtures/v1/contacts.json");

fn damaged(file: &[u8], changes: &[Mutation]) -> impl Iterator<Item = Value> {
    let swapped = mutate_json(parse(file).unwrap(), changes);
    parse(&mutate(file, changes)).into_iter().chain([swapped])
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_manifest_is_refused_or_gives_a_pool(changes in mutations()) {
        for json in damaged(MANIFEST, &changes) {
            match read_pool(&json, "steps.json") {
                Ok(pool) => {
                    prop_assert!(!pool.is_empty());
                    prop_assert!(pool.iter().all(|each| each.attack.0 >= 0.0 && each.gain.0.is_finite()));
                }
                Err(error) => {
                    prop_assert!(["invalid-manifest", "newer-version"].contains(&error.code));
                    prop_assert!(error.message.starts_with("steps.json"), "{}", error);
                }
            }
        }
    }

    #[test]
    fn a_damaged_manifest_is_refused_or_cuts_inside_its_take(changes in mutations()) {
        let take = Shape::checked(16_000, 1, 48_000).unwrap();
        for json in damaged(MANIFEST, &changes) {
            match Edits::read(&json).and_then(|edits| edits.cuts(take)) {
                Ok(cuts) => {
                    for cut in cuts {
                        prop_assert!(!cut.frames.is_empty() && cut.frames.end <= take.frames);
                    }
                }
                Err(error) => {
                    prop_assert!(["invalid-manifest", "newer-version"].contains(&error.code));
                }
            }
        }
    }

    #[test]
    fn damaged_markup_is_refused_or_has_every_phase_in_its_clip(changes in mutations()) {
        for json in damaged(MARKUP, &changes) {
            match Markup::read(&json) {
                Ok(markup) => {
                    let mut contacts = markup.clips.0.iter().flat_map(|(_, clip)| &clip.contacts);
                    prop_assert!(contacts.all(|contact| (0.0..=1.0).contains(&contact.phase)));
                }
                Err(error) => {
                    prop_assert!(["invalid-markup", "newer-version"].contains(&error.code));
                }
            }
        }
    }
}
