//! An instance that makes no sound itself, but has others play at positions on its timeline. So they
//! keep in step through pauses, rates and stalls. Music is made this way.

use std::cell::RefCell;
use std::rc::Rc;

use super::id::InstanceId;
use super::transport::Transport;
use super::window::Window;
use crate::units::{AudioTime, Seconds};

/// Decides the parts. `Event` is a compiled event.
pub trait Arrangement<Event> {
    /// What must have loaded before it starts.
    fn opening(&self) -> Rc<Event>;
    /// Called whenever its instance has changed, and as the horizon moves on. A part that is left
    /// out is withdrawn, unless its anchor has passed.
    fn plan(&mut self, prospect: &Prospect<Event>) -> Vec<Part<Event>>;
    /// Endless until it is known. The instance lasts until its parts have rung out too.
    fn end(&self) -> Seconds;
}

/// Where an arrangement stands.
pub struct Prospect<'a, Event> {
    /// While it is paused or has not started, as if it went on now.
    pub transport: Transport,
    pub paused_since: Option<AudioTime>,
    pub is_locked: bool,
    /// Nothing new can be heard before this position, which is under 0 until it starts.
    pub earliest: Seconds,
    /// All that begins before this must be planned.
    pub until: Seconds,
    /// Whether an event's files have loaded. Asking begins to load them.
    pub is_ready: &'a dyn Fn(&Event) -> bool,
}

pub struct Part<Event> {
    /// Seeds its picks, and tells it from the others.
    pub seed: i64,
    pub event: Rc<Event>,
    /// Where its own position 0 lies, or else its attack.
    pub begin: Seconds,
    pub is_for_attack: bool,
    /// The point that it is there for.
    pub anchor: Seconds,
    pub window: Window,
}

impl<Event> Part<Event> {
    /// Whether one instance can play both, with a change of window.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.seed == other.seed
            && Rc::ptr_eq(&self.event, &other.event)
            && (self.begin - other.begin).0.abs() < 1e-7
            && self.window.opens == other.window.opens
    }
}

pub struct Arranged<Event> {
    pub arrangement: Rc<RefCell<dyn Arrangement<Event>>>,
    /// The parts that have been given an instance.
    pub(super) placed: RefCell<Vec<(Part<Event>, InstanceId)>>,
}
