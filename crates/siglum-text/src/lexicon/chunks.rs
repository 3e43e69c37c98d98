//! Finds chunks, 64 bytes at a time: runs of bytes that no word crosses the edge of.
//!
//! A chunk holds ASCII letters, digits, apostrophes, brackets and anything outside ASCII, and in
//! Hebrew a quotation mark. So it is found without decoding, and in most scripts it is one word.

use wide::{CmpEq, CmpGt, CmpLt, i8x16, u16x8};

const BLOCK: usize = 64;
/// The first byte of each Hebrew letter.
const HEBREW: u8 = 0xD7;
/// Chunks are found in so many bytes at a time, so that their keys stay in the nearest cache.
const WINDOW: usize = 32 * BLOCK;
/// No window has more chunks.
pub(super) const MOST_CHUNKS: usize = WINDOW / 2 + 8;

/// A chunk's start and end within its window.
pub(super) type Chunk = [u16; 2];

/// For each byte, the positions of its set bits, and their number.
static SET_BITS: ([[u16; 8]; 256], [u8; 256]) = {
    let mut table = ([[0; 8]; 256], [0; 256]);
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 == 1 {
            table.0[byte][table.1[byte] as usize] = bit as u16;
            table.1[byte] += 1;
        }
        index += 1;
    }
    table
};

#[inline]
fn chunk_bits(block: &[u8; BLOCK], before: u8) -> u64 {
    let between = |bytes: i8x16, low: u8, high: u8| {
        bytes.cmp_gt(i8x16::splat(low as i8 - 1)) & bytes.cmp_lt(i8x16::splat(high as i8 + 1))
    };
    let (mut bits, mut hebrew) = (0, i8x16::ZERO);
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let bytes = i8x16::new(lane.map(|byte| byte as i8));
        // The mask takes each byte's top bit, which bytes outside ASCII bring with them.
        let inside = bytes
            | between(bytes | i8x16::splat(0x20), b'`', b'}')
            | between(bytes, b'0', b'9')
            | between(bytes, b'\'', b')')
            | (bytes | i8x16::splat(2)).cmp_eq(i8x16::splat(b'>' as i8));
        bits |= u64::from(inside.move_mask() as u16) << (16 * index);
        hebrew |= bytes.cmp_eq(i8x16::splat(HEBREW as i8));
    }
    if hebrew.move_mask() != 0 {
        let mask = |test: fn(i8x16) -> i8x16| {
            let lanes = block.as_chunks::<16>().0.iter().rev();
            let masks = lanes.map(|lane| test(i8x16::new(lane.map(|byte| byte as i8))).move_mask());
            masks.fold(0, |bits, mask| bits << 16 | u64::from(mask as u16))
        };
        let follows = mask(|bytes| bytes) << 1 | u64::from(!before.is_ascii());
        bits |= follows & mask(|bytes| bytes.cmp_eq(i8x16::splat(b'"' as i8)));
    }
    bits
}

/// The chunks at the start of `bytes`, and how many bytes they account for. That is none if the
/// first chunk is longer than a window.
pub(super) fn find<'a>(bytes: &[u8], room: &'a mut [Chunk; MOST_CHUNKS]) -> (&'a [Chunk], usize) {
    let window = &bytes[..bytes.len().min(WINDOW)];
    let (blocks, rest) = window.as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);

    let edges = room.as_flattened_mut();
    let (mut count, mut carry, mut offset, mut before) = (0, 0, u16x8::ZERO, 0);
    for block in blocks.iter().chain((window.len() < WINDOW).then_some(&last)) {
        let bits = chunk_bits(block, before);
        for changes in (bits ^ (bits << 1 | carry)).to_le_bytes().map(usize::from) {
            // All eight are written and the surplus is overwritten, which spares a branch.
            edges[count..count + 8]
                .copy_from_slice(&(u16x8::new(SET_BITS.0[changes]) + offset).to_array());
            count += usize::from(SET_BITS.1[changes]);
            offset += u16x8::splat(8);
        }
        (carry, before) = (bits >> 63, block[BLOCK - 1]);
    }
    let unfinished = (count % 2 == 1).then(|| usize::from(edges[count - 1]));
    (&room[..count / 2], unfinished.unwrap_or(window.len()))
}

/// The length of the chunk with which `bytes` start.
pub(super) fn first_length(bytes: &[u8]) -> usize {
    let inside = |byte: &&u8| {
        !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"'`\"()<>[]{}@\\|".contains(byte)
    };
    bytes.iter().take_while(inside).count()
}
