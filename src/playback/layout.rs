//! What laying out a timeline needs, and what it finds.

use super::cut::LapSpan;
use super::region::FileSize;
use super::transport::Transport;
use super::window::Window;
use crate::event::{ClipGraph, Setting};
use crate::units::{Cents, Seconds};

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub graph: &'a ClipGraph,
    /// By sample. A stream has none.
    pub size_of: &'a dyn Fn(usize) -> Option<FileSize>,
    pub inputs: &'a [Setting],
    /// The instance's, which shortens samples and leaves silences and intervals alone.
    pub pitch: Cents,
    pub transport: Transport,
    /// What lies before this has been heard, and stays as it is.
    pub position: Seconds,
    /// Repeats get their laps up to here.
    pub until: Seconds,
    /// How many laps there may be, in all repeats together.
    pub most_laps: u32,
    /// For the laps of the clip at the root, if that is a repeat.
    pub window: &'a Window,
    /// The one of those that is being laid out, if they are cut.
    pub lap: Option<LapSpan>,
    /// Whether the pitch, the inputs or the transport may differ from last time.
    pub is_refresh: bool,
}

/// What one laying out has come across.
#[derive(Debug, Default)]
pub struct Findings {
    /// The last key that was given to a layer or a lap.
    pub last_key: u32,
    pub laps_kept: u32,
    pub laps_passed: u32,
    /// Whether any layer came, went, moved, or was turned on or off.
    pub has_changed: bool,
    /// The earliest begin of a lap that is not laid out yet.
    pub unplanned_from: Option<Seconds>,
    /// Whether that holds for a repeat with a count, whose end is therefore not known.
    pub lacks_an_end: bool,
}

impl Findings {
    pub fn new_key(&mut self) -> u32 {
        self.last_key += 1;
        self.last_key
    }
}
