//! The backend of `playback` in a browser. It decides nothing.
//!
//! Calls into WebAudio here are given only checked, finite values, so the results that web-sys
//! offers are dropped with `let _`, or with `?` into an `Option` where a node is wanted.

mod backend;
mod buses;
mod direct;
mod effects;
mod host;
mod inserts;
mod limiter;
mod output;
mod param;
mod source;
mod spare_nodes;
mod strip;

pub use backend::WebAudio;
pub use host::{Handle, Host};
