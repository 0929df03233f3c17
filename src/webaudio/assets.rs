use std::rc::Rc;

use web_sys::AudioBuffer;

use crate::voice::FileSize;

pub struct Decoded {
    pub buffer: AudioBuffer,
    pub size: FileSize,
}

impl Decoded {
    pub fn new(buffer: AudioBuffer) -> Self {
        let size = FileSize {
            duration: buffer.duration(),
            sample_rate: f64::from(buffer.sample_rate()),
        };
        Self { buffer, size }
    }
}

pub type Named<T> = Rc<(String, T)>;

/// One shared value for each name, in order of name.
pub struct Registry<T>(Vec<Named<T>>);

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Registry<T> {
    pub fn get(&mut self, name: &str) -> Named<T> {
        let found = self.0.binary_search_by(|entry| entry.0.as_str().cmp(name));
        let index = found.unwrap_or_else(|index| {
            self.0
                .insert(index, Rc::new((name.to_owned(), T::default())));
            index
        });
        self.0[index].clone()
    }

    /// Forgets the entries that nothing refers to, except those worth keeping.
    pub fn prune(&mut self, keep: fn(&T) -> bool) {
        self.0
            .retain(|entry| Rc::strong_count(entry) > 1 || keep(&entry.1));
    }
}
