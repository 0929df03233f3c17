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
        let Value::Object(entries) = self else {
            return None;
        };
        entries
            .iter()
            .find_map(|(name, value)| (name == key).then_some(value))
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn describe(&self) -> &'static str {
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
