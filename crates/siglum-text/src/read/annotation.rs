//! From an annotator's tokens to one lemma and one part of speech for each word.

use std::ops::Range;

use crate::remarks::Trouble;
use crate::words::{Class, class};
use crate::{Text, Unit, words};

const NO_TAG: &str = "_";

#[derive(Clone, Debug, Default)]
pub(super) struct Token {
    /// Its bytes in the passage's text.
    pub(super) span: Range<usize>,
    pub(super) lemma: Option<String>,
    pub(super) part_of_speech: Option<String>,
}

/// Annotates the units of `text`, given the wording and tokens of each. A few annotated names do not
/// make a lemmatised text, so most words must have an entry.
pub(super) fn annotate<'a>(text: &mut Text, given: impl Iterator<Item = (&'a str, &'a [Token])>) {
    let (mut words, mut lemmatised, mut tagged) = (0, 0, 0);
    for (unit, (wording, tokens)) in text.units.iter_mut().zip(given) {
        let found = entries(wording, tokens).map(|(span, (lemmas, tags))| {
            words += 1;
            lemmatised += usize::from(!lemmas.is_empty());
            tagged += usize::from(!tags.is_empty());
            (joined(lemmas, &wording[span]), joined(tags, NO_TAG))
        });
        (unit.lemmas, unit.parts_of_speech) = Some(found.unzip()).unzip();
    }
    let (has_lemmas, has_tags) = (2 * lemmatised > words, 2 * tagged > words);
    if has_lemmas && lemmatised < words {
        text.remarks.note(Trouble::PartlyAnnotated, format!("{} of {words}", words - lemmatised));
    }
    for unit in &mut text.units {
        unit.lemmas.take_if(|_| !has_lemmas);
        unit.parts_of_speech.take_if(|_| !has_tags);
    }
}

/// A word's bytes, with its lemmas and its parts of speech.
type Entry<'a> = (Range<usize>, (Vec<&'a str>, Vec<&'a str>));

/// A word of several tokens joins their entries with `+`. A token of several words shares its
/// lemma out if that has as many words; otherwise the later words stand as their own lemmas. In a
/// script without spaces the token is the true word, so its first character has its entries.
fn entries<'a>(text: &'a str, tokens: &'a [Token]) -> impl Iterator<Item = Entry<'a>> {
    let spans: Vec<_> = words(text).collect();
    let mut entries = vec![(Vec::new(), Vec::new()); spans.len()];
    for token in tokens {
        let first = spans.partition_point(|word| word.end <= token.span.start);
        let count = spans[first..].iter().take_while(|word| word.start < token.span.end).count();
        let lemma = token.lemma.as_deref();
        let pieces: Vec<_> =
            lemma.iter().flat_map(|lemma| words(lemma).map(|at| &lemma[at])).collect();
        let is_unspaced = text[token.span.clone()]
            .contains(|it| matches!(class(it), Class::Ideograph | Class::Unspaced));
        for (place, (lemmas, tags)) in entries[first..first + count].iter_mut().enumerate() {
            if is_unspaced && place > 0 {
                lemmas.extend(lemma.and(Some(Unit::CONTINUED)));
                tags.extend(token.part_of_speech.as_ref().and(Some(Unit::CONTINUED)));
                continue;
            }
            lemmas.extend(lemma.map(|lemma| match place {
                _ if count > 1 && pieces.len() == count && !is_unspaced => pieces[place],
                0 => lemma,
                _ => &text[spans[first + place].clone()],
            }));
            tags.extend(token.part_of_speech.as_deref());
        }
    }
    spans.into_iter().zip(entries)
}

fn joined(mut entries: Vec<&str>, otherwise: &str) -> String {
    // The halves of a broken word repeat its entry.
    entries.dedup();
    if entries.len() > 1 {
        entries.retain(|&entry| entry != Unit::CONTINUED);
    }
    if entries.is_empty() { otherwise.to_owned() } else { entries.join("+").replace(' ', "_") }
}
