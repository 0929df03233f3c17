//! The contact exports.
