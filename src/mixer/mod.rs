//! The bus tree and everything that sets its levels. Decisions only: no audio node is touched here.

mod compressor;
mod ducking;
mod envelope;
mod reverb;
mod state;

pub use ducking::{Ducker, Span};
pub use envelope::{Envelope, Point};
pub use state::{Bus, Mixer, Owner};

/// Seconds: the shortest change of level. Long enough not to click, short enough to feel instant.
pub const DECLICK: f64 = 0.01;
