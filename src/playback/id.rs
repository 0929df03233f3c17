const SLOT_BITS: u32 = 24;
/// A JavaScript number holds this many bits exactly.
const BITS: u32 = 53;

/// Names one instance. Its slot is used again once it ends, but never with the same generation, so
/// an id that is kept too long finds nothing. Ids rise from one play to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceId(u64);

impl InstanceId {
    /// After every real one.
    pub(super) const LAST: Self = Self(u64::MAX);

    pub(super) fn new(slot: usize, generation: u64) -> Self {
        Self((generation << SLOT_BITS | slot as u64) & ((1 << BITS) - 1))
    }

    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        self.0 as usize & ((1 << SLOT_BITS) - 1)
    }

    pub fn from_number(number: f64) -> Self {
        Self(number as u64)
    }

    pub fn to_number(self) -> f64 {
        self.0 as f64
    }
}
