use std::cell::RefCell;
use std::rc::Rc;

use web_sys::AudioBuffer;

use super::host::{Host, page_time_ms};
use crate::voice::FileSize;

/// A file that failed is asked for again by a play this much later, not on every frame.
const RETRY_AFTER_MS: f64 = 2000.0;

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

#[derive(Default)]
pub enum Asset {
    #[default]
    Absent,
    Loading,
    Ready(Rc<Decoded>),
    Failed {
        at_ms: f64,
    },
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

/// A sample's URLs, in the order to try them.
pub struct Sources(pub Vec<Named<RefCell<Asset>>>);

pub enum Availability {
    Ready(Rc<Decoded>),
    Coming,
    Missing,
}

impl Sources {
    /// Finds a decoded file, or asks for the next one worth trying.
    pub fn request(&self, host: &Host) -> Availability {
        for source in &self.0 {
            if let Asset::Ready(decoded) = &*source.1.borrow() {
                return Availability::Ready(decoded.clone());
            }
        }
        for source in &self.0 {
            let mut asset = source.1.borrow_mut();
            if let Asset::Absent = *asset {
                *asset = Asset::Loading;
                host.load(&source.0);
            }
            if let Asset::Loading = *asset {
                return Availability::Coming;
            }
        }
        Availability::Missing
    }

    /// Gives a new play another try, once every URL has failed and a while has passed.
    pub fn forgive(&self) {
        let due = |source: &Named<RefCell<Asset>>| matches!(*source.1.borrow(), Asset::Failed { at_ms } if page_time_ms() - at_ms > RETRY_AFTER_MS);
        if self.0.iter().all(due) {
            for source in &self.0 {
                source.1.replace(Asset::Absent);
            }
        }
    }
}
