//! A hash table for chunks of at most 16 bytes, which are compared as two machine words.

use std::hint::select_unpredictable;

use wide::{CmpGt, i8x16};

use super::chunks::Chunk;

pub(super) const SHORT: usize = 16;
/// What [`ShortTable::guess`] gives for a chunk that needs a full look-up.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// Keeps a chunk's bytes and drops what follows. A longer chunk keeps none, so it finds no entry.
static MASKS: [[i8; SHORT]; SHORT + 2] = {
    let mut masks = [[0; SHORT]; SHORT + 2];
    let mut length = 1;
    while length <= SHORT {
        masks[length] = masks[length - 1];
        masks[length][length - 1] = -1;
        length += 1;
    }
    masks
};

/// A chunk's bytes, padded with zeros, with ASCII capitals lowered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key([u8; SHORT]);

impl Key {
    /// The key of the first `length` bytes of `rest`.
    #[inline(always)]
    pub(super) fn new(rest: &[u8], length: usize) -> Self {
        let load = |window: &[u8; SHORT]| i8x16::new(window.map(|byte| byte as i8));
        let bytes = rest.first_chunk().map_or_else(|| load(&padded(rest)), load);
        // Digits and the apostrophe already have the bit that lowers a letter.
        let lowered = bytes | (bytes.cmp_gt(i8x16::ZERO) & i8x16::splat(0x20));
        Self((lowered & i8x16::new(MASKS[length.min(SHORT + 1)])).to_array().map(|byte| byte as u8))
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let number = u128::from_le_bytes(self.0);
        let (low, high) =
            (number as u64 ^ 0x9E37_79B9_7F4A_7C15, (number >> 64) as u64 ^ 0xD1B5_4A32_D192_ED03);
        let product = u128::from(low) * u128::from(high);
        ((product >> 64) as u64 ^ product as u64) as usize
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; SHORT] {
    let mut window = [0; SHORT];
    window[..rest.len()].copy_from_slice(rest);
    window
}

/// Entries lie in order of first appearance. So common words share a few cache lines, and each
/// sits in the first slot that is probed for it.
#[derive(Clone, Debug)]
pub(super) struct ShortTable {
    /// Indices into `entries`; 0 is an empty slot, and points at a key that no chunk has.
    slots: Vec<u32>,
    entries: Vec<(Key, u32)>,
}

impl Default for ShortTable {
    fn default() -> Self {
        Self { slots: vec![0; 1 << 10], entries: vec![(Key::default(), UNKNOWN)] }
    }
}

impl ShortTable {
    /// The value of each chunk that is short and sits in the first slot probed, as most do.
    ///
    /// Each loop is free of branches on what it loads, so that many cache misses overlap.
    #[inline(never)]
    pub(super) fn guess(
        &self,
        bytes: &[u8],
        chunks: &[Chunk],
        keys: &mut [Key],
        values: &mut [u32],
    ) {
        let (slots, entries) = (&self.slots[..], &self.entries[..]);
        let values = &mut values[..chunks.len()];
        for ((&[start, end], key), value) in chunks.iter().zip(&mut *keys).zip(&mut *values) {
            *key = Key::new(&bytes[usize::from(start)..], usize::from(end - start));
            *value = slots[key.hash() & (slots.len() - 1)];
        }
        for (value, &key) in values.iter_mut().zip(&*keys) {
            let (stored, found) = entries[*value as usize];
            *value = select_unpredictable(stored == key, found, UNKNOWN);
        }
    }

    pub(super) fn get(&self, key: Key) -> Option<u32> {
        let mut slot = key.hash();
        loop {
            let index = self.slots[slot & (self.slots.len() - 1)];
            let (stored, value) = self.entries[index as usize];
            if stored == key {
                return Some(value);
            }
            if index == 0 {
                return None;
            }
            slot = slot.wrapping_add(1);
        }
    }

    pub(super) fn insert(&mut self, key: Key, value: u32) {
        self.entries.push((key, value));
        if self.entries.len() * 2 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 4];
            (1..self.entries.len()).for_each(|index| self.place(index));
        } else {
            self.place(self.entries.len() - 1);
        }
    }

    fn place(&mut self, index: usize) {
        let mask = self.slots.len() - 1;
        let mut slot = self.entries[index].0.hash() & mask;
        while self.slots[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = index as u32;
    }
}
