use super::check::{self, Checked};
use crate::data::{Fault, by_name};

by_name! {
    /// Named numbers, in the order first set. There are few, so a list beats a map in size and speed.
    pub struct Parameters(f64);
}

impl Parameters {
    pub fn get(&self, name: &str) -> Option<f64> {
        let entry = self.0.iter().find(|(known, _)| known == name);
        entry.map(|&(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: f64) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some(entry) => entry.1 = value,
            None => self.0.push((name.to_owned(), value)),
        }
    }

    pub(super) fn check_names(&self) -> Checked {
        self.0.iter().try_for_each(|(name, _)| {
            check::key("", name).map_err(|fault| Fault::new(format!("has a name that {fault}")))
        })
    }
}
