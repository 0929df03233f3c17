use std::rc::Rc;

use super::backend::Files;
use super::emitter::Emitter;
use super::event::CompiledEvent;
use super::id::InstanceId;
use super::stops::Stops;
use crate::mixer::BusRef;
use crate::space::{Listener, Vector};
use crate::units::{AudioTime, Cents, Decibels, PageTime, Seconds};

/// The checked options of one play.
#[derive(Debug, Clone, Copy)]
pub struct PlayOptions {
    pub seed: Option<i64>,
    pub gain: Decibels,
    pub pitch: Cents,
    pub position: Option<Vector>,
    pub start: Start,
    pub offset: Seconds,
    pub max_late: Seconds,
    /// Its signal has already aborted.
    pub is_cancelled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Start {
    Now,
    When(AudioTime),
    /// Its attack is to be heard then.
    At(PageTime),
}

/// When an instance was asked to start.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    pub due: AudioTime,
    /// Whether `due` is for its attack to leave the mixer, and not for its start.
    pub is_for_attack: bool,
    pub offset: Seconds,
    /// A one-shot that was given a time is dropped if its task goes on past this.
    pub deadline: Option<AudioTime>,
}

/// What the game has asked of one instance, whatever state that is in.
pub struct Play<B: Files> {
    pub id: InstanceId,
    pub observer: B::Observer,
    pub event: Rc<CompiledEvent<B>>,
    pub emitter: Rc<Emitter>,
    pub bus: BusRef,
    /// Overrides the emitter's.
    pub position: Option<Vector>,
    /// Linear, from the option `gain`.
    pub gain: f64,
    pub volume: f64,
    pub pitch: Cents,
    pub stops: Stops,
}

impl<B: Files> Play<B> {
    #[inline(always)]
    pub fn position_for(&self, listener: &Listener) -> Vector {
        match self.position {
            Some(position) => position,
            None if self.emitter.is_placed.get() => self.emitter.position.get(),
            None => listener.position,
        }
    }

    /// What all of its layers are scaled by, apart from distance.
    #[inline(always)]
    pub fn level(&self) -> f64 {
        self.gain * self.volume * self.emitter.volume.get()
    }
}
