//! The mixer module.
