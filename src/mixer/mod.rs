//! The bus tree and everything that sets its levels. Decisions only: no audio node is touched here.

mod bus;
mod compressor;
mod ducking;
mod effect;
mod envelope;
mod reverb;
mod snapshot;
mod state;

pub use bus::{BusDefinition, BusSend, MAX_BUSES, ParameterBinding, check_buses, default_buses};
pub use ducking::{Ducker, DuckingRule, Span};
pub use effect::{CompressorEffect, Effect, EqEffect, EqFilterType, ReverbEffect};
pub use envelope::{Envelope, Point};
pub use snapshot::MixerSnapshot;
pub use state::{Bus, Mixer, Owner};

/// Seconds: the shortest change of level. Long enough not to click, short enough to feel instant.
pub const DECLICK: f64 = 0.01;
