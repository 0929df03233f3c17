//! What only holds, or only exists, when compiled to wasm.
#![cfg(target_arch = "wasm32")]

mod contact;
mod edge;
mod engine;
#[path = "../support/resolving.rs"]
mod resolving;
mod slice;
mod storage;
