//! The counts of phrases, in a table that is quick to ask many things at once.

use std::hint::black_box;

/// So many slots are fetched together.
const AHEAD: usize = 64;

/// By the phrases' keys, which are hashes. It is at most three quarters full.
#[derive(Default)]
pub struct PhraseCounts {
    /// Each key in two halves, and one more than its count, or 0 where the slot is free.
    slots: Vec<[u32; 3]>,
    len: usize,
}

impl PhraseCounts {
    #[inline]
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot that has `key`, or would. There must be some.
    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mut at = self.home(key);
        while matches!(self.slots[at], [low, high, held] if held > 0 && u64::from(high) << 32 | u64::from(low) != key)
        {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        at
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<u32> {
        if self.slots.is_empty() { None } else { self.slots[self.slot(key)][2].checked_sub(1) }
    }

    /// The count of each of the `keys`, or 0.
    pub(crate) fn of_all(&self, mut keys: impl Iterator<Item = Option<u64>>) -> Vec<f32> {
        let (mut counts, mut batch) =
            (Vec::with_capacity(keys.size_hint().1.unwrap_or(0)), Vec::new());
        loop {
            batch.clear();
            batch.extend(keys.by_ref().take(AHEAD));
            if batch.is_empty() {
                return counts;
            }
            let homes = batch.iter().filter_map(|key| self.slots.get(self.home(key.unwrap_or(0))));
            black_box(homes.fold(0, |all, slot| all ^ slot[2]));
            counts.extend(
                batch.iter().map(|key| key.and_then(|key| self.get(key)).unwrap_or(0) as f32),
            );
        }
    }

    /// Makes room for so many `more`.
    pub(crate) fn reserve(&mut self, more: usize) {
        if 4 * (self.len + more) >= 3 * self.slots.len() {
            let room = 2 * (self.len + more) + 2;
            let old = std::mem::replace(&mut self.slots, vec![[0; 3]; room]);
            for slot @ [low, high, _] in old.into_iter().filter(|slot| slot[2] > 0) {
                let at = self.slot(u64::from(high) << 32 | u64::from(low));
                self.slots[at] = slot;
            }
        }
    }
}

impl Extend<(u64, u32)> for PhraseCounts {
    fn extend<T: IntoIterator<Item = (u64, u32)>>(&mut self, counts: T) {
        // Keys that come in order would crowd one end of a table that is yet to grow.
        let counts = Vec::from_iter(counts);
        self.reserve(counts.len());
        for (key, count) in counts {
            let at = self.slot(key);
            self.len += usize::from(self.slots[at][2] == 0);
            self.slots[at] = [key as u32, (key >> 32) as u32, count.saturating_add(1)];
        }
    }
}
