//! What one trigger of an event plays.

mod graph;
mod history;
mod random;
mod resolve;

pub use graph::ClipGraph;
pub use history::History;
pub use random::SplitMix64;
pub use resolve::{After, Resolution, Voice};
