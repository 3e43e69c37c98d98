//! A hash table for chunks of at most 16 bytes, which are compared as two machine words.

pub(super) const SHORT: usize = 16;

const MASKS: [u128; SHORT + 1] = {
    let mut masks = [u128::MAX; SHORT + 1];
    let mut length = 0;
    while length < SHORT {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// A chunk's bytes, padded with zeros, with ASCII capitals lowered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(super) struct Key(u128);

impl Key {
    /// The key of the first `length` bytes of `rest`.
    #[inline(always)]
    pub(super) fn new(rest: &[u8], length: usize) -> Self {
        let window = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        let bytes = u128::from_le_bytes(window);
        // Digits and the apostrophe already have the bit that lowers a letter.
        let lower = |half: u64| u128::from(half | (!half & 0x8080_8080_8080_8080) >> 2);
        Self((lower((bytes >> 64) as u64) << 64 | lower(bytes as u64)) & MASKS[length])
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let (low, high) = (self.0 as u64, (self.0 >> 64) as u64);
        let product =
            u128::from(low ^ 0x9E37_79B9_7F4A_7C15) * u128::from(high ^ 0xD1B5_4A32_D192_ED03);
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
        Self { slots: vec![0; 1 << 10], entries: vec![Default::default()] }
    }
}

impl ShortTable {
    #[inline(always)]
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
