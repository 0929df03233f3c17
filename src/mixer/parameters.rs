//! The engine's own parameters, and the buses that follow them.

use super::Owner;
use crate::definition::AnimationCurve;

#[derive(Debug)]
pub(super) struct Binding {
    pub owner: Owner,
    pub bus: usize,
    /// What the curve gives for the parameter's present value.
    pub volume: f64,
    curve: AnimationCurve,
}

#[derive(Debug, Default)]
struct Parameter {
    name: String,
    value: f64,
    /// A default no longer counts.
    is_set: bool,
    bindings: Vec<Binding>,
}

/// In order of name.
#[derive(Debug, Default)]
pub(super) struct ParameterTable(Vec<Parameter>);

impl ParameterTable {
    /// A parameter that nobody defined or set reads 0.
    pub fn value(&self, name: &str) -> f64 {
        self.search(name).map_or(0.0, |index| self.0[index].value)
    }

    /// Returns whether the value changed.
    pub fn set(&mut self, name: &str, value: f64, as_default: bool) -> bool {
        let parameter = self.entry(name);
        if as_default && parameter.is_set {
            return false;
        }
        parameter.is_set = !as_default;
        for binding in &mut parameter.bindings {
            binding.volume = binding.curve.volume_at(value);
        }
        std::mem::replace(&mut parameter.value, value) != value
    }

    /// Replaces any binding of the same parameter to the same bus.
    pub fn bind(&mut self, owner: Owner, name: &str, bus: usize, curve: AnimationCurve) {
        let Parameter {
            value, bindings, ..
        } = self.entry(name);
        let binding = Binding {
            owner,
            bus,
            volume: curve.volume_at(*value),
            curve,
        };
        match bindings.iter_mut().find(|old| old.bus == bus) {
            Some(old) => *old = binding,
            None => bindings.push(binding),
        }
    }

    pub fn unbind(&mut self, is_unwanted: &dyn Fn(&Binding) -> bool) {
        for parameter in &mut self.0 {
            parameter.bindings.retain(|binding| !is_unwanted(binding));
        }
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.0.iter().flat_map(|parameter| &parameter.bindings)
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|each| each.name.as_str().cmp(name))
    }

    fn entry(&mut self, name: &str) -> &mut Parameter {
        let index = self.search(name).unwrap_or_else(|index| {
            self.0.insert(index, Parameter::default());
            self.0[index].name = name.to_owned();
            index
        });
        &mut self.0[index]
    }
}
