//! The slice exports.
