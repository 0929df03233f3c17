//! Lets a serde type hold a declared one.

use serde::{Serialize, Serializer};

use super::{Declared, Value};

/// For `#[serde(serialize_with)]`.
pub fn serialize<S: Serializer>(
    declared: &impl Declared,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    declared.to_value().serialize(serializer)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null | Value::Other => serializer.serialize_none(),
            Value::Bool(flag) => flag.serialize(serializer),
            // JSON would otherwise write 1 as 1.0.
            &Value::Number(number) if f64::from(number as i32).to_bits() == number.to_bits() => {
                serializer.serialize_i32(number as i32)
            }
            Value::Number(number) => number.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::List(items) => items.serialize(serializer),
            Value::Object(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}
