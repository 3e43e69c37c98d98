//! An absolute measure of how much texts differ. Z-scores cannot give one: they make one author's
//! works look as far apart as many authors'.

use crate::constants::{
    BETWEEN_WORKS, COMMONEST_WORDS, LENGTH_POWER, ONE_AUTHORS_VARIATION, WORK_STRENGTH,
};
use crate::numeric::{Moments, median};

/// The odds that a `strength` has in a text of so many `words`.
pub(crate) fn odds_at(strength: f64, words: f64) -> f64 {
    strength * words.powf(LENGTH_POWER)
}

pub(crate) struct Yardstick {
    /// How much the commonest words vary between the texts, as a multiple of what one author's
    /// would: the geometric mean over words of a ratio of variances.
    pub(crate) variation: f64,
    /// The median word's deviation beyond chance, as a share of its rate. Short texts hide the
    /// variation in noise, but not this.
    spread: f64,
    /// How much more words vary between the texts than within them, as a multiple of what one author's
    /// works of this length would. Unlike the others, it allows for how bursty a language's words are.
    excess: f64,
}

impl Yardstick {
    /// For each word from the commonest down: its rates in the texts, and their mean variance as judged
    /// from the parts. `length` is that of a usual text.
    pub(super) fn new(words: impl Iterator<Item = (Moments, f64)>, length: f64) -> Self {
        let ([mut logs, mut excess], mut spreads) = ([Moments::default(); 2], Vec::new());
        for (rates, noise) in words.filter(|(rates, _)| rates.mean() > 0.0) {
            let found = rates.variance() * rates.count / (rates.count - 1.0).max(1.0);
            let log_over =
                |expected: f64| (found / expected.max(f64::EPSILON)).max(f64::EPSILON).ln();
            excess.add(log_over(noise));
            if spreads.len() < COMMONEST_WORDS {
                logs.add(log_over(noise + (BETWEEN_WORKS * rates.mean()).powi(2)));
                spreads.push((found - noise).max(0.0).sqrt() / rates.mean());
            }
        }
        let excess = excess.mean().exp() / (1.0 + odds_at(WORK_STRENGTH, length));
        Self { variation: logs.mean().exp(), spread: median(&spreads), excess }
    }

    pub(crate) fn could_be_one_author(&self) -> bool {
        self.excess < 1.0
            || (self.variation < ONE_AUTHORS_VARIATION && self.spread < 2.0 * BETWEEN_WORKS)
    }
}
