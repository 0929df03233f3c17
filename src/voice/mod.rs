//! The voice module.
