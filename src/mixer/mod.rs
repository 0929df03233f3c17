//! The bus tree and everything that sets its levels. Decisions only: no audio node is touched here.

mod bus;
mod compressor;
mod ducking;
mod envelope;
mod parameters;
mod reverb;
mod routing;
mod state;

pub use bus::{Bus, BusRef, BusSettings, Link};
pub use ducking::Ducker;
pub use envelope::{DECLICK, Envelope, Point, Rewrite};
pub use state::{MixChanges, Mixer};

/// Who added a binding or a ducker: one call, or one bank. Removal is by owner.
pub type Owner = u32;
