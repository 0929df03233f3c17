//! Where each playing sound is in time and space, and which ones get a real voice.
//! Decisions only: no audio node is touched here.

mod ending;
mod limit;
mod playhead;
mod ranking;
mod spatial;
mod timeline;

pub use ending::{Ending, Tally};
pub use limit::{Rival, first_to_give_way};
pub use playhead::Playhead;
pub use ranking::{Rank, Shortlist};
pub use spatial::{Listener, Vector};
pub use timeline::{FileSize, Layer, Timeline};
