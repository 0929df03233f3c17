//! The mark exports.
