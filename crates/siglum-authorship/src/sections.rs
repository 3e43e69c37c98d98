//! Stretches of one text, and how they are cited.

use std::ops::Range;

use siglum_features::Feature;
use siglum_text::{Text, Unit};

const OPENING: usize = 8;

pub(crate) struct Places<'a> {
    text: &'a Text,
    /// Where each word starts.
    starts: Vec<usize>,
}

impl<'a> Places<'a> {
    /// A lemma or tag has no place of its own, so it starts with its unit.
    pub(crate) fn new(text: &'a Text, feature: Feature) -> Self {
        let by_unit = |entries: fn(&Unit) -> &Option<Vec<String>>| {
            let units = text.units().iter();
            units.flat_map(|unit| entries(unit).iter().flatten().map(|_| unit.span.start)).collect()
        };
        let starts = match feature.kinds()[0] {
            Feature::Lemmas | Feature::LemmaNgrams(_) => by_unit(|unit| &unit.lemmas),
            Feature::PartsOfSpeech(_) => by_unit(|unit| &unit.parts_of_speech),
            _ => text.words().map(|span| span.start).collect(),
        };
        Self { text, starts }
    }

    pub(crate) fn words(&self) -> usize {
        self.starts.len()
    }

    /// The bytes of some `words`, their first and last units, and the first few of them.
    pub(crate) fn of(&self, words: &Range<usize>) -> (Range<usize>, Option<[String; 2]>, String) {
        let byte = |word: usize| self.starts.get(word).copied().unwrap_or(self.text.body().end);
        let span = byte(words.start)..byte(words.end);
        let refs = self.text.refs(span.clone());
        let opening = &self.text.content()[span.start..byte(words.end.min(words.start + OPENING))];
        let ends =
            refs.first().zip(refs.last()).map(|(&first, &last)| [first, last].map(str::to_owned));
        (span, ends, Vec::from_iter(opening.split_whitespace()).join(" "))
    }
}
