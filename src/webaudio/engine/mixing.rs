//! Changes to the mixer, carried through to its nodes and to what plays on it.

use super::Engine;
use crate::definition::Parameters;
use crate::definition::SoundBank;
use crate::definition::{BusDefinition, DuckingRule, MixerSnapshot, ParameterBinding};
use crate::error::Result;
use crate::mixer::{Bus, Mixer, Owner};
use crate::webaudio::param::MOVEMENT_GLIDE;

impl Engine {
    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    pub fn new_owner(&mut self) -> Owner {
        self.last_owner += 1;
        self.last_owner
    }

    pub fn set_buses(&mut self, buses: Vec<BusDefinition>) -> Result<()> {
        let time = self.begin_mix();
        self.replace_buses(buses, time)?;
        self.restructured(time);
        Ok(())
    }

    /// Applies a checked bank whole or not at all, in place of what `owner` added before.
    pub fn apply_bank(&mut self, owner: Owner, bank: SoundBank) -> Result<()> {
        let time = self.begin_mix();
        if bank.buses.is_none() {
            bank.check_bus_names(&|id| self.mixer.index_of(id).is_some())
                .map_err(|fault| {
                    fault.into_error("unknown-bus", &format!("SoundBank \"{}\"", bank.id))
                })?;
        }
        // With its bus names known good, nothing from here on can fail.
        if let Some(buses) = bank.buses {
            self.replace_buses(buses, time)?;
        }
        self.mixer.remove_owned(owner, time);
        for (name, value) in &bank.parameters.0 {
            self.mixer.define_parameter(name, *value);
        }
        for binding in bank.bindings {
            self.mixer.bind(owner, binding)?;
        }
        for rule in bank.duckers {
            self.mixer.add_ducker(owner, rule, time)?;
        }
        self.follow_parameters();
        self.restructured(time);
        Ok(())
    }

    pub fn bind(&mut self, owner: Owner, binding: ParameterBinding) -> Result<()> {
        let time = self.begin_mix();
        self.mixer.bind(owner, binding)?;
        self.restructured(time);
        Ok(())
    }

    pub fn add_ducker(&mut self, owner: Owner, rule: DuckingRule) -> Result<()> {
        let time = self.begin_mix();
        self.mixer.add_ducker(owner, rule, time)?;
        self.restructured(time);
        Ok(())
    }

    pub fn remove_owned(&mut self, owner: Owner) {
        let time = self.begin_mix();
        self.mixer.remove_owned(owner, time);
        self.restructured(time);
    }

    pub fn set_parameter(&mut self, name: &str, value: f64, as_default: bool) {
        let (time, before) = (self.begin_mix(), self.mixer.parameter(name));
        if as_default {
            self.mixer.define_parameter(name, value);
        } else {
            self.mixer.set_parameter(name, value);
        }
        if self.mixer.parameter(name) != before {
            self.follow_parameters();
            self.releveled(time);
        }
    }

    pub fn apply_snapshot(&mut self, snapshot: &MixerSnapshot, duration: f64) -> Result<()> {
        let time = self.begin_mix();
        self.mixer.apply_snapshot(snapshot, duration, time)?;
        self.releveled(time);
        Ok(())
    }

    pub fn capture_snapshot(
        &mut self,
        id: &str,
        bus_ids: Option<Vec<String>>,
    ) -> Result<Parameters> {
        let time = self.begin_mix();
        let mut gains = Parameters::default();
        for bus_id in bus_ids.unwrap_or_else(|| self.mixer.bus_ids().map(str::to_owned).collect()) {
            let bus = self.mixer.find_for(&bus_id, "snapshot", id)?;
            gains.set(&bus_id, self.mixer.snapshot_db(bus, time));
        }
        Ok(gains)
    }

