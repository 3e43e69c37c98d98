//! Finds chunks, 64 bytes at a time: runs of bytes that no word crosses the edge of.
//!
//! A chunk holds ASCII letters, digits, apostrophes and anything outside ASCII. So it is found
//! without decoding, and in most scripts it is one word.

use wide::{CmpEq, CmpGt, CmpLt, i8x16};

const BLOCK: usize = 64;
const BATCH: usize = 32 * BLOCK;
/// Edges are copied out in groups, so that the loop's length is rarely mispredicted.
const GROUP: usize = 8;

#[inline]
fn chunk_bits(block: &[u8; BLOCK]) -> u64 {
    let between = |bytes: i8x16, low: u8, high: u8| {
        bytes.cmp_gt(i8x16::splat(low as i8 - 1)) & bytes.cmp_lt(i8x16::splat(high as i8 + 1))
    };
    let mut bits = 0;
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let bytes = i8x16::new(lane.map(|byte| byte as i8));
        // The mask takes each byte's top bit, which bytes outside ASCII bring with them.
        let inside = bytes
            | between(bytes | i8x16::splat(0x20), b'a', b'z')
            | between(bytes, b'0', b'9')
            | bytes.cmp_eq(i8x16::splat(b'\'' as i8));
        bits |= u64::from(inside.move_mask() as u16) << (16 * index);
    }
    bits
}

/// Hands over the start and end of every chunk of `bytes`, in order, a batch at a time.
#[inline]
pub(super) fn for_each_batch(bytes: &[u8], mut visit: impl FnMut(&[[usize; 2]])) {
    let mut edges = [0; BATCH + 2 * BLOCK];
    let (mut count, mut carry) = (0, 0);
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);

    for index in 0..=blocks.len() {
        let bits = chunk_bits(blocks.get(index).unwrap_or(&last));
        let mut changes = bits ^ (bits << 1 | carry);
        carry = bits >> 63;
        let mut next = count;
        count += changes.count_ones() as usize;
        while next < count {
            for edge in &mut edges[next..next + GROUP] {
                *edge = index * BLOCK + changes.trailing_zeros() as usize;
                changes &= changes.wrapping_sub(1);
            }
            next += GROUP;
        }
        if count >= BATCH || index == blocks.len() {
            visit(edges[..count].as_chunks().0);
            edges[0] = edges[count & !1];
            count &= 1;
        }
    }
}
