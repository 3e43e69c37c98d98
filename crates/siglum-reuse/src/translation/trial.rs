//! Whether a block of groups is a translation at all.
//!
//! In any two texts, some way can be found along which neighbouring sentences repeat a word on both
//! sides. So the words of each half of the groups are judged by a lexicon from the other half alone.

use std::ops::Range;

use rayon::prelude::*;

use super::group::sample;
use super::hints::Hints;
use super::lexicon::Lexicon;
use super::rounds::{Chosen, Reading};
use super::side::Side;
use super::tuning::WORDS;
use super::wording;

/// After so many units with no partner, a new block begins.
const BREAK: usize = 8;
/// So many groups teach enough for this purpose.
const LESSONS: usize = 500;
/// What the lengths of unrelated texts gain from the fitting of their ratio.
const DOUBT: f64 = 1.5;

/// The blocks that are more likely than not to be translations, each with that probability.
pub(super) fn real_blocks<'a>(
    sides: &[Side<'_>; 2],
    hints: &Hints,
    reading: &'a Reading,
) -> Vec<(&'a [Chosen], f64)> {
    let sure = reading.sure();
    let (first, second) = sure.split_at(sure.len() / 2);
    let middle = second.first().map_or(0, |group| group.units[0].start);
    let lexicons = [second, first].map(|half| Lexicon::learn(sides, hints, &sample(half, LESSONS)));
    let evidence = |Chosen { group, outline, sense, .. }: &Chosen| {
        let lexicon = &lexicons[usize::from(group.units[0].start >= middle)];
        let words = wording::of_group(sides, &group.units, |side, unit| {
            lexicon.expectations(sides, side, unit)
        });
        // Each half has been fitted to the other, so both together count once.
        f64::from(outline + sense + WORDS * words / 2.0)
    };
    let probability = |block: &[Chosen]| {
        let evidence: f64 = block.par_iter().map(evidence).collect::<Vec<_>>().iter().sum();
        let covered: usize =
            block.iter().flat_map(|chosen| &chosen.group.units).map(Range::len).sum();
        // The more that it leaves out, the more places there were to find one in.
        let odds =
            evidence - DOUBT - 2.0 * ((sides[0].len() + sides[1].len() - covered) as f64).ln_1p();
        (1.0 + (-odds).exp()).recip()
    };
    let goes_on = |a: &Chosen, b: &Chosen| {
        (0..2).all(|side| b.group.units[side].start < a.group.units[side].end + BREAK)
    };
    let blocks = reading.chosen.chunk_by(goes_on).map(|block| (block, probability(block)));
    blocks.filter(|&(_, probability)| probability > 0.5).collect()
}
