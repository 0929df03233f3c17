use std::fmt;

use crate::error::Error;

pub type Checked = Result<(), Fault>;

/// What is wrong with one field. The path grows as the fault travels out of nested data. It is
/// boxed so that a `Checked` fits in a register, which makes every check smaller.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault(Box<Parts>);

#[derive(Debug, Clone, PartialEq)]
struct Parts {
    path: String,
    problem: String,
}

impl Fault {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            path: String::new(),
            problem: problem.into(),
        }))
    }

    pub(super) fn missing(key: &str) -> Self {
        Self::new("is missing").in_field(key)
    }

    pub(super) fn unknown_key(known: &[&str]) -> Self {
        Self::new(format!(
            "is not a known key (known: {})",
            Joined(known, ", ")
        ))
    }

    pub(super) fn unknown_name(found: &str, known: &[&str]) -> Self {
        Self::new(format!(
            "must be one of {}, not \"{found}\"",
            Joined(known, ", ")
        ))
    }

    pub(super) fn wrong_type(wanted: &str, found: &str) -> Self {
        Self::new(format!("must have type {wanted}, not \"{found}\""))
    }

    pub fn in_field(mut self, name: &str) -> Self {
        let path = &self.0.path;
        let joins = path.is_empty() || path.as_bytes()[0] == b'[' || name.is_empty();
        self.0.path = format!("{name}{}{path}", if joins { "" } else { "." });
        self
    }

    pub fn in_item(self, index: usize) -> Self {
        self.in_field(&format!("[{index}]"))
    }

    /// `subject` names the whole input, such as `event "roar"`.
    pub fn into_error(self, code: &'static str, subject: &str) -> Error {
        Error::new(code, format!("{subject}: {self}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { path, problem } = &*self.0;
        let gap = if path.is_empty() { "" } else { " " };
        write!(formatter, "{path}{gap}{problem}")
    }
}

impl std::error::Error for Fault {}

/// Names with a separator between them, for a message. `join` is a kilobyte of wasm.
pub struct Joined<'a>(pub &'a [&'a str], pub &'a str);

impl fmt::Display for Joined<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for name in self.0 {
            write!(formatter, "{separator}{name}")?;
            separator = self.1;
        }
        Ok(())
    }
}
