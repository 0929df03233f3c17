//! The storage exports.
