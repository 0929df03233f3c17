//! The wasm exports. Only the TypeScript in `js/` calls them.

pub mod edge;
#[cfg(any(feature = "tools", feature = "storage"))]
pub mod serde_edge;

#[cfg(feature = "runtime")]
mod contact;
#[cfg(feature = "runtime")]
mod engine;

#[cfg(feature = "tools")]
mod folder;
#[cfg(feature = "tools")]
mod mark;
#[cfg(feature = "tools")]
mod slice;

#[cfg(feature = "storage")]
mod storage;
