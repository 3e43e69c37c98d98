//! The words that may be forms of those that are sought.

use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_text::Interner;

use crate::methods::inflection::Inflection;
use crate::words::list::WordList;
use crate::words::vocabulary::{Term, Vocabulary};

/// The kin of so many words are written out at a time.
const BATCH: usize = 4096;

pub(super) struct Kin {
    /// The words that are sought, and then their kin.
    pub(super) words: Interner,
    /// For each of the first, its kin with their kinship. One may come twice.
    lists: Vec<Vec<(u32, f32)>>,
}

impl Kin {
    /// Those of the `sought` terms and of the `synonyms`.
    pub(super) fn of(
        vocabulary: &Vocabulary,
        sought: &[u32],
        synonyms: &[[String; 2]],
        list: &dyn WordList,
    ) -> Self {
        let (mut words, mut lists) = (Interner::default(), Vec::new());
        let terms = || sought.iter().map(|&term| vocabulary.terms[term as usize]);
        let forms = terms().map(|term| vocabulary.strings.get(term.form));
        forms
            .chain(synonyms.iter().flatten().map(String::as_str))
            .for_each(|word| _ = words.intern(word));
        let inflection = Inflection::learn(list, (0..words.len() as u32).map(|id| words.get(id)));
        for batch in Vec::from_iter(0..words.len() as u32).chunks(BATCH) {
            let kin = batch
                .par_iter()
                .inspect(|_| checkpoint())
                .map(|&id| inflection.kin(words.get(id), list));
            for kin in kin.collect::<Vec<_>>() {
                lists.push(
                    kin.into_iter().map(|(word, kinship)| (words.intern(&word), kinship)).collect(),
                );
            }
        }
        let lemmas = terms().filter_map(|Term { lemma, .. }| lemma);
        lemmas.for_each(|lemma| _ = words.intern(vocabulary.strings.get(lemma)));
        Self { words, lists }
    }

    /// It gives none for a word that was not sought.
    pub(super) fn of_word(&self, word: &str) -> impl Iterator<Item = (&str, f32)> {
        let list = self.words.id(word).and_then(|id| self.lists.get(id as usize));
        list.into_iter().flatten().map(|&(id, kinship)| (self.words.get(id), kinship))
    }
}
