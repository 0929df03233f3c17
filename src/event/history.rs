use crate::data::by_name;

by_name! {
    /// The latest picks of each random container, oldest first, under the container's key.
    pub struct History(Vec<u32>);
}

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
