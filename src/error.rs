//! The one error type, which reaches JavaScript as an `Error` with a stable `code`.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// Stable and kebab-case, such as `"unknown-bus"`: programs branch on it.
    pub code: &'static str,
    /// One line that names the culprit.
    pub message: String,
}

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
        }
    }

    /// For a stored file that a later release wrote.
    pub fn newer_version(subject: &str, found: u32, newest: u32) -> Self {
        let message = format!(
            "{subject} is version {found}, and this release reads up to version {newest}: \
             update heelstrike"
        );
        Self::new("newer-version", message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
