//! The word rules of a corpus, and a user's terms under them.

use std::sync::Arc;

use siglum_core::{Diagnostic, Result};
use siglum_text::{Folding, WordRules};

use crate::Feature;
use crate::feature::named;

/// The rules that all of the texts have.
pub(crate) fn shared(of_texts: Vec<Arc<WordRules>>) -> Result<Arc<WordRules>> {
    let first = of_texts.first().cloned().unwrap_or_default();
    of_texts.iter().try_for_each(|rules| check_word_rules(rules, &first))?;
    Ok(first)
}

/// Refuses texts whose words were divided by other `rules` than those `wanted`.
#[doc(hidden)]
pub fn check_word_rules(rules: &WordRules, wanted: &WordRules) -> Result<()> {
    if rules == wanted {
        return Ok(());
    }
    Err(Diagnostic::data("the words were divided by different rules")
        .mend("read all texts with the same settings for words"))
}

/// A user's terms, spelt as counting spells them.
pub(crate) fn spelt(
    terms: &[String],
    feature: Feature,
    rules: &WordRules,
) -> impl Iterator<Item = String> {
    let spelt = move |term: &String| {
        let Feature::Several(several) = feature else { return spell(term, feature, rules) };
        // A term that does not name its kind is one of the first.
        let own = term.split_once('=').and_then(|(kind, term)| Some((kind.parse().ok()?, term)));
        let (kind, term) = own
            .filter(|(kind, _)| several.features().contains(kind))
            .unwrap_or((several.features()[0], term));
        named(kind, &spell(term, kind, rules))
    };
    terms.iter().map(spelt).filter(|term| !term.is_empty())
}

fn spell(term: &str, feature: Feature, rules: &WordRules) -> String {
    match feature {
        Feature::Lemmas | Feature::LemmaNgrams(_) => Folding::Case.folded(term.trim()),
        Feature::PartsOfSpeech(_) | Feature::Grammar => term.trim().to_owned(),
        Feature::CharNgrams(length) => {
            let mut of_letters = WordRules::default();
            of_letters.fold_accents = rules.fold_accents;
            of_letters.form(&closed_up(term, length), Folding::Case)
        }
        _ => Vec::from_iter(term.split_whitespace().map(|word| rules.form(word, Folding::Case)))
            .join(" "),
    }
}

/// stylo sets a space between the characters of an n-gram.
fn closed_up(ngram: &str, length: usize) -> String {
    let is_spaced = ngram.chars().count() + 1 == 2 * length
        && ngram.chars().skip(1).step_by(2).all(|gap| gap == ' ');
    ngram.chars().step_by(if is_spaced { 2 } else { 1 }).collect()
}
