use std::ops::{Index, IndexMut};

use crate::webaudio::instance::Instance;

/// Instances by a number that stays theirs until they end. JavaScript is told of every ending at
/// once, so it never holds a stale number.
#[derive(Default)]
pub struct Slots {
    slots: Vec<Option<Instance>>,
    free: Vec<usize>,
}

impl Slots {
    pub fn insert(&mut self, instance: Instance) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(instance);
        slot
    }

    pub fn remove(&mut self, slot: usize) -> Option<Instance> {
        let instance = self.slots.get_mut(slot)?.take()?;
        self.free.push(slot);
        // Otherwise every frame would go on paying for the largest crowd there ever was.
        if self.is_empty() {
            self.slots.clear();
            self.free.clear();
        }
        Some(instance)
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every slot in use is below this.
    pub fn bound(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, slot: usize) -> Option<&Instance> {
        self.slots.get(slot)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Instance> {
        self.slots.get_mut(slot)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Instance)> {
        (self.slots.iter().enumerate())
            .filter_map(|(slot, instance)| Some((slot, instance.as_ref()?)))
    }
}

impl Index<usize> for Slots {
    type Output = Instance;

    fn index(&self, slot: usize) -> &Instance {
        self.slots[slot].as_ref().expect("listed slots are in use")
    }
}

impl IndexMut<usize> for Slots {
    fn index_mut(&mut self, slot: usize) -> &mut Instance {
        self.get_mut(slot).expect("listed slots are in use")
    }
}
