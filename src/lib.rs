//! Game audio for the web. `docs/architecture.md` says how the modules fit together.

pub mod data;
pub mod error;
pub mod units;

pub mod contact;
#[cfg(feature = "tools")]
pub mod folder;
#[cfg(any(feature = "tools", feature = "storage"))]
pub mod manifest;
#[cfg(feature = "tools")]
pub mod proof;
#[cfg(feature = "tools")]
pub mod slice;

#[cfg(any(feature = "runtime", feature = "storage"))]
pub mod definition;
#[cfg(any(feature = "runtime", feature = "storage"))]
pub mod event;
#[cfg(feature = "runtime")]
pub mod mixer;
#[cfg(feature = "runtime")]
pub mod music;
#[cfg(feature = "runtime")]
pub mod playback;
#[cfg(feature = "runtime")]
pub mod space;
#[cfg(feature = "storage")]
pub mod storage;
#[cfg(feature = "runtime")]
pub mod webaudio;

pub mod bindings;

/// Smaller than the default allocator, and faster at the few small blocks that a trigger needs.
#[cfg(all(feature = "runtime", target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
