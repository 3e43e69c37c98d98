//! The specified hash: the same on every platform, and written out with the format of [`Index`](crate::Index).

/// Folds `value` into `state` with the finaliser of SplitMix64.
#[inline]
pub fn mix(state: u64, value: u64) -> u64 {
    let mut mixed = (state ^ value).wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// Folds each code point into `seed`, in order.
pub(crate) fn of_letters(seed: u64, letters: impl Iterator<Item = char>) -> u64 {
    letters.fold(seed, |state, letter| mix(state, letter.into()))
}

/// Folds `text` into `seed`, eight bytes at a time.
pub(crate) fn of_bytes(seed: u64, text: &str) -> u64 {
    let (whole, rest) = text.as_bytes().as_chunks();
    let state = whole.iter().fold(seed, |state, &bytes| mix(state, u64::from_le_bytes(bytes)));
    rest.iter().fold(state, |state, &byte| mix(state, byte.into()))
}
