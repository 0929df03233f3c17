//! The scheduler: which instances there are, which of them have a voice, and what is written to the
//! backend when. It touches no audio node, so it is tested natively with time driven by hand.

mod admission;
mod average;
mod backend;
mod budget;
mod clock;
mod command;
mod ducking;
mod emitter;
mod ending;
mod event;
mod fade;
mod horizon;
mod id;
mod instance;
mod limits;
mod look_ahead;
mod outlook;
mod overlaps;
mod pass;
mod play;
mod ranking;
mod roster;
mod scene;
mod scheduler;
mod smoothing;
mod sound;
mod sources;
mod stats;
mod stops;
mod timeline;
mod transport;
mod voice;
mod voices;

pub use backend::{
    Backend, Change, Device, Files, Latency, Loading, Moment, Nodes, Observer, Panning, SourcePlan,
};
pub use budget::Budget;
pub use command::Command;
pub use emitter::Emitter;
pub use ending::Ending;
pub use event::CompiledEvent;
pub use id::InstanceId;
pub use instance::State;
pub use play::{PlayOptions, Start};
pub use scene::Gate;
pub use scheduler::Scheduler;
pub use smoothing::CONTROL_GLIDE;
pub use stats::{Dropped, Stats, Totals};
pub use timeline::{FileSize, Timeline};
