//! The ends of an edited passage.

use std::ops::Range;

/// The most words by which an end moves outwards, if nothing is aligned; none if everything is.
const OUTWARDS: f64 = 30.0;
/// The most words by which an end moves inwards.
const INWARDS: u32 = 3;

/// Moves each end of `words` to a nearby end of a sentence. The looser a passage, the likelier
/// that its first and last words were changed too.
pub(super) fn round(words: &Range<u32>, breaks: &[u32], similarity: f64) -> Range<u32> {
    let outwards = (OUTWARDS * (1.0 - similarity)).ceil() as u32;
    let around = |at: u32| match breaks.binary_search(&at) {
        Ok(_) => (at, at),
        Err(next) => (breaks[next - 1], breaks[next]),
    };
    let choose = |at: u32, outer: u32, inner: u32| {
        let (out, back) = (at.abs_diff(outer), at.abs_diff(inner));
        if back <= INWARDS && back < out {
            inner
        } else if out <= outwards && out <= 3 * back {
            outer
        } else {
            at
        }
    };
    let ((before_start, after_start), (before_end, after_end)) =
        (around(words.start), around(words.end));
    let rounded =
        choose(words.start, before_start, after_start)..choose(words.end, after_end, before_end);
    if rounded.is_empty() { words.clone() } else { rounded }
}
