//! What one trigger of an event plays, and the parameters that shape it.

mod bound_values;
mod glide;
mod graph;
mod history;
mod parameters;
mod random;
mod resolve;
mod unroll;

pub use bound_values::Corners;
pub use glide::Glide;
pub use graph::{Bound, ClipGraph, DOPPLER, RepeatPlan};
pub use history::History;
pub use parameters::{EngineParameters, GivenSettings, Setting, Settings};
pub use random::SplitMix64;
pub use resolve::{After, Lap, Laps, Pick, Reading, Resolution};
