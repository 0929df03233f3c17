//! Generates valid definitions of every type, as JSON.

use heelstrike::definition::Definition;
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value as Json, json};

use crate::json_of;

type Generated = BoxedStrategy<Json>;

/// An object whose fields are each drawn from a strategy.
macro_rules! object {
    ($($tag:literal)? { $($key:literal: $field:expr),+ $(,)? }) => {
        vec![
            $(Just(("type", json!($tag))).boxed(),)?
            $($field.prop_map(|field| ($key, json!(field))).boxed(),)+
        ]
        .prop_map(Json::from_iter)
        .boxed()
    };
}

pub fn name() -> impl Strategy<Value = String> {
    let letters = select(&['a', 'Z', '/', ' ', '"', '\\', '\n', 'é', '風', '🔔'][..]);
    vec(letters, 1..8).prop_map(String::from_iter)
}

/// Whole, typed and arbitrary numbers, which the binary form stores differently.
fn number(least: i32, most: i32) -> impl Strategy<Value = f64> {
    let any = f64::from(least)..=f64::from(most);
    prop_oneof![
        any.clone().prop_map(f64::round),
        any.clone()
            .prop_map(|number| (number * 100.0).round() / 100.0),
        any.clone().prop_map(|number| f64::from(number as f32)),
        any,
    ]
}

fn merged(first: Generated, second: Generated) -> Generated {
    let merge = |(mut first, second): (Json, Json)| {
        (first.as_object_mut().unwrap()).extend(second.as_object().unwrap().clone());
        first
    };
    (first, second).prop_map(merge).boxed()
}

fn curve() -> Generated {
    let slope = || option::of(number(-2, 2));
    let key = object!({
        "time": number(-5, 50), "value": number(0, 2), "inTangent": slope(), "outTangent": slope(),
    });
    let keys = vec(key, 1..4).prop_map(|mut keys| {
        keys.sort_by(|a, b| a["time"].as_f64().partial_cmp(&b["time"].as_f64()).unwrap());
        keys
    });
    object!("AnimationCurve" { "keys": keys })
}

fn varied(clip: Generated) -> Generated {
    let variation = object!({
        "gain": number(-40, 6), "pitch": number(-1200, 1200),
        "gainRandom": number(0, 6), "pitchRandom": number(0, 200),
    });
    merged(clip, variation)
}

fn clip() -> Generated {
    let file = object!("SampleAudioClip" {
        "url": name(), "fallbackUrls": vec(name(), 0..2), "attack": number(0, 1),
    });
    let region = prop_oneof![
        object!({ "loop": any::<bool>(), "start": number(0, 1), "end": option::of(number(6, 9)) }),
        object!({ "loop": Just(true), "loopStart": number(2, 3), "loopEnd": number(4, 5) }),
    ];
    let leaf = prop_oneof![
        4 => varied(merged(file.clone(), region.boxed())),
        1 => object!("SilenceAudioClip" { "duration": number(0, 9) }),
    ];
    let tree = leaf.prop_recursive(4, 24, 3, |child| {
        let container = prop_oneof![
            object!("SequenceContainerAudioClip" { "children": vec(child.clone(), 1..4) }),
            object!("RandomContainerAudioClip" {
                "children": vec(child.clone(), 3), "weights": option::of(vec(number(1, 9), 3)),
                "avoidRepeatingLast": 0..4,
            }),
            object!("SwitchContainerAudioClip" {
                "children": vec(child.clone(), 1..4), "parameter": name(),
            }),
            object!("BlendContainerAudioClip" {
                "children": vec(child, 2..4), "parameter": name(),
                "curves": vec(option::of(curve()), 0..3), "live": any::<bool>(),
            }),
        ];
        varied(container.boxed())
    });
    prop_oneof![9 => tree, 1 => merged(file, object!({ "stream": Just(true) }))].boxed()
}

