//! Where sounds are, as the listener hears them.

mod listener;
mod speedometer;
mod vector;

pub use listener::Listener;
pub use speedometer::Speedometer;
pub use vector::Vector;
