//! The engine's state. Its behaviour is in the modules below, one for each concern.

mod control;
mod limits;
mod mixing;
mod slots;
mod starting;
mod stats;
mod stopping;
mod voices;

use std::cell::Cell;

use wasm_bindgen::JsValue;
use web_sys::{AudioNode, BaseAudioContext};

use self::slots::Slots;
pub use self::starting::Trigger;
pub use self::stats::Stats;
use super::assets::Registry;
use super::frames::FramePace;
use super::host::page_time_ms;
use super::output::Output;
use super::param::CONTROL_GLIDE;
use super::rendering::Rendering;
use super::{CompiledEvent, Host};
use crate::definition::EventDescription;
use crate::error::{Error, Result};
use crate::event::SplitMix64;
use crate::mixer::{Mixer, Owner};
use crate::voice::{Ending, Listener, Tally};

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub voices: usize,
    pub hrtf_voices: usize,
}

/// Whether the browser lets the context run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Open,
    /// It is about to, so the sound of the very click that unlocks it is not lost.
    Opening,
    Locked,
}

pub struct Engine {
    host: Host,
    budget: Budget,
    seeds: SplitMix64,
    pub listener: Listener,
    mixer: Mixer,
    last_owner: Owner,
    running_by_id: Registry<Cell<u32>>,
    longest_attack: f64,
    frames: FramePace,

    output: Option<Output>,
    gate: Gate,
    /// The audio clock, read once for each call into the engine.
    now: f64,

    instances: Slots,
    /// In the order triggered.
    waiting: Vec<usize>,
    real: Vec<usize>,
    /// Renderings that are fading out with no instance behind them.
    tails: Vec<Rendering>,
    /// Serials of instances that ended unheard after making room for themselves.
    withdrawn_thieves: Vec<u64>,
    ducking_is_stale: bool,
    has_sounded: bool,

    triggers: u64,
    dropped: Tally,
    late_starts: u32,
    stolen: u32,
    /// Most instances end this way, and making the string each time costs more than the rest.
    finished_name: JsValue,
}

impl Engine {
    pub fn new(host: Host, budget: Budget, seed: i64) -> Self {
        Self {
            host,
            budget,
            seeds: SplitMix64::new(seed),
            listener: Listener::default(),
            mixer: Mixer::with_default_buses(),
            last_owner: 0,
            running_by_id: Registry::default(),
            longest_attack: 0.0,
            frames: FramePace::default(),
            output: None,
            gate: Gate::Open,
            now: 0.0,
            instances: Slots::default(),
            waiting: Vec::new(),
            real: Vec::new(),
            tails: Vec::new(),
            withdrawn_thieves: Vec::new(),
            ducking_is_stale: false,
            has_sounded: false,
            triggers: 0,
            dropped: Tally::default(),
            late_starts: 0,
            stolen: 0,
            finished_name: Ending::Finished.name().into(),
        }
    }

    pub fn connect(
        &mut self,
        context: BaseAudioContext,
        destination: &AudioNode,
        offline: bool,
    ) -> Result<()> {
        // Twice the budget, because fading tails hold strips too.
        let output = Output::new(
            context,
            destination,
            offline,
            self.budget.voices.saturating_mul(2),
        );
        let refusal = "AudioEngine: destination must be an AudioNode of the engine's context";
        self.output = Some(output.ok_or_else(|| Error::new("invalid-option", refusal))?);
        self.tick();
        self.rewire();
        Ok(())
    }

    pub fn compile(&mut self, description: EventDescription) -> CompiledEvent {
        let event = CompiledEvent::new(description, &self.host, &mut self.running_by_id);
        for sample in &event.graph.samples {
            self.longest_attack = self.longest_attack.max(sample.attack.0);
        }
        event
    }

    pub fn files_changed(&mut self) {
        self.start_waiting();
    }

    pub fn set_gate(&mut self, gate: Gate) {
        self.gate = gate;
        if let Some(output) = &mut self.output {
            output.clock.forget();
        }
        // Changes made while it was locked were not written.
        for index in 0..self.real.len() {
            self.follow(self.real[index], CONTROL_GLIDE);
        }
        self.start_waiting();
    }

    pub fn latency(&self) -> f64 {
        self.output.as_ref().map_or(0.0, Output::latency)
    }

    pub fn note_frame(&mut self) {
        self.frames.note_frame(page_time_ms() / 1000.0);
    }

    /// How early a sound must be asked for, for `at` to be met.
    pub fn look_ahead(&self) -> f64 {
        let bus_delay = self
            .mixer
            .buses
            .iter()
            .fold(0.0, |most: f64, bus| most.max(bus.delay));
        let lead = self.output.as_ref().map_or(0.0, |output| output.lead);
        self.latency() + lead + bus_delay + self.longest_attack + self.frames.margin()
    }

    /// Reads the clock, and frees the nodes of whatever has fallen silent since the last call.
    fn tick(&mut self) {
        let now = self
            .output
            .as_ref()
            .map_or(0.0, |output| output.context.current_time());
        if now > self.now {
            self.now = now;
            self.reclaim_nodes();
        }
    }

    /// The earliest moment that can be hit exactly.
    fn soon(&self) -> f64 {
        match &self.output {
            Some(output) if self.gate == Gate::Open => self.now + output.lead,
            _ => self.now,
        }
    }
}
