use super::{Checked, Fault};
use crate::error::Error;

/// The key under which an object names its type.
pub const TAG: &str = "type";

/// Nesting past this is refused before anything recurses over it.
pub const MAX_DEPTH: usize = 96;

/// Shared references can make a small object graph unfold into a vast tree; this bounds it.
pub const MAX_VALUES: usize = 2_000_000;

/// JSON-shaped data. Keys keep their order.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
    /// A function, symbol or the like, which no field accepts.
    Other,
}

impl Value {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries()
            .iter()
            .find_map(|(name, value)| (name == key).then_some(value))
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// None, unless it is a list.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// None, unless it is an object.
    pub fn entries(&self) -> &[(String, Value)] {
        match self {
            Value::Object(entries) => entries,
            _ => &[],
        }
    }

    /// Refuses a file that a later release wrote. Call it first, as such a file may have new keys.
    pub fn check_version(&self, subject: &str, newest: u32) -> Result<(), Error> {
        match self.get("version") {
            Some(&Value::Number(found)) if found > newest.into() => {
                Err(Error::newer_version(subject, found as u32, newest))
            }
            _ => Ok(()),
        }
    }

    /// An object's `"type"`, or a text itself.
    pub(super) fn variant_name(&self) -> Option<&str> {
        self.get(TAG).unwrap_or(self).as_text()
    }

    pub(super) fn finite_number(&self) -> Result<f64, Fault> {
        match *self {
            Value::Number(number) if number.is_finite() => Ok(number),
            _ => Err(self.mismatch("a finite number")),
        }
    }

    /// Checks a list's items or an object's values, and gives a fault its place.
    pub(super) fn check_children(&self, check: &dyn Fn(&Value) -> Checked) -> Checked {
        for (index, item) in self.items().iter().enumerate() {
            check(item).map_err(|fault| fault.in_item(index))?;
        }
        for (key, value) in self.entries() {
            check(value).map_err(|fault| fault.in_field(key))?;
        }
        Ok(())
    }

    pub(super) fn mismatch(&self, wanted: &str) -> Fault {
        Fault::new(format!("must be {wanted}, not {}", self.describe()))
    }

    fn describe(&self) -> &'static str {
        match self {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(number) if number.is_nan() => "NaN",
            Value::Number(f64::INFINITY) => "Infinity",
            Value::Number(f64::NEG_INFINITY) => "-Infinity",
            Value::Number(_) => "a number",
            Value::Text(_) => "a string",
            Value::List(_) => "an array",
            Value::Object(_) => "an object",
            Value::Other => "something that is not plain data",
        }
    }
}
