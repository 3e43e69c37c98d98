//! The default description of a text's style, which clustering and attribution share.
//!
//! No label is used. What a word does *within* texts shows how far to trust it *between* them.

mod drift;
mod space;
mod tally;
mod within;
mod yardstick;

use siglum_core::{Diagnostic, Result};
use siglum_features::{CountSettings, Counts, Feature, Ranking, Vocabulary, VocabularySettings};
use siglum_text::Corpus;

pub(crate) use self::space::{Habits, Space};
pub(crate) use self::tally::{Note, Tally};
pub(crate) use self::yardstick::{Yardstick, odds_at};
use crate::constants::{PARTS, TERMS};
use crate::table;

/// What the model of evidence counts: the feature style, unless the caller chose one, or the words.
pub(crate) fn feature(counting: &CountSettings, terms: &VocabularySettings) -> Feature {
    let chosen = terms.word_list.is_some() || terms.most_frequent.is_some() || terms.start_rank > 1;
    counting.feature.unwrap_or(if chosen { Feature::Words } else { Feature::Style })
}

/// What a term of the feature style is. Any other feature has only words.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Word,
    Mark,
    Pair,
}

pub(crate) fn sort(vocabulary: &Vocabulary, column: usize) -> Sort {
    match &vocabulary.terms()[column] {
        _ if vocabulary.feature() != Feature::Style => Sort::Word,
        term if term.contains(' ') => Sort::Pair,
        term if term.contains(char::is_alphanumeric) => Sort::Word,
        _ => Sort::Mark,
    }
}

/// The columns whose terms are of this `sort`.
pub(crate) fn columns(vocabulary: &Vocabulary, wanted: Sort) -> Vec<usize> {
    (0..vocabulary.terms().len()).filter(|&column| sort(vocabulary, column) == wanted).collect()
}

/// The columns that are single words, and their vocabulary.
pub(crate) fn words_only(vocabulary: &Vocabulary) -> (Vec<usize>, Vocabulary) {
    let words = columns(vocabulary, Sort::Word);
    let vocabulary = vocabulary.only(&words);
    (words, vocabulary)
}

/// Some counted samples, and the terms that were chosen from them.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) counts: &'a Counts,
    pub(crate) rows: &'a [usize],
    pub(crate) vocabulary: &'a Vocabulary,
}

impl Source<'_> {
    /// That of its rows, in some `columns` alone.
    pub(crate) fn tally(self, columns: &[usize]) -> Result<Tally> {
        Ok(Tally::new(&self.vocabulary.only(columns), self.counts)?.select(self.rows))
    }
}

/// Counts `corpus` as [`Space::fit`] needs it.
pub(crate) fn count(corpus: &Corpus, settings: &CountSettings) -> Result<Counts> {
    table::count(corpus, settings, PARTS)
}

/// The most frequent terms of the samples at `rows`, less those that only one of them has, which
/// are mostly names.
pub(crate) fn choose_terms(
    counts: &Counts,
    rows: &[usize],
    asked: &VocabularySettings,
) -> Result<Vocabulary> {
    let mut settings = asked.clone();
    settings.ranking = Ranking::MeanFrequency;
    if asked.word_list.is_none() {
        settings.most_frequent.get_or_insert(TERMS);
        if asked.culling == 0.0 && rows.len() > 2 {
            let mut shared = settings.clone();
            shared.culling = 150.0 / rows.len() as f64;
            // It fails if no term is shared.
            if let Ok(fitted) = Vocabulary::fit_rows(counts, rows, &shared) {
                return Ok(fitted);
            }
        }
    }
    Vocabulary::fit_rows(counts, rows, &settings)
}

/// A shortfall of terms is worth a warning if the caller chose them, or if very few remain.
pub(crate) fn shortfall<'a>(
    vocabulary: &'a Vocabulary,
    asked: &VocabularySettings,
) -> &'a [Diagnostic] {
    const FEW: usize = 100;
    let are_few_in_all = matches!(
        vocabulary.feature(),
        Feature::Punctuation | Feature::PartsOfSpeech(1) | Feature::Grammar
    );
    let matters = asked.most_frequent.is_some()
        || asked.word_list.is_some()
        || (vocabulary.terms().len() < FEW && !are_few_in_all);
    if matters { vocabulary.warnings() } else { &[] }
}
