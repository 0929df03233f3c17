//! Where sounds are, as the listener hears them.

mod cone;
mod listener;
mod speedometer;
mod vector;
mod zones;

pub use cone::Directivity;
pub use listener::Listener;
pub use speedometer::Speedometer;
pub use vector::Vector;
pub use zones::{Zone, Zones};
