//! What it is worth, in eighths of a bit, that two words stand opposite each other.

use crate::stages::weigh::{BIT, Word};

/// The cost of a word that has no counterpart.
pub(super) const GAP: i32 = 3 * BIT / 2;
/// An extension ends once it has lost this much.
pub(super) const DROP: i32 = 16 * BIT;
/// The cost of one word replaced by another.
const REPLACEMENT: i32 = 3 * BIT / 2;
/// What is taken off the first word of a run of shared words, and off each later one.
const OPENING: i32 = 3 * BIT;
const CONTINUING: i32 = BIT / 2;
/// For words that are only spelt alike: the cost of that, and the worth of each letter.
const VARIANT: i32 = 3 * BIT;
const SAME_LETTER: i32 = 13 * BIT / 4;
const OTHER_LETTER: i32 = 3 * BIT / 2;
/// A longer run is no stock phrase, but a passage that is often copied.
const LONGEST_STOCK_PHRASE: usize = 8;
/// What its further words lose for having a context.
const CONTEXT: i32 = 3 * BIT;

/// The two texts of an alignment.
#[derive(Clone, Copy)]
pub(super) struct Texts<'a> {
    pub(super) source: &'a [Word],
    pub(super) target: &'a [Word],
}

impl Texts<'_> {
    /// Whether both words exist and have one stem.
    #[inline]
    pub(super) fn same(&self, source: usize, target: usize) -> bool {
        matches!((self.source.get(source), self.target.get(target)), (Some(a), Some(b)) if a.key == b.key)
    }

    pub(super) fn identical(&self, source: usize, target: usize) -> bool {
        self.same(source, target) && self.source[source].spelling == self.target[target].spelling
    }

    /// The score of aligning two words, which is above 0 if they have one stem.
    #[inline(always)]
    pub(super) fn gain(&self, source: usize, target: usize) -> i32 {
        let (a, b) = (&self.source[source], &self.target[target]);
        let by_rarity = i32::from(a.alone.min(b.alone)) - OPENING;
        if a.key == b.key {
            return match self.same(source.wrapping_sub(1), target.wrapping_sub(1)) {
                true => i32::from(a.in_phrase.min(b.in_phrase)) - CONTINUING,
                false => by_rarity.max(1),
            };
        }
        let agreeing = a.spelling.agreement(b.spelling) as i32;
        if agreeing < 2 {
            return -REPLACEMENT;
        }
        let differing = (i32::from(a.size.max(b.size)) - agreeing).max(1);
        let by_letters = agreeing * SAME_LETTER - differing * OTHER_LETTER - OPENING;
        (by_letters.min(by_rarity) - VARIANT).max(-REPLACEMENT)
    }

    /// The score of an unbroken run of aligned words.
    pub(super) fn run_score(&self, run: &[(usize, usize)]) -> i64 {
        let score = |(nth, &(source, target)): (usize, &(usize, usize))| {
            let gain = self.gain(source, target);
            if nth < LONGEST_STOCK_PHRASE || !self.same(source, target) {
                return gain;
            }
            gain.max(i32::from(self.source[source].alone.min(self.target[target].alone)) - CONTEXT)
        };
        run.iter().enumerate().map(score).map(i64::from).sum()
    }
}
