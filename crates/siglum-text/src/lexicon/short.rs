//! A hash table for chunks of at most 16 bytes, which are compared as two machine words.

use std::hint::select_unpredictable;

use smart_default::SmartDefault;
use wide::{CmpLt, i8x16};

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
        let bytes = i8x16::new(
            rest.first_chunk()
                .map_or_else(|| padded(rest), |&window| window)
                .map(|byte| byte as i8),
        );
        // Shifted so, the capitals are the 26 least values.
        let is_capital =
            (bytes + i8x16::splat(i8::MAX - b'A' as i8 + 1)).cmp_lt(i8x16::splat(i8::MIN + 26));
        let lowered = bytes | (is_capital & i8x16::splat(0x20));
        Self((lowered & i8x16::new(MASKS[length.min(SHORT + 1)])).to_array().map(|byte| byte as u8))
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let number = u128::from_le_bytes(self.0);
        let (low, high) =
            (number as u64 ^ 0x9E37_79B9_7F4A_7C15, (number >> 64) as u64 ^ 0xD1B5_4A32_D192_ED03);
        let product = u128::from(low) * u128::from(high);
        (product >> 64) as u64 ^ product as u64
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; SHORT] {
    let mut window = [0; SHORT];
    window[..rest.len()].copy_from_slice(rest);
    window
}

/// Asks for `place` to be brought into the cache, without waiting for it.
#[inline(always)]
fn prefetch<T>(#[allow(unused_variables)] place: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(place);
}

/// The bits of a slot that index an entry. The others repeat bits of its hash, so that probing
/// seldom has to fetch an entry.
const INDEX: u32 = (1 << 24) - 1;

fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32 & !INDEX
}

/// Entries lie in order of first appearance. So common words share a few cache lines, and each
/// sits in the first slot that is probed for it.
#[derive(Clone, Debug, SmartDefault)]
pub(super) struct ShortTable {
    /// An empty slot is 0, and so points at an entry whose key no chunk has.
    #[default(vec![0; 1 << 10])]
    slots: Vec<u32>,
    #[default(vec![(Key::default(), UNKNOWN)])]
    entries: Vec<(Key, u32)>,
}

impl ShortTable {
    /// Each chunk's key, and its value if it is short and sits in the first slot probed, as most do.
    ///
    /// Cache misses are what a look-up costs. So each loop prefetches what the next one reads.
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
            *value = key.hash() as u32 & (slots.len() - 1) as u32;
            prefetch(&slots[*value as usize]);
        }
        for value in &mut *values {
            *value = slots[*value as usize] & INDEX;
            let (key, found) = &entries[*value as usize];
            // An entry may straddle two cache lines.
            prefetch(key);
            prefetch(found);
        }
        for (value, &key) in values.iter_mut().zip(&*keys) {
            let (stored, found) = entries[*value as usize];
            *value = select_unpredictable(stored == key, found, UNKNOWN);
        }
    }

    pub(super) fn get(&self, key: Key) -> Option<u32> {
        let hash = key.hash();
        (hash as u32 as usize..)
            .map(|place| self.slots[place & (self.slots.len() - 1)])
            .take_while(|&slot| slot != 0)
            .filter(|&slot| slot & !INDEX == tag(hash))
            .map(|slot| self.entries[(slot & INDEX) as usize])
            .find_map(|(stored, value)| (stored == key).then_some(value))
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.len() > INDEX as usize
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
        let (hash, mask) = (self.entries[index].0.hash(), self.slots.len() - 1);
        let mut place = hash as usize & mask;
        while self.slots[place] != 0 {
            place = (place + 1) & mask;
        }
        self.slots[place] = tag(hash) | index as u32;
    }
}