pub fn event() -> Generated {
    object!("EventDescription" {
        "id": name(), "rootClip": clip(), "busId": select(&["a", "b"][..]), "is3D": any::<bool>(),
        "distanceMin": number(0, 5), "distanceMax": number(6, 1_000_000_000),
        "attenuation": option::of(curve()),
        "panningModel": select(&["HRTF", "EqualPower", "None"][..]),
        "maxInstances": option::of(1..=u32::MAX), "priority": any::<i32>(),
        "stealMode": select(&["oldest", "quietest", "farthest", "newest"][..]),
    })
}

fn effect() -> Generated {
    let plain = ["lowpass", "highpass", "bandpass", "notch", "allpass"];
    prop_oneof![
        object!("EqEffect" { "filterType": select(plain.to_vec()), "q": number(1, 9) }),
        object!("EqEffect" {
            "filterType": select(&["lowshelf", "highshelf", "peaking"][..]),
            "frequency": number(20, 20_000), "gainDb": number(-20, 20),
        }),
        object!("CompressorEffect" {
            "threshold": number(-60, 0), "knee": number(0, 40), "ratio": number(1, 20),
            "attack": number(0, 1), "release": number(0, 1), "makeupDb": number(0, 12),
        }),
        object!("ReverbEffect" {
            "decaySeconds": number(1, 9), "preDelay": number(0, 1), "damping": number(0, 1),
            "mix": number(0, 1), "seed": 1 - (1_i64 << 53)..1 << 53,
        }),
    ]
    .boxed()
}

fn bus() -> Generated {
    let send = object!({ "targetBusId": Just("a"), "levelDb": number(-40, 0) });
    object!("BusDefinition" {
        "id": Just("b"), "parentId": option::of(Just("a")), "gainDb": number(-40, 6),
        "effects": vec(effect(), 0..3), "sends": vec(send, 0..2),
    })
}

fn snapshot() -> Generated {
    let gains = btree_map(select(&["a", "b"][..]), number(-60, 6), 0..2);
    object!("MixerSnapshot" { "id": name(), "gains": gains })
}

fn ducking() -> Generated {
    object!("DuckingRule" {
        "triggerBusId": Just("a"), "targetBusId": Just("b"),
        "duckDb": number(-40, 0), "attack": number(0, 2), "release": number(0, 2),
    })
}

fn playing(owner: Generated) -> Generated {
    let event = prop_oneof![
        object!({ "event": event() }),
        object!({ "eventId": name() })
    ];
    merged(owner, event.boxed())
}

fn bank() -> Generated {
    let events = vec(event(), 0..4).prop_map(|mut events| {
        for (index, event) in events.iter_mut().enumerate() {
            event["id"] = json!(format!("event {index}"));
        }
        events
    });
    let binding = object!({ "parameter": name(), "busId": Just("b"), "curve": curve() });
    object!("SoundBank" {
        "$schema": option::of(name()), "id": name(), "events": events,
        "buses": option::of(bus().prop_map(|bus| json!([{ "id": "a" }, bus]))),
        "parameters": btree_map(name(), number(-9, 9), 0..3), "bindings": vec(binding, 0..3),
        "snapshots": vec(snapshot(), 0..2), "duckers": vec(ducking(), 0..3),
    })
}

pub fn checked(json: Json) -> Definition {
    Definition::read(&json_of(&json)).unwrap()
}

pub fn definition() -> impl Strategy<Value = Definition> {
    let rule = playing(object!({ "startEvent": name(), "stopEvent": option::of(name()) }));
    prop_oneof![
        event(),
        clip(),
        curve(),
        bus(),
        effect(),
        snapshot(),
        ducking(),
        playing(object!("AudioEmitter" { "autoplay": any::<bool>(), "volume": number(0, 2) })),
        object!("AudioEventTrigger" { "rules": vec(rule, 0..3) }),
        bank(),
    ]
    .prop_map(checked)
}
