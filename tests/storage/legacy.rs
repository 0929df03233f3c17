use heelstrike::data::Declared;
use heelstrike::storage::legacy::{
    Attenuation, Converter, Entity, Rule, Settings, SoundController, SoundEmitter, SoundTrack,
    Strings, read_dataset, read_record,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::definitions::name;
use crate::legacy_writer::Writer;
use crate::{json_of, mutate, mutate_json, mutations, seeded};

fn text() -> impl Strategy<Value = Option<String>> {
    option::weighted(0.9, prop_oneof![name(), Just("again".to_owned())])
}

/// Exact as an `f32`, and now and then zero or negative.
fn number() -> impl Strategy<Value = f64> {
    (-4..200).prop_map(|eighths| f64::from(eighths) / 8.0)
}

fn strings() -> impl Strategy<Value = Strings> {
    select(&[Strings::Plain, Strings::Interned][..])
}

prop_compose! {
    fn track()(url in text(), [time, volume] in [number(), number()], flags: [bool; 4]) -> SoundTrack {
        let [looping, playing, start_when_ready, using_asset_alias] = flags;
        SoundTrack { url, looping, time, volume, playing, start_when_ready, using_asset_alias }
    }
}

prop_compose! {
    fn emitter()(
        is_positioned: bool,
        is_attenuated: bool,
        channel in text(),
        [volume, distance_min, distance_max] in [number(), number(), number()],
        tracks in vec(track(), 0..4),
        attenuation in select(&[Attenuation::Linear, Attenuation::Logarithmic, Attenuation::Smith][..]),
    ) -> SoundEmitter {
        SoundEmitter {
            is_positioned, is_attenuated, channel, volume, distance_min, distance_max, tracks,
            attenuation, ..SoundEmitter::default()
        }
    }
}

fn controller() -> impl Strategy<Value = SoundController> {
    let fields = (
        vec(text(), 0..4),
        text(),
        text(),
        any::<bool>(),
        number(),
        text(),
    );
    let rule = fields.prop_map(
        |(tracks, start_event, stop_event, looping, volume, channel)| Rule {
            tracks,
            start_event,
            stop_event,
            looping,
            volume,
            channel,
        },
    );
    vec(rule, 0..4).prop_map(SoundController)
}

prop_compose! {
    /// Entities that draw on a few components, so that records repeat.
    fn entities()(
        emitters in vec(emitter(), 3),
        controllers in vec(controller(), 2),
        picks in vec((1..40_000_u32, 0..3, any::<Index>()), 0..10),
    ) -> Vec<Entity> {
        let mut id = 0;
        picks.into_iter().map(|(step, kind, pick)| {
            id += step;
            Entity {
                id,
                emitter: (kind != 0).then(|| pick.get(&emitters).clone()),
                controller: (kind != 1).then(|| pick.get(&controllers).clone()),
            }
        }).collect()
    }
}

fn upgraded(mut emitter: SoundEmitter, version: u32) -> SoundEmitter {
    if version == 0 {
        emitter.is_attenuated = emitter.is_positioned;
        emitter.attenuation = Attenuation::Logarithmic;
    }
    for track in &mut emitter.tracks {
        track.using_asset_alias &= version > 0;
        track.volume = if version < 2 { 1.0 } else { track.volume };
    }
    emitter
}

fn written(strings: Strings, write: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut writer = Writer::new(strings);
    write(&mut writer);
    writer.bytes
}

/// Whatever was read converts to valid definitions, or is refused as legacy data.
fn converts(emitter: Option<&SoundEmitter>, controller: Option<&SoundController>) -> bool {
    match Converter::new(&Settings::default(), Some("1")).convert(emitter, controller) {
        Ok(converted) => {
            converted
                .emitter
                .iter()
                .for_each(|emitter| emitter.check().unwrap());
            converted
                .trigger
                .iter()
                .for_each(|trigger| trigger.check().unwrap());
            true
        }
        Err(error) => {
            assert_eq!(error.code, "invalid-legacy");
            false
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn emitters_of_every_version_read_back_upgraded(
        emitter in emitter(), version in 0..3_u32, strings in strings(), changes in mutations(),
    ) {
        let bytes = written(strings, |out| out.emitter(&emitter, version));
        prop_assert_eq!(read_record(&bytes, version, strings), Ok(upgraded(emitter, version)));
        let cut = &bytes[..changes[0].0.index(bytes.len())];
        prop_assert!(read_record::<SoundEmitter>(cut, version, strings).is_err());
        converts(read_record(&mutate(&bytes, &changes), version, strings).ok().as_ref(), None);
    }

    #[test]
    fn controllers_read_back(controller in controller(), strings in strings(), changes in mutations()) {
        let bytes = written(strings, |out| out.controller(&controller));
        prop_assert_eq!(read_record(&bytes, 0, strings), Ok(controller));
        converts(None, read_record(&mutate(&bytes, &changes), 0, strings).ok().as_ref());
    }

    #[test]
    fn datasets_read_back(
        entities in entities(), strings in strings(), shared: bool, attempts in vec(mutations(), 8),
    ) {
        let bytes = written(strings, |out| out.dataset(&entities, shared));
        prop_assert_eq!(read_dataset(&bytes, strings), Ok(entities));
        for changes in attempts {
            for entity in read_dataset(&mutate(&bytes, &changes), strings).unwrap_or_default() {
                converts(entity.emitter.as_ref(), entity.controller.as_ref());
            }
        }
    }

    #[test]
    fn json_reads_back(emitter in emitter(), controller in controller(), changes in mutations()) {
        let (emitter_json, controller_json) = (json_of(&emitter), json_of(&controller));
        prop_assert_eq!(SoundEmitter::from_json(&emitter_json), Ok(emitter));
        prop_assert_eq!(SoundController::from_json(&controller_json), Ok(controller));
        converts(
            SoundEmitter::from_json(&mutate_json(emitter_json, &changes)).ok().as_ref(),
            SoundController::from_json(&mutate_json(controller_json, &changes)).ok().as_ref(),
        );
    }

    #[test]
    fn zero_negative_and_reversed_values_all_convert(emitter in emitter(), controller in controller()) {
        prop_assert!(converts(Some(&emitter), Some(&controller)));
    }
}

#[test]
fn references_cannot_unfold_a_small_input_without_bound() {
    let rule = Rule {
        tracks: vec![Some("x".repeat(100_000)); 255],
        start_event: None,
        stop_event: None,
        looping: false,
        volume: 1.0,
        channel: None,
    };
    let bytes = written(Strings::Interned, |out| {
        out.controller(&SoundController(vec![rule]))
    });
    let error = read_record::<SoundController>(&bytes, 0, Strings::Interned).unwrap_err();
    assert!(error.message.contains("unfolds past the limit"), "{error}");
}
