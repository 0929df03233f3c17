//! The scheduler: which instances there are, which of them have a voice, and what is written to the
//! backend when. It touches no audio node, so it is tested natively with time driven by hand.

mod admission;
mod arrangement;
mod audibility;
mod average;
mod backend;
mod budget;
mod clock;
mod command;
mod controls;
mod cues;
mod ducking;
mod emitter;
mod ending;
mod event;
mod explain;
mod fade;
mod helpers;
mod horizon;
mod id;
mod inputs;
mod instance;
mod layer;
mod layout;
mod limits;
mod look_ahead;
mod media;
mod occluder;
mod outlook;
mod overlaps;
mod pace;
mod parts;
mod pass;
mod phrase;
mod play;
mod ranking;
mod refresh;
mod region;
mod retune;
mod roster;
mod scene;
mod scheduler;
mod smoothing;
mod sound;
mod sources;
mod standing;
mod stats;
mod stops;
mod timekeeping;
mod timeline;
mod transport;
mod voice;
mod voices;
mod window;

pub use arrangement::{Arrangement, Part, Prospect};
pub use backend::{
    Audio, Backend, Change, Control, Device, Files, Latency, Loading, Moment, Nodes, Observer,
    Panning, SourcePlan,
};
pub use budget::Budget;
pub use command::Command;
pub use emitter::Emitter;
pub use ending::Ending;
pub use event::CompiledEvent;
pub use id::InstanceId;
pub use instance::State;
pub use layout::Layout;
pub use play::{PlayOptions, Start};
pub use region::FileSize;
pub use scene::Gate;
pub use scheduler::{Output, Scheduler};
pub use smoothing::CONTROL_GLIDE;
pub use stats::{Dropped, Stats, Totals};
pub use timeline::Timeline;
pub use transport::Transport;
pub use window::Window;
