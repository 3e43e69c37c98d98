//! A text whose words carry their weights.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::layout::{Laid, Layout};
use super::prepare::{Form, Words};

/// The words of so many seeds are [approached](Weighed::approach) at a time.
pub(crate) const APPROACHED: usize = 32;

/// A text whose words carry their weights, ready to be fingerprinted and aligned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    pub layout: Layout,
    pub(super) forms: Arc<[Form]>,
    pub(super) words: Vec<Word>,
    /// One for each word, or none.
    pub(super) lemmas: Vec<Lemma>,
    /// The whole bits by which its commonest words are rarer in the corpus than in itself, as they
    /// are if most of the corpus is in another language.
    pub(crate) foreignness: u8,
}

/// The weights are those of [`Odds`](super::weigh::Odds).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Word {
    /// An index into the document's forms.
    pub(super) form: u32,
    pub(super) rarity: u8,
    pub(super) alone: u8,
    pub(super) in_phrase: u8,
    pub(super) in_copy: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Lemma {
    pub(super) key: u32,
    pub(super) rarity: u8,
    pub(super) alone: u8,
}

/// One table of forms for many documents. It is smaller than theirs, and more of it stays in the cache.
pub struct SharedForms {
    pub(super) table: Arc<[Form]>,
    pub(super) ids: HashMap<Form, u32>,
}

/// What the aligner reads of a text that is in memory or in an index. A clone serves another thread.
pub trait Weighed: Clone + Send {
    type Layout: Laid;

    fn layout(&self) -> &Self::Layout;
    fn form(&self, word: usize) -> Form;
    fn alone(&self, word: usize) -> u8;
    fn in_phrase(&self, word: usize) -> u8;
    fn in_copy(&self, word: usize) -> u8;
    fn has_lemmas(&self) -> bool;
    fn lemma_key(&self, word: usize) -> u32;
    fn lemma_alone(&self, word: usize) -> u8;

    /// Brings the words around this one into the cache. Many such calls in a row wait on memory
    /// together, where the aligner would wait for each in turn.
    fn approach(&self, _word: usize) {}
}

impl SharedForms {
    pub(crate) fn of(texts: &[Words]) -> Self {
        let mut ids = HashMap::<Form, u32>::default();
        for tally in texts.iter().flat_map(|text| &text.forms.distinct) {
            let count = ids.entry(tally.form()).or_default();
            *count = count.saturating_add(tally.count);
        }
        // The commonest lie together, and so in few lines of the cache.
        let mut counts = Vec::from_iter(&mut ids);
        counts.sort_unstable_by_key(|(_, count)| Reverse(**count));
        let number = |(id, (&form, count)): (u32, (&Form, &mut u32))| {
            *count = id;
            form
        };
        let table = Vec::from_iter((0..).zip(counts).map(number));
        Self { table: table.into(), ids }
    }
}

impl Weighed for &Document {
    type Layout = Layout;

    #[inline]
    fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    fn form(&self, word: usize) -> Form {
        self.forms[self.words[word].form as usize]
    }

    #[inline]
    fn alone(&self, word: usize) -> u8 {
        self.words[word].alone
    }

    #[inline]
    fn in_phrase(&self, word: usize) -> u8 {
        self.words[word].in_phrase
    }

    #[inline]
    fn in_copy(&self, word: usize) -> u8 {
        self.words[word].in_copy
    }

    fn has_lemmas(&self) -> bool {
        !self.lemmas.is_empty()
    }

    #[inline]
    fn lemma_key(&self, word: usize) -> u32 {
        self.lemmas[word].key
    }

    fn lemma_alone(&self, word: usize) -> u8 {
        self.lemmas[word].alone
    }

    #[inline]
    fn approach(&self, word: usize) {
        const CACHE_LINE: usize = 64 / size_of::<Word>();
        let near = [word.wrapping_sub(CACHE_LINE - 1), word + 1, word + CACHE_LINE + 1];
        let forms = near.map(|word| self.words.get(word).map_or(0, |word| word.form));
        std::hint::black_box(forms[0] ^ forms[1] ^ forms[2]);
    }
}
