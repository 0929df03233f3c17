//! The slice module.
