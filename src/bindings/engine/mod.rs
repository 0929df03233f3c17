//! The engine exports.
