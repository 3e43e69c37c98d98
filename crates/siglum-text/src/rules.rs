//! A user's own choices of what a word is, laid over the one tokeniser and the one normaliser.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::{Either, Itertools};
use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::breaks::{HYPHENS, is_break, leaves_hyphen_hanging, unbroken};
use crate::folding::is_diacritic;
use crate::words::{Class, class, goes_on};
use crate::{Folding, words};

/// They mark abbreviations and numerals, not elisions.
const GERESH_AND_GERSHAYIM: [char; 2] = ['׳', '״'];

/// How a text is divided into words, and which spellings are one word. A [`Text`](crate::Text)
/// carries its rules, and a saved model remembers them.
///
/// ```
/// use siglum_text::{Folding, WordRules};
///
/// let mut rules = WordRules::default();
/// (rules.split_elisions, rules.keep_hyphens, rules.fold_accents) = (true, true, true);
/// let text = "Qu’il était là-bas";
/// let found = rules.words(text).map(|span| rules.form(&text[span], Folding::Case));
/// assert_eq!(Vec::from_iter(found), ["qu", "il", "etait", "la-bas"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WordRules {
    /// Only spaces and punctuation divide words, in Chinese, Japanese and Thai too.
    pub spaced_words: bool,
    /// An apostrophe divides words.
    pub split_elisions: bool,
    /// A hyphen between two words makes them one.
    pub keep_hyphens: bool,
    /// A word that a hyphen breaks at a line's end is one word.
    pub join_hyphens: bool,
    /// Accents, breathings and vowel points are ignored.
    pub fold_accents: bool,
    /// The standard form of each variant, both as [`WordRules::form`] gives them with
    /// [`Folding::Case`] and no spellings.
    #[serde(deserialize_with = "refolded")]
    pub spellings: BTreeMap<String, String>,
}

/// Stored rules may be of a release that folded less.
fn refolded<'de, D: Deserializer<'de>>(stored: D) -> Result<BTreeMap<String, String>, D::Error> {
    let fold = |word: String| Folding::Case.folded(&word);
    let spellings = BTreeMap::deserialize(stored)?.into_iter();
    Ok(spellings.map(|(variant, standard)| (fold(variant), fold(standard))).collect())
}

impl WordRules {
    /// Whether they change nothing.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The byte ranges of the words of `text`, in order.
    pub fn words(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        if self.is_default() {
            return Either::Left(words(text));
        }
        let pieces = words(text).flat_map(move |word| self.elisions(text, word));
        Either::Right(pieces.coalesce(move |word, next| {
            if self.joins(&text[word.end..next.start]) {
                Ok(word.start..next.end)
            } else {
                Err((word, next))
            }
        }))
    }

    /// The same as reuse takes them, which also joins the halves of a word that is evidently broken
    /// at a line's end.
    ///
    /// ```
    /// let rules = siglum_text::WordRules::default();
    /// assert_eq!(rules.unbroken_words("a fac-\ntion of Anglo-\nSaxons").count(), 5);
    /// ```
    pub fn unbroken_words(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.words(text).coalesce(move |word, next| {
            let is_broken = is_break(&text[word.end..next.start])
                && goes_on(&text[word.clone()], &text[next.clone()])
                && !leaves_hyphen_hanging(&text[next.clone()]);
            if is_broken { Ok(word.start..next.end) } else { Err((word, next)) }
        })
    }

    /// The form under which one of those words is compared.
    pub fn form(&self, word: &str, folding: Folding) -> String {
        let mut form = String::with_capacity(word.len());
        self.fold(word, folding, &mut form);
        form
    }

    /// Appends that form to `out`.
    pub fn fold(&self, word: &str, folding: Folding, out: &mut String) {
        if self.is_default() {
            return folding.fold(word, out);
        }
        let word = &*unbroken(word);
        let start = out.len();
        Folding::Case.fold(word, out);
        if !word.is_ascii() {
            let letters =
                out[start..].nfd().filter(|&letter| !(self.fold_accents && is_diacritic(letter)));
            let plain = String::from_iter(
                letters.map(|letter| if HYPHENS.contains(&letter) { '-' } else { letter }).nfc(),
            );
            out.replace_range(start.., &plain);
        }
        if let Some(standard) = self.spellings.get(&out[start..]) {
            out.replace_range(start.., standard);
        }
        if folding != Folding::Case {
            let cased = out.split_off(start);
            folding.fold(&cased, out);
        }
    }

    /// The pieces of `word` between its apostrophes, or the whole of it.
    fn elisions(&self, text: &str, word: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let divides =
            |mark: char| class(mark) == Class::Apostrophe && !GERESH_AND_GERSHAYIM.contains(&mark);
        let mut rest = Some(word);
        std::iter::from_fn(move || {
            let word = rest.take()?;
            let marks = || text[word.clone()].match_indices(divides);
            let Some((at, mark)) = self.split_elisions.then(|| marks().next()).flatten() else {
                return Some(word);
            };
            rest = Some(word.start + at + mark.len()..word.end);
            Some(word.start..word.start + at)
        })
    }

    /// Whether two words with this `gap` between them are one.
    fn joins(&self, gap: &str) -> bool {
        let is_hyphen = || gap.strip_prefix(HYPHENS) == Some("");
        (self.spaced_words && gap.chars().all(|mark| class(mark) == Class::Invisible))
            || (self.keep_hyphens && is_hyphen())
            || (self.join_hyphens && is_break(gap))
    }
}
