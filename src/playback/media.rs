use super::backend::{Audio, Files};
use super::region::FileSize;
use crate::units::Seconds;

/// The audio of the samples that an instance can come to, in order of sample. A stream has no size.
pub struct Media<B: Files>(pub Vec<(usize, B::Audio, Option<FileSize>)>);

impl<B: Files> Media<B> {
    pub fn get(&self, sample: usize) -> Option<&(usize, B::Audio, Option<FileSize>)> {
        self.0
            .get(self.0.partition_point(|each| each.0 < sample))
            .filter(|each| each.0 == sample)
    }

    /// How far a stream has played, counting each time round, and its length.
    pub fn stream_place(&self, sample: usize) -> Option<(Seconds, Seconds)> {
        self.get(sample)?.1.stream_place()
    }

    pub fn streams(&self) -> usize {
        self.0.iter().filter(|each| each.2.is_none()).count()
    }

    pub fn is_refused(&self) -> bool {
        self.0.iter().any(|each| each.1.is_refused())
    }
}
