//! Wasm tests of the contact module.
