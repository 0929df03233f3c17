//! The contact module.
