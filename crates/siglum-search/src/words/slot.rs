//! The words that may stand at one place of a query.

use std::collections::BTreeSet;

use wildmatch::WildMatchPattern;

/// A word fits if it fits any of these. All are folded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) forms: BTreeSet<String>,
    pub(crate) lemmas: BTreeSet<String>,
    pub(crate) form_patterns: Vec<Pattern>,
    pub(crate) lemma_patterns: Vec<Pattern>,
}

/// A word in which `*` stands for any letters, and `?` for one.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// The letters before the first of those.
    pub(crate) start: String,
    whole: WildMatchPattern<'*', '?'>,
}

pub(crate) const WILDCARDS: [char; 2] = ['*', '?'];

impl Pattern {
    pub(crate) fn new(folded: &str) -> Self {
        let start = folded.split(WILDCARDS).next().unwrap_or_default().to_owned();
        Self { start, whole: WildMatchPattern::new(folded) }
    }

    pub(crate) fn fits(&self, word: &str) -> bool {
        self.whole.matches(word)
    }
}

impl Slot {
    /// Whether every word fits.
    pub(crate) fn is_open(&self) -> bool {
        self.form_patterns.iter().any(|pattern| pattern.whole.pattern_chars() == ['*'])
    }

    pub(crate) fn fits_form(&self, form: &str) -> bool {
        self.forms.contains(form) || self.form_patterns.iter().any(|pattern| pattern.fits(form))
    }

    pub(crate) fn fits_lemma(&self, lemma: &str) -> bool {
        self.lemmas.contains(lemma) || self.lemma_patterns.iter().any(|pattern| pattern.fits(lemma))
    }
}
