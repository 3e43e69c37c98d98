//! Whether two texts could share wording at all.

use std::cmp::Reverse;

use itertools::Itertools;
use siglum_core::{Diagnostic, Kind, message, setting};
use siglum_text::{Folding, Lexicon};

use crate::texts::{Divided, Texts};

/// The words that are read of each text, from all parts of it, and the fewest that tell anything.
const SAMPLE: usize = 5_000;
const FEWEST: usize = 30;
/// So many of the commonest words are compared.
const COMMON: usize = 30;
/// Two texts of one language use them alike in at least this share, unless they are very short.
const ALIKE: f64 = 0.15;

/// A warning if the target's commonest words are rare in every source.
pub(super) fn other_language(texts: &Texts<'_>) -> Option<Diagnostic> {
    let mut lexicon = Lexicon::new(Folding::Loose);
    let mut sample = |Divided { text, units }: &Divided<'_>| {
        let mut words = Vec::new();
        for unit in units.iter().step_by(1 + text.body().len() / (10 * SAMPLE)).take(SAMPLE) {
            lexicon.scan_part(text, unit.span.clone(), |word, _| words.push(word));
        }
        words
    };
    let target = sample(&texts.target);
    let counts = target.iter().counts();
    let common = counts
        .into_iter()
        .sorted_by_key(|&(word, count)| (Reverse(count), word))
        .take(COMMON)
        .collect_vec();
    let total: usize = common.iter().map(|(_, count)| count).sum();
    let is_foreign = |source: Vec<u32>| {
        let (own, scale) = (source.iter().counts(), target.len() as f64 / source.len() as f64);
        let shared = common.iter().map(|(word, count)| {
            (*count as f64).min(scale * own.get(word).map_or(0.0, |&own| own as f64))
        });
        let shared = shared.sum::<f64>() / total as f64;
        // A few sentences of one language may share little, but hardly nothing.
        let least = ALIKE * (source.len().min(target.len()) as f64 / (10 * FEWEST) as f64).min(1.0);
        source.len() >= FEWEST && shared < least
    };
    (target.len() >= FEWEST && texts.sources.iter().map(sample).all(is_foreign)).then(|| {
        Diagnostic::new(
            Kind::NoResult,
            "the texts seem to be in different languages, so their words cannot link them",
        )
        .mend(message!(
            "for a text and its translation add {}, and for passages in any order give an {}",
            setting("translation"),
            setting("encoder")
        ))
        .about([texts.target.text.id()])
    })
}
