//! Seeded property tests of every stored form.
#![cfg(all(feature = "storage", not(target_arch = "wasm32")))]

mod binary;
mod declarations;
mod definitions;
#[cfg(all(feature = "runtime", feature = "tools"))]
mod edited_files;
mod formats;
mod legacy;
mod legacy_writer;

use heelstrike::data::Value;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// What `JSON.parse` would hand to the readers.
fn parse(text: &[u8]) -> Option<Value> {
    fn copy(json: serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(flag),
            Json::Number(number) => Value::Number(number.as_f64().unwrap()),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => Value::List(items.into_iter().map(copy).collect()),
            Json::Object(fields) => Value::Object(
                fields
                    .into_iter()
                    .map(|(key, field)| (key, copy(field)))
                    .collect(),
            ),
        }
    }
    serde_json::from_slice(text).ok().map(copy)
}

fn json_of(data: &impl serde::Serialize) -> Value {
    parse(&serde_json::to_vec(data).unwrap()).unwrap()
}

type Mutation = (Index, u8, u8);

fn mutations() -> impl Strategy<Value = Vec<Mutation>> {
    prop::collection::vec(any::<Mutation>(), 1..4)
}

fn mutate(bytes: &[u8], mutations: &[Mutation]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for &(place, kind, byte) in mutations {
        if bytes.is_empty() {
            break;
        }
        let at = place.index(bytes.len());
        match kind % 8 {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, byte),
            2 => drop(bytes.remove(at)),
            // An absurd length, whether it is read as fixed or as variable.
            3 => drop(bytes.splice(at..=at, [0xFF, 0xFF, 0xFF, 0xFF, 0x07])),
            4 => bytes[at] = byte,
            _ => bytes[at] ^= 1 << (byte % 8),
        }
    }
    bytes
}

/// Swaps values for hostile ones, which damaged text would rarely parse to.
fn mutate_json(mut json: Value, mutations: &[Mutation]) -> Value {
    for &(place, kind, depth) in mutations {
        let target = descend(&mut json, place.index(1 << 30), depth % 8);
        let numbers = [
            f64::NAN,
            f64::INFINITY,
            -1.0,
            0.0,
            5e-324,
            f64::MAX,
            f64::MIN,
        ];
        *target = match usize::from(kind % 12) {
            7 => Value::Null,
            8 => Value::Text(String::new()),
            9 => Value::List(Vec::new()),
            10 => Value::Object(Vec::new()),
            11 => Value::Other,
            index => Value::Number(numbers[index]),
        };
    }
    json
}

fn descend(json: &mut Value, route: usize, depth: u8) -> &mut Value {
    let length = match json {
        Value::List(items) => items.len(),
        Value::Object(fields) => fields.len(),
        _ => 0,
    };
    let child = match (json, length) {
        (Value::List(items), 1..) => &mut items[route % length],
        (Value::Object(fields), 1..) => &mut fields[route % length].1,
        (leaf, _) => return leaf,
    };
    match depth {
        0 => child,
        _ => descend(child, route / length, depth - 1),
    }
}
#[path = "../support/resolving.rs"]
mod resolving;
