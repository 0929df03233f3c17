//! The bus tree and everything that sets its levels. Decisions only: no audio node is touched here.

mod bindings;
mod bus;
mod compressor;
mod ducking;
mod envelope;
mod explain;
mod following;
mod reverb;
mod routing;
mod state;

pub use bus::{Bus, BusRef, BusSettings, EffectPlan, Link};
pub use ducking::Ducker;
pub use envelope::{DECLICK, Envelope, Point, Rewrite, trace};
pub use explain::{Blame, INAUDIBLE};
pub use state::{MixChanges, Mixer};

/// Who added a binding, a pushed snapshot or a ducker: one call, or one bank. Removal is by owner.
pub type Owner = u32;
