//! The distinct words of all the texts, with their counts.

use foldhash::HashMap;
use siglum_core::progress::checkpoint;
use siglum_text::Interner;

use super::identity::Identity;
use super::layout::Layout;
use super::list::Sorted;
use super::prepare::{Tally, Words};

/// A word with its lemma, if it has one. Both are ids of [`Vocabulary::strings`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) form: u32,
    pub(crate) lemma: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub(crate) strings: Interner,
    pub(crate) terms: Vec<Term>,
    ids: HashMap<Term, u32>,
    /// How often each term occurs, in the texts and in the library.
    pub(crate) counts: Vec<[u64; 2]>,
    /// The words of each.
    pub(crate) words: [u64; 2],
}

/// A text as the ids of its terms.
pub(crate) struct Sequence {
    pub(crate) identity: Identity,
    pub(crate) terms: Vec<u32>,
    /// What stands before each, and before the end.
    pub(crate) before: Vec<u8>,
    /// If it is only some stretches of the text, end to end: where each starts, here and in the text.
    pub(crate) stretches: Vec<[u32; 2]>,
}

impl Sequence {
    /// The place in the whole text of one of its words.
    pub(crate) fn place_of(&self, word: usize) -> usize {
        let earlier = self.stretches.partition_point(|&[here, _]| here as usize <= word);
        let [here, there] = self.stretches[..earlier].last().copied().unwrap_or_default();
        word - here as usize + there as usize
    }
}

impl Vocabulary {
    /// The id of the term with this folded form and lemma.
    pub(crate) fn id(&mut self, form: &str, lemma: Option<&str>) -> u32 {
        let form = self.strings.intern(form);
        let lemma = lemma.map(|lemma| self.strings.intern(lemma));
        self.id_of(Term { form, lemma })
    }

    fn id_of(&mut self, term: Term) -> u32 {
        *self.ids.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.counts.push([0; 2]);
            self.terms.len() as u32 - 1
        })
    }

    fn count(&mut self, terms: &[u32], is_library: bool) {
        let side = usize::from(is_library);
        terms.iter().for_each(|&term| self.counts[term as usize][side] += 1);
        self.words[side] += terms.len() as u64;
    }

    /// Numbers and counts the words of a text.
    pub(crate) fn add(&mut self, text: Words, is_library: bool) -> (Sequence, Layout) {
        checkpoint();
        let Words { layout, forms, lemmas } = text;
        let [form_ids, lemma_ids] = [&forms, &lemmas].map(|tokens| {
            // A word that was only in ignored wording is no word of the text.
            let id = |(word, tally): (&String, &Tally)| {
                if tally.count > 0 { self.strings.intern(word) } else { 0 }
            };
            Vec::from_iter(tokens.written.iter().zip(&tokens.distinct).map(id))
        });
        // A form nearly always has the lemma that it had last time.
        let mut latest: Vec<Option<(Term, u32)>> = vec![None; form_ids.len()];
        let mut terms = forms.sequence;
        for (at, slot) in terms.iter_mut().enumerate() {
            let form = *slot as usize;
            let lemma = lemmas.sequence.get(at).map(|&lemma| lemma_ids[lemma as usize]);
            let term = Term { form: form_ids[form], lemma };
            let known = latest[form].filter(|&(latest, _)| latest == term);
            *slot = known.map_or_else(|| self.id_of(term), |(_, id)| id);
            latest[form] = Some((term, *slot));
        }
        self.count(&terms, is_library);
        let (identity, before) = (layout.identity, layout.before.clone());
        (Sequence { identity, terms, before, stretches: Vec::new() }, layout)
    }

    pub(crate) fn word_list(&self) -> Sorted {
        let mut counts = vec![0; self.strings.len()];
        for (term, [here, there]) in self.terms.iter().zip(&self.counts) {
            counts[term.form as usize] += here + there;
        }
        Sorted::new((0..).zip(counts).map(|(id, count)| (self.strings.get(id), count)))
    }

    /// The distinct terms of some texts, in order.
    pub(crate) fn terms_of<'a>(&self, texts: impl Iterator<Item = &'a Sequence>) -> Vec<u32> {
        let mut is_used = vec![false; self.terms.len()];
        texts.flat_map(|text| &text.terms).for_each(|&term| is_used[term as usize] = true);
        (0..).zip(is_used).filter(|&(_, is_used)| is_used).map(|(term, _)| term).collect()
    }
}
