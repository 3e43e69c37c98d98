//! Texts in memory, read through for certain words.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::progress::Stage;
use siglum_text::{CharOffsets, Extract, Text};

use crate::source::shelf::{Described, Leaf, Shelf};
use crate::words::layout::Laid;
use crate::words::list::{Sorted, WordList};
use crate::words::prepare::{Tokens, Words};
use crate::words::slot::Slot;

pub(crate) struct Loaded<'a> {
    pub(crate) texts: Vec<&'a Text>,
    /// Those of each text, written out. Each one's number is its place.
    pub(crate) words: &'a [Words],
}

struct Fitted<'a> {
    text: &'a Words,
    /// For each slot: which of the text's distinct forms fit, and which of its lemmas.
    fits: Vec<[Vec<bool>; 2]>,
}

impl Shelf for Loaded<'_> {
    fn described(&self) -> Vec<Described> {
        let describe = |(text, words): (&&Text, &Words)| Described {
            number: words.layout.identity.number,
            text: text.outline().without_content(),
            words: words.len(),
            has_lemmas: !words.lemmas.sequence.is_empty(),
        };
        self.texts.iter().zip(self.words).map(describe).collect()
    }

    fn word_list(&self) -> impl WordList {
        let mut counts = HashMap::<&str, u64>::default();
        for Words { forms, lemmas, .. } in self.words {
            for (word, tally) in forms.written.iter().zip(&forms.distinct) {
                *counts.entry(word).or_default() += u64::from(tally.count);
            }
            lemmas.written.iter().for_each(|lemma| _ = counts.entry(lemma).or_default());
        }
        Sorted::new(counts.into_iter())
    }

    fn candidates(
        &self,
        slots: &[Slot],
        _: usize,
        visit: impl Fn(&dyn Leaf, &mut dyn Iterator<Item = usize>) + Sync,
    ) {
        let stage = Stage::new("looking", self.words.len());
        let look = |text: &Words| {
            let mut fits = Vec::new();
            for slot in slots {
                let forms = Vec::from_iter(text.forms.written.iter().map(|it| slot.fits_form(it)));
                let lemmas =
                    Vec::from_iter(text.lemmas.written.iter().map(|it| slot.fits_lemma(it)));
                if !forms.contains(&true) && !lemmas.contains(&true) {
                    return;
                }
                fits.push([forms, lemmas]);
            }
            visit(&Fitted { text, fits }, &mut (0..text.len()));
        };
        self.words.par_iter().for_each(|text| stage.step(|| look(text)));
    }

    fn with_text<T>(
        &self,
        number: u32,
        read: impl FnOnce(&dyn Laid, &dyn Fn(Range<usize>) -> Extract) -> T,
    ) -> T {
        let text = self.texts[number as usize];
        let offsets = CharOffsets::of(text);
        read(&self.words[number as usize].layout, &|bytes| Extract {
            byte: bytes.start,
            character: offsets.at(bytes.start),
            wording: text.content()[bytes].to_owned(),
        })
    }
}

impl Leaf for Fitted<'_> {
    fn number(&self) -> u32 {
        self.text.layout.identity.number
    }

    fn words(&self) -> usize {
        self.text.len()
    }

    fn fits(&self, slot: usize, word: usize) -> bool {
        let fits = |tokens: &Tokens, layer: usize| {
            tokens.sequence.get(word).is_some_and(|&id| self.fits[slot][layer][id as usize])
        };
        fits(&self.text.forms, 0) || fits(&self.text.lemmas, 1)
    }

    fn term(&self, word: usize) -> u32 {
        self.text.forms.sequence[word]
    }

    fn folded(&self, word: usize) -> String {
        self.text.forms.written[self.term(word) as usize].clone()
    }
}
