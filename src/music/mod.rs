//! Interactive music. A performance of a score decides what plays at which position, and the
//! scheduler, for which it is an arrangement, turns that into sounds.

mod compiled;
mod heard;
mod performance;
mod player;
mod stinger;
mod visit;

pub use compiled::CompiledScore;
pub use heard::{Beat, Place};
pub use performance::Opening;
pub use player::{Music, Saved};
