//! A shared word, and those near it in both texts, to one scored parallel.

use super::families::Relative;
use super::tuning::{
    ACROSS_BREAK, ACROSS_PUNCTUATION, DISTANCE, FURTHER_WORD, LATER_SHARE, LEAST_GAIN, SAME_PLACE,
    SAME_STEP,
};
use crate::words::layout::{BREAK, CUT, PUNCTUATION};
use crate::words::vocabulary::Sequence;

/// A word of the source and one of the target that may answer to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Couple {
    pub(super) words: [usize; 2],
    pub(super) kin: Relative,
}

impl Couple {
    /// Adds the worth of opening or ending a line in both texts.
    fn placed(mut self, texts: [&Sequence; 2]) -> Self {
        for edge in [0, 1] {
            if (0..2).all(|side| texts[side].before[self.words[side] + edge] & BREAK != 0) {
                self.kin.bits += SAME_PLACE;
            }
        }
        self
    }

    /// The cost of the way from here to `other` in both texts.
    fn leap(&self, other: &Self, texts: [&Sequence; 2]) -> f32 {
        let in_one = |side: usize| {
            let (a, b) = (self.words[side], other.words[side]);
            let between = &texts[side].before[a.min(b) + 1..=a.max(b)];
            let flags = between.iter().fold(0, |all, flags| all | flags);
            let cost = |flag: u8, cost: f32| if flags & flag != 0 { cost } else { 0.0 };
            DISTANCE * (between.len() as f32).log2()
                + cost(PUNCTUATION, ACROSS_PUNCTUATION)
                + cost(BREAK, ACROSS_BREAK)
                + cost(CUT, f32::INFINITY)
        };
        let [there, here] = [0, 1].map(|side| other.words[side].wrapping_sub(self.words[side]));
        FURTHER_WORD + in_one(0) + in_one(1) - if there == here { SAME_STEP } else { 0.0 }
    }
}

/// To a hundredth of a bit, which is finer than any score can be trusted.
pub(super) fn rounded(bits: f32) -> f64 {
    (f64::from(bits) * 100.0).round() / 100.0
}

/// Puts `first` into `chosen`, and then the best of `others` for as long as one is worth the leap to
/// it. Returns the score. The bits of each chosen couple become what it adds to that.
pub(super) fn choose(
    first: Couple,
    others: impl Iterator<Item = Couple> + Clone,
    texts: [&Sequence; 2],
    chosen: &mut Vec<Couple>,
) -> f32 {
    chosen.clear();
    chosen.push(first.placed(texts));
    loop {
        let is_free = |couple: &Couple| {
            chosen.iter().all(|taken| (0..2).all(|side| taken.words[side] != couple.words[side]))
        };
        let with_gain = others.clone().filter(is_free).map(|couple| {
            let leaps = chosen.iter().map(move |taken| taken.leap(&couple, texts));
            let mut couple = couple.placed(texts);
            couple.kin.bits -= leaps.fold(f32::INFINITY, f32::min);
            couple
        });
        let best = with_gain
            .filter(|couple| couple.kin.bits > LEAST_GAIN)
            .max_by(|a, b| a.kin.bits.total_cmp(&b.kin.bits));
        let Some(mut best) = best else { return chosen.iter().map(|it| it.kin.bits).sum() };
        best.kin.bits *= if chosen.len() > 1 { LATER_SHARE } else { 1.0 };
        chosen.push(best);
    }
}
