//! Users' data, read strictly into serde types.
//!
//! serde-wasm-bindgen alone overlooks misspelt keys and recurses without bound, and
//! `#[serde(tag)]` loses the path to a bad field and doubles the size of the wasm. So input is
//! first copied into a [`Value`] of bounded depth, and [`read`] deserializes from that.

mod entries;
mod fault;
mod reader;
mod value;

pub use entries::entries;
pub use fault::Fault;
pub use reader::read;
pub use value::{MAX_DEPTH, MAX_VALUES, Value};
