//! Turns the decisions of `event`, `mixer` and `voice` into WebAudio nodes.
//!
//! Calls into WebAudio here are given only checked, finite values, so the results that web-sys
//! offers are dropped with `let _`, or with `?` into an `Option` where a node is wanted.

mod assets;
mod buses;
pub mod clock;
mod compiled;
mod direct;
mod effects;
mod emitter;
mod engine;
mod frames;
mod host;
mod instance;
mod output;
mod param;
mod rendering;
mod strip;

pub use compiled::CompiledEvent;
pub use emitter::Emitter;
pub use engine::{Budget, Engine, Gate, Stats, Trigger};
pub use host::{Handle, Host};
