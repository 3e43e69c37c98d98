//! From a likeness to a likelihood ratio, by figures that were fitted on many corpora.

use serde::{Deserialize, Serialize};

/// The figures of the model of evidence that the example `fit_authorship` fits.
///
/// A likeness has other causes than the author. A text in another work or genre of theirs is less like
/// them than their known texts are, and a stranger's in their genre is more like them than most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// A trial takes a work from its author, so their whole profile draws so many times more.
    pub whole_profile: f64,
    /// Beyond so many known texts the loss of one matters ever less, and beyond four times as many their
    /// number says no more of their kinds.
    pub few_works: f64,
    /// How far an author's likeness to their own texts varies, as a share of what is expected.
    pub unevenness: f64,
    /// The odds that the author's text is of another kind than their known ones. They are multiplied
    /// by its remoteness, and by the number of known texts, since many are mostly pieces of a few works.
    pub other_kind: f64,
    /// The share of the author's likeness that a text of another kind reaches.
    pub other_likeness: f64,
    /// The odds that a stranger is kindred to the author, times this power of the author's isolation.
    pub kindred: [f64; 2],
    /// The share of `other_likeness` that a kindred stranger reaches.
    pub kinship: f64,
    /// The odds that a text is so remote from the author's that a want of likeness shows nothing, times
    /// this power of its remoteness.
    pub beyond_reach: [f64; 2],
    /// With no other author known, the ratio is the first figure over this power of the texts' contrast.
    pub alone: [f64; 2],
}

/// What a ratio rests on, for one text and one author.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub(super) likeness: f64,
    /// That of strangers' likeness.
    pub(super) variance: f64,
    /// The likeness of the author's held-out texts, for this length.
    pub(super) expected: f64,
    /// The standard error of the logarithm of the corpus's strength.
    pub(super) strength_error: f64,
    pub(super) works: f64,
    /// How far the text's commonest words are from the author's: 1 if not at all, and 2 for another work.
    pub(super) remoteness: f64,
    /// How far the nearest other author's are.
    pub(super) isolation: f64,
    /// The natural log-ratio beyond which evidence is discounted.
    pub(super) trusted: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        serde_json::from_str(include_str!("tuning.json")).expect("a test reads the same file")
    }
}

impl Tuning {
    /// The natural logarithm of the likelihood ratio.
    pub fn log_ratio(&self, met: &Meeting) -> f64 {
        let own = (met.expected * self.whole_profile.powf((self.few_works / met.works).min(1.0)))
            .min(1.0);
        let other = own * self.other_likeness;
        // How far an error in the strength moves what is expected.
        let doubt = met.strength_error * (1.0 - own) / 2.0;
        let more = own.powi(2) * (self.unevenness.powi(2) + doubt.powi(2));
        // The wider density would win again far below 0, where in truth there is no likeness at all.
        let likeness = met.likeness.max(-other * met.variance / more);
        let density = |mean: f64, variance: f64| {
            -((likeness - mean).powi(2) / variance + variance.ln()) / 2.0
        };
        let near = |mean: f64| density(mean, met.variance + more);
        let odds = |[odds, power]: [f64; 2], of: f64| odds * of.powf(power);

        let author = mix(
            near(own),
            near(other),
            self.other_kind * met.works.min(4.0 * self.few_works) * met.remoteness,
        );
        let kindred = odds(self.kindred, met.isolation);
        let stranger = mix(density(0.0, met.variance), near(self.kinship * other), kindred);
        let ratio = met.trusted * ((author - stranger) / met.trusted).asinh();
        mix(ratio, 0.0, odds(self.beyond_reach, met.remoteness))
    }

    /// The same for two bodies of text with this `contrast`, and nothing else to go by.
    pub fn log_ratio_alone(&self, contrast: f64) -> f64 {
        let [ratio, power] = self.alone;
        // Two texts cannot show how rare a likeness is, any more than two authors can.
        (ratio.ln() - power * contrast.ln()).asinh()
    }

    /// Every figure, for a search.
    pub fn figures(&mut self) -> Vec<&mut f64> {
        let single = [
            &mut self.whole_profile,
            &mut self.few_works,
            &mut self.unevenness,
            &mut self.other_kind,
            &mut self.other_likeness,
            &mut self.kinship,
        ];
        let paired = [&mut self.kindred, &mut self.beyond_reach, &mut self.alone];
        single.into_iter().chain(paired.into_iter().flatten()).collect()
    }

    /// Whether every figure is in its range.
    pub fn is_sound(&self) -> bool {
        let positive = [self.whole_profile, self.few_works, self.unevenness, self.alone[0]];
        let others = [self.kindred, self.beyond_reach, self.alone, [self.other_kind; 2]];
        positive.iter().all(|value| (1e-6..1e6).contains(value))
            && [self.other_likeness, self.kinship].iter().all(|share| (1e-6..=1.0).contains(share))
            && others.iter().flatten().all(|value| (0.0..1e3).contains(value))
    }
}

/// The logarithm of a mixture of two densities, given as logarithms, with these `odds` on the second.
fn mix(first: f64, second: f64, odds: f64) -> f64 {
    let second = second + odds.ln();
    first.max(second) + (-(first - second).abs()).exp().ln_1p() - odds.ln_1p()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    prop_compose! {
        fn meetings()(
            likeness in -1.0..1.0, expected in 0.01..1.0, variance in 1e-4..0.1, works in 1.0..50.0,
            remoteness in 0.1..3.0, isolation in 0.1..3.0,
        ) -> Meeting {
            let (strength_error, trusted) = (0.3, 4.0);
            Meeting { likeness, variance, expected, strength_error, works, remoteness, isolation, trusted }
        }
    }

    #[test]
    fn the_fitted_figures_are_sound() {
        assert!(Tuning::default().is_sound());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn more_likeness_is_never_less_evidence(met in meetings(), step in 0.0..1.0) {
            let (tuning, closer) = (Tuning::default(), Meeting { likeness: met.likeness + step, ..met });
            prop_assert!(tuning.log_ratio(&closer) >= tuning.log_ratio(&met) - 1e-9);
        }
    }
}
