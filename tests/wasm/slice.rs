//! Wasm tests of the slice module.
