use super::check::{self, Checked};
use crate::data::Fault;

/// Named numbers, in the order first set. There are few, so a list beats a map in size and speed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parameters(pub Vec<(String, f64)>);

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

    pub fn check_each(&self, rule: fn(&str, f64) -> Checked) -> Checked {
        self.0.iter().try_for_each(|(name, value)| {
            check::key("", name).map_err(|fault| Fault::new(format!("has a name that {fault}")))?;
            rule(name, *value)
        })
    }
}

impl serde::Serialize for Parameters {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> serde::Deserialize<'de> for Parameters {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::data::entries(deserializer).map(Self)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Parameters {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "NumbersByName".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        std::collections::BTreeMap::<String, f64>::json_schema(generator)
    }
}