    pub fn adjust_bus(&mut self, index: usize, change: &dyn Fn(&mut Bus)) {
        let time = self.begin_mix();
        let bus = &mut self.mixer.buses[index];
        let pace = (bus.rate, bus.paused);
        change(bus);
        if pace == (bus.rate, bus.paused) {
            self.releveled(time);
        } else {
            self.repaced(time);
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        let time = self.begin_mix();
        self.mixer.paused = paused;
        self.repaced(time);
    }

    pub fn bus_level(&mut self, bus: usize) -> f64 {
        let output = self.output.as_mut();
        output
            .and_then(|output| output.buses.level(&output.context, bus))
            .unwrap_or(0.0)
    }

    /// Returns when a change to the mix takes effect.
    fn begin_mix(&mut self) -> f64 {
        self.tick();
        self.mixer.audible = self.may_be_audible();
        if self.mixer.audible {
            self.soon()
        } else {
            self.now
        }
    }

    pub(super) fn may_be_audible(&self) -> bool {
        let has_nodes = !self.real.is_empty() || !self.tails.is_empty();
        self.now > 0.0 && (has_nodes || (self.has_sounded && self.mixer.has_reverb()))
    }

    fn replace_buses(&mut self, buses: Vec<BusDefinition>, time: f64) -> Result<()> {
        let in_use = |bus| {
            self.instances
                .iter()
                .any(|(_, instance)| instance.bus == bus)
        };
        self.mixer.set_buses(buses, &in_use, time)
    }

    fn follow_parameters(&mut self) {
        for slot in 0..self.instances.bound() {
            if self
                .instances
                .get_mut(slot)
                .is_some_and(|instance| instance.has_live_blend())
            {
                self.relevel(slot, MOVEMENT_GLIDE);
            }
        }
    }

    fn restructured(&mut self, time: f64) {
        self.rewire();
        self.repaced(time);
    }

    fn repaced(&mut self, time: f64) {
        self.mixer.settle(time);
        let mut resumed = false;
        for slot in 0..self.instances.bound() {
            resumed |= self.keep_pace(slot);
        }
        if resumed {
            self.share_out_voices();
            self.admit_scheduled();
        }
        self.releveled(time);
    }

    /// A pause took the nodes of sounds scheduled ahead, and no frame may come to give them back.
    fn admit_scheduled(&mut self) {
        let soon = self.soon();
        for slot in 0..self.instances.bound() {
            let instance = self.instances.get_mut(slot);
            if instance.is_some_and(|each| each.rendering.is_none() && each.life.start > soon) {
                self.admit(slot);
            }
        }
    }

    fn releveled(&mut self, time: f64) {
        self.mixer.settle(time);
        self.ducking_is_stale = true;
        self.commit();
    }

    pub(super) fn rewire(&mut self) {
        if let Some(output) = &mut self.output {
            output
                .buses
                .rewire(&output.context, &output.exit.node, &self.mixer, self.now);
            output.buses.write_levels(&mut self.mixer);
        }
    }

    pub(super) fn duck_for(&mut self, slot: usize) {
        let soon = self.soon();
        let mut duckers = std::mem::take(&mut self.mixer.duckers);
        for ducker in duckers.iter_mut().filter(|ducker| !ducker.removed) {
            for span in self.instances[slot].spans_on(ducker.trigger, &self.mixer) {
                ducker.add(span, soon);
            }
        }
        self.mixer.duckers = duckers;
    }

    /// Ends every call into the engine: replans ducking if need be, and writes the mixer's levels.
    pub(super) fn commit(&mut self) {
        self.undo_needless_steals();
        if std::mem::take(&mut self.ducking_is_stale) {
            let soon = self.soon();
            let mut duckers = std::mem::take(&mut self.mixer.duckers);
            for ducker in &mut duckers {
                let (trigger, removed) = (ducker.trigger, ducker.removed);
                let instances = self.instances.iter().take_while(|_| !removed);
                let mut spans = instances.flat_map(|(_, each)| each.spans_on(trigger, &self.mixer));
                ducker.replace(&mut spans, soon);
            }
            self.mixer.duckers = duckers;
        }
        if let Some(output) = &mut self.output {
            output.buses.write_levels(&mut self.mixer);
        }
    }
}
