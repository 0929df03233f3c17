use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The latest picks of each random container, oldest first, under the container's key.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct History(Vec<(String, Vec<u32>)>);

impl History {
    pub(super) fn picks_mut(&mut self, key: &str) -> &mut Vec<u32> {
        let known = self.0.iter().position(|(known, _)| known == key);
        let index = known.unwrap_or_else(|| {
            self.0.push((key.to_owned(), Vec::new()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, picks)| (key, picks)))
    }
}

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::data::entries(deserializer).map(Self)
    }
}
