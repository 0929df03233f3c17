use std::fmt;

use serde::de;

use crate::error::Error;

/// What is wrong with one field. The path grows as the fault travels out of nested data.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    path: String,
    problem: String,
}

impl Fault {
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            path: String::new(),
            problem: problem.into(),
        }
    }

    pub fn in_field(self, name: &str) -> Self {
        self.inside(name.to_owned())
    }

    pub fn in_item(self, index: usize) -> Self {
        self.inside(format!("[{index}]"))
    }

    fn inside(mut self, mut outer: String) -> Self {
        if !self.path.is_empty() && !self.path.starts_with('[') && !outer.is_empty() {
            outer.push('.');
        }
        self.path = outer + &self.path;
        self
    }

    /// `subject` names the whole input, such as `event "roar"`.
    pub fn into_error(self, code: &'static str, subject: &str) -> Error {
        Error::new(code, format!("{subject}: {self}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(formatter, "{} ", self.path)?;
        }
        formatter.write_str(&self.problem)
    }
}

impl std::error::Error for Fault {}

// The reader checks kinds itself, so these never print the value: that keeps float formatting,
// about 10 KB, out of the runtime.
impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("must be {expected}"))
    }

    fn invalid_value(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("is out of range for {expected}"))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!(
            "must be one of {}, not \"{found}\"",
            known.join(", ")
        ))
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("is not a known key (known: {})", known.join(", ")))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new("is missing").in_field(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new("is given twice").in_field(name)
    }
}
