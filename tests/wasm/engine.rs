//! Wasm tests of the engine module.
