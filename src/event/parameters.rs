//! The values of parameters, as an engine, an emitter and an instance each hold them.

use std::rc::Rc;

use super::glide::Glide;
use crate::data::{Declared, Either, Shape, Value, by_name};
use crate::units::{AudioTime, Seconds};

/// A parameter's value. One that is a name, for a switch, counts as the number 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Setting {
    pub number: Glide,
    pub name: Option<Rc<str>>,
}

impl Setting {
    pub const fn of(number: f64) -> Self {
        Self {
            number: Glide::resting_at(number),
            name: None,
        }
    }

    pub fn named(name: &str) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::of(0.0)
        }
    }

    /// Makes it begin where `present` is at `start`, and take `duration` to arrive.
    pub fn reached_from(mut self, present: Glide, start: AudioTime, duration: Seconds) -> Self {
        let to = std::mem::replace(&mut self.number, present).to;
        self.number.head_for(to, start, duration);
        self
    }
}

impl Declared for Setting {
    const SHAPE: Shape = Shape::Either(&Either {
        forms: [f64::SHAPE, String::SHAPE],
        problem: "must be a finite number, or a name",
    });

    fn build(value: &Value) -> Self {
        value
            .as_text()
            .map_or_else(|| Self::of(f64::build(value)), Self::named)
    }

    fn to_value(&self) -> Value {
        match &self.name {
            Some(name) => Value::Text((**name).into()),
            None => Value::Number(self.number.to),
        }
    }
}

by_name! {
    /// Parameters as a game lists them.
    pub struct GivenSettings(Setting);
}

/// In order of name. Each stays at one address for as long as it is set.
#[derive(Debug, Clone, Default)]
pub struct Settings(Vec<(String, Box<Setting>)>);

impl Settings {
    pub const NONE: Self = Self(Vec::new());

    pub fn get(&self, name: &str) -> Option<&Setting> {
        Some(&self.0[self.search(name).ok()?].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Setting> {
        let index = self.search(name).ok()?;
        Some(&mut self.0[index].1)
    }

    /// `None` removes it.
    pub fn set(&mut self, name: &str, setting: Option<Setting>) {
        match (self.search(name), setting) {
            (Ok(index), Some(setting)) => *self.0[index].1 = setting,
            (Ok(index), None) => drop(self.0.remove(index)),
            (Err(index), Some(setting)) => self.0.insert(index, (name.to_owned(), setting.into())),
            (Err(_), None) => {}
        }
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|each| each.0.as_str().cmp(name))
    }
}

impl From<GivenSettings> for Settings {
    fn from(given: GivenSettings) -> Self {
        let mut settings = Self::NONE;
        for (name, setting) in &given.0 {
            settings.set(name, Some(setting.clone()));
        }
        settings
    }
}

/// The engine's own values. Each of the three gives way to the one before it.
#[derive(Debug, Default)]
pub struct EngineParameters {
    pub of_zones: Settings,
    pub set: Settings,
    pub defaults: Settings,
}

impl EngineParameters {
    pub fn get(&self, name: &str) -> Option<&Setting> {
        let mut layers = [&self.of_zones, &self.set, &self.defaults].into_iter();
        layers.find_map(|layer| layer.get(name))
    }
}
