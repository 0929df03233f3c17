//! The engine's parameters, and the calls that make buses follow them or a snapshot's weight.

use super::Owner;
use super::bindings::{BusBinding, Target};
use super::routing;
use super::state::Mixer;
use crate::definition::{BusDefinition, BusSend, MixerSnapshot, ParameterBinding, check_bindings};
use crate::error::Result;
use crate::event::Setting;
use crate::units::{AudioTime, Seconds};

impl Mixer {
    /// `None` if nobody has defined it or set it.
    pub fn parameter(&self, name: &str) -> Option<&Setting> {
        self.parameters.get(name)
    }

    pub fn set_parameter(&mut self, name: &str, setting: Setting) {
        self.note_parameter(name, &setting);
        self.parameters.set.set(name, Some(setting));
    }

    /// Gives a parameter the value that it has until it is set.
    pub fn define_parameter(&mut self, name: &str, setting: Setting) {
        self.note_parameter(name, &setting);
        self.parameters.defaults.set(name, Some(setting));
    }

    /// What a parameter's zones give at the listener. `None` once it has no zone.
    pub fn set_zone_value(&mut self, name: &str, value: Option<f64>) {
        let setting = value.map(Setting::of);
        if self.parameters.of_zones.get(name) != setting.as_ref() {
            self.parameters.of_zones.set(name, setting);
            self.changes.parameters = true;
            self.change_levels();
        }
    }

    pub fn bind(&mut self, owner: Owner, binding: ParameterBinding) -> Result<()> {
        self.find_for(&binding.bus_id, "binding of", &binding.parameter)?;
        if let Some(target) = &binding.target_bus_id {
            self.find_for(target, "binding of", &binding.parameter)?;
        }
        if binding.target() != "volume" {
            check_bindings(self.definitions(None), std::slice::from_ref(&binding))
                .map_err(|fault| fault.into_error("invalid-definition", "bindParameter"))?;
        }
        self.add_binding(owner, binding)?;
        routing::add_bound_sends(&mut self.buses);
        Ok(())
    }

    /// It has no weight until `weigh_snapshot`.
    pub fn push_snapshot(&mut self, owner: Owner, snapshot: &MixerSnapshot) -> Result<()> {
        for (id, _) in &snapshot.gains.0 {
            self.find_for(id, "snapshot", &snapshot.id)?;
        }
        for (id, gain) in &snapshot.gains.0 {
            let bus = self.find(id)?;
            (self.buses[bus].bindings).add(BusBinding::of_snapshot(owner, *gain));
        }
        Ok(())
    }

    /// With no weight, it fades away for good.
    pub fn weigh_snapshot(
        &mut self,
        owner: Owner,
        weight: Option<f64>,
        start: AudioTime,
        duration: Seconds,
    ) {
        for bus in &mut self.buses {
            for binding in (bus.bindings.all.iter_mut()).filter(|each| each.owner == owner) {
                // A new weight does not cut a fade short.
                let left = (binding.input.span.end - start) * f64::from(weight.is_some());
                let duration = duration.max(left);
                (binding.input).head_for(weight.unwrap_or(0.0), start, duration);
                binding.ends_at = weight.map_or(start + duration, |_| AudioTime::NEVER);
                bus.bindings.have_changed = true;
            }
        }
        self.change_levels();
    }

    pub(super) fn add_binding(&mut self, owner: Owner, binding: ParameterBinding) -> Result<()> {
        let field = binding.target().to_owned();
        let target = match (binding.effect_id, &binding.target_bus_id) {
            (Some(id), _) => Target::Effect { id, field },
            (_, Some(bus)) => Target::Send(self.find(bus)?),
            _ => Target::Volume,
        };
        self.changes.wiring |= binding.target_bus_id.is_some();
        let bus = self.find(&binding.bus_id)?;
        let binding = BusBinding::new(owner, binding.parameter, target, binding.curve);
        self.buses[bus].bindings.add(binding);
        self.change_levels();
        Ok(())
    }

    /// The present buses, with the sends that bindings have added, but for those of `leaving`.
    pub(super) fn definitions(&self, leaving: Option<Owner>) -> Vec<BusDefinition> {
        let mut definitions = Vec::new();
        for bus in self.buses.iter().filter(|bus| !bus.retired) {
            let mut definition = bus.definition.clone();
            for binding in &bus.bindings.all {
                if let (Target::Send(target), true) =
                    (&binding.target, Some(binding.owner) != leaving)
                {
                    definition.sends.push(BusSend {
                        target_bus_id: self.buses[*target].definition.id.clone(),
                        ..BusSend::default()
                    });
                }
            }
            definitions.push(definition);
        }
        definitions
    }

    fn note_parameter(&mut self, name: &str, setting: &Setting) {
        if self.parameter(name) != Some(setting) {
            self.changes.parameters = true;
            self.change_levels();
        }
    }
}
