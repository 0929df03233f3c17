//! Where sounds are, as the listener hears them.

mod listener;
mod vector;

pub use listener::Listener;
pub use vector::Vector;
