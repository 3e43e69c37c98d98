//! Texts that the known texts cannot speak for.

use ndarray::{Array1, ArrayView2};
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, choice, message};
use siglum_features::{Sample, Vocabulary};

use crate::constants;
use crate::evidence::Reading;
use crate::style::{Sort, Tally, sort};

/// What a text needs for a verdict.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Needs {
    words: usize,
    /// How much of it the terms make up, as a share of what they do for any known author.
    coverage: f64,
}

impl Needs {
    pub(crate) const TODAY: Self =
        Self { words: constants::FEWEST_WORDS, coverage: constants::LEAST_COVERAGE };

    /// `profiles` are the known authors' percentages of the `vocabulary`'s terms. Only the model of
    /// evidence gives `readings`.
    pub(crate) fn doubts(
        self,
        vocabulary: &Vocabulary,
        profiles: ArrayView2<'_, f64>,
        tally: &Tally,
        readings: &[Reading],
    ) -> Vec<Doubt> {
        let [(words, least_words), (marks, least_marks)] = [Sort::Word, Sort::Mark].map(|wanted| {
            let chosen = Array1::from_shape_fn(profiles.ncols(), |term| {
                f64::from(sort(vocabulary, term) == wanted)
            });
            let least = profiles.dot(&chosen).fold(f64::INFINITY, |least, &own| least.min(own));
            (tally.counts.dot(&chosen) / &tally.lengths * 100.0, self.coverage * least)
        });
        let doubt = |row: usize| Doubt {
            is_foreign: words[row] <= least_words,
            is_tiny: tally.words[row] < self.words as f64,
            is_unpunctuated: marks[row] < least_marks,
            is_plain: readings.get(row).is_some_and(|reading| reading.is_plain),
        };
        (0..words.len()).map(doubt).collect()
    }

    pub(crate) fn warnings(self, samples: &[Sample], doubts: &[Doubt]) -> Vec<Diagnostic> {
        let naming = |applies: fn(&Doubt) -> bool, warning: Diagnostic| {
            let doubted = samples.iter().zip(doubts).filter(|(_, doubt)| applies(doubt));
            warning.naming(doubted.map(|(sample, _)| sample.id.clone()).collect())
        };
        let tiny = format!("under {} words, so given no verdict", self.words);
        let bare = message!(
            "far less punctuated than the known texts, which may mislead (give {})",
            choice("features", "words")
        );
        let plain = "punctuated or edited otherwise than the known texts, so judged by words alone";
        let foreign = "perhaps in another language, since the known texts' terms hardly occur";
        let warnings = [
            naming(|doubt| doubt.is_tiny, Diagnostic::new(Kind::Short, tiny)),
            naming(
                |doubt| doubt.is_unpunctuated && !doubt.is_tiny && !doubt.is_plain,
                Diagnostic::new(Kind::Features, bare),
            ),
            naming(
                |doubt| doubt.is_plain && !doubt.is_tiny,
                Diagnostic::new(Kind::Features, plain),
            ),
            naming(|doubt| doubt.is_foreign, Diagnostic::new(Kind::Features, foreign)),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// What is amiss with one questioned sample.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubt {
    /// It hardly uses the terms, so nothing can be said of it.
    pub(crate) is_foreign: bool,
    pub(crate) is_tiny: bool,
    is_unpunctuated: bool,
    is_plain: bool,
}

impl Doubt {
    pub(crate) fn bars_verdict(self) -> bool {
        self.is_foreign || self.is_tiny
    }
}
