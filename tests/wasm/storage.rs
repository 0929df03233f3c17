//! Wasm tests of the storage module.
