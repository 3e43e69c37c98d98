//! One text to the words that are compared.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Result};
use siglum_text::{Folding, Interner, Lexicon, Text, words};

use super::hash;
use super::layout::Layout;
use super::spelling::Spelling;
use crate::{Preset, Role, SearchSettings};

/// Positions are 32-bit, and the sum of two must not overflow.
const LONGEST_TEXT: usize = 1 << 31;
/// Few languages take less, with the space.
const BYTES_A_WORD: usize = 5;
/// Words that agree in so many first letters count as the same, which absorbs most endings.
const STEM: usize = 6;

/// A text cut into words, before the corpus is known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    pub layout: Layout,
    pub forms: Tokens,
    /// Empty unless the text has lemmas. A word without one stands as its own.
    pub lemmas: Tokens,
}

/// A text as a sequence of folded words, or of lemmas.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tokens {
    /// In order of first appearance.
    pub distinct: Vec<Tally>,
    /// The same written out, if that was asked for.
    pub(crate) written: Vec<String>,
    /// For each word, an index into those.
    pub(crate) sequence: Vec<u32>,
}

/// A folded word, as far as it is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Form {
    /// The hash of its stem.
    pub key: u32,
    pub spelling: Spelling,
}

/// A [`Form`] with its count in a text, laid flat to take no more room.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tally {
    pub key: u32,
    pub spelling: Spelling,
    pub count: u32,
}

impl Tally {
    pub(crate) fn form(&self) -> Form {
        Form { key: self.key, spelling: self.spelling }
    }
}

/// Cuts `text` into words. `number` must differ for each text of a search: it becomes
/// [`Span::text`](crate::Span::text).
pub fn prepare(text: &Text, number: u32, role: Role, settings: &SearchSettings) -> Result<Words> {
    let extra = if settings.preset == Preset::Allusions { Extra::Written } else { Extra::None };
    prepare_with(text, number, role, settings.seed, extra)
}

/// What is kept of a text besides what passages need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extra {
    None,
    /// Its distinct words, written out.
    Written,
    /// Also lemmas, where a word stands as its own: whoever types a phrase may type its lemmas.
    WrittenAndLemmas,
}

pub(crate) fn prepare_with(
    text: &Text,
    number: u32,
    role: Role,
    seed: u64,
    extra: Extra,
) -> Result<Words> {
    let content = text.content();
    if content.len() >= LONGEST_TEXT {
        let (id, bytes) = (text.id(), content.len());
        let problem =
            format!("text {id:?} has {bytes} bytes, over the limit of 2 GiB for one text");
        return Err(Diagnostic::data(problem).about([id]).mend("split it"));
    }
    let mut lexicon = Lexicon::new(Folding::Loose);
    let guess = content.len() / BYTES_A_WORD;
    let (mut sequence, mut spans) = (Vec::with_capacity(guess), Vec::with_capacity(guess));
    lexicon.scan_text(text, |id, span| {
        sequence.push(id);
        spans.push(span.start as u32..span.end as u32);
    });
    // A copy, since an allocator may shrink a block without freeing any of it.
    let sequence = sequence.to_vec();
    let mut lemmas = Tokens::default();
    if extra == Extra::WrittenAndLemmas || text.units().iter().any(|unit| unit.lemmas.is_some()) {
        let (mut interner, mut given) = (Interner::default(), given_lemmas(text).peekable());
        let lemma = |(&id, span): (&u32, &Range<u32>)| {
            while given.next_if(|&(start, _)| start < span.start as usize).is_some() {}
            match given.next_if(|&(start, _)| start == span.start as usize) {
                Some((_, lemma)) => interner.intern(&Folding::Loose.folded(lemma)),
                None => interner.intern(lexicon.word(id)),
            }
        };
        let sequence = sequence.iter().zip(&spans).map(lemma).collect();
        let distinct = (0..interner.len() as u32).map(|id| interner.get(id));
        // Lemmas are compared whole, and counted apart from the words that are spelt like them.
        let key = |lemma: &str| hash::of_letters(!seed, lemma.chars()) as u32;
        lemmas = Tokens::new(distinct, sequence, key, extra);
    }
    let distinct = (0..lexicon.len() as u32).map(|id| lexicon.word(id));
    let key = |word: &str| hash::of_letters(seed, word.chars().take(STEM)) as u32;
    let forms = Tokens::new(distinct, sequence, key, extra);
    Ok(Words { layout: Layout::new(text, number, role, &spans), forms, lemmas })
}

/// Each lemma, with the byte at which its word starts. Annotators write `_` for none.
fn given_lemmas(text: &Text) -> impl Iterator<Item = (usize, &str)> {
    let lemmas = text.units().iter().flat_map(|unit| {
        let starts = words(&text.content()[unit.span.clone()]).map(|at| unit.span.start + at.start);
        starts.zip(unit.lemmas.iter().flatten().map(String::as_str))
    });
    lemmas.filter(|(_, lemma)| lemma.contains(char::is_alphanumeric))
}

impl Tokens {
    fn new<'a>(
        distinct: impl Iterator<Item = &'a str> + Clone,
        sequence: Vec<u32>,
        key: impl Fn(&str) -> u32,
        extra: Extra,
    ) -> Self {
        let written = distinct.clone().take_while(|_| extra != Extra::None);
        let form = |word: &str| Tally { key: key(word), spelling: Spelling::new(word), count: 0 };
        let written = written.map(str::to_owned).collect();
        let mut tokens = Self { distinct: distinct.map(form).collect(), written, sequence };
        tokens.count();
        tokens
    }

    fn count(&mut self) {
        self.distinct.iter_mut().for_each(|tally| tally.count = 0);
        self.sequence.iter().for_each(|&id| self.distinct[id as usize].count += 1);
    }

    pub fn keys(&self) -> impl Iterator<Item = u32> + Clone {
        self.sequence.iter().map(|&id| self.distinct[id as usize].key)
    }
}

impl Words {
    pub(crate) fn len(&self) -> usize {
        self.forms.sequence.len()
    }

    pub(super) fn form(&self, word: usize) -> Form {
        self.forms.distinct[self.forms.sequence[word] as usize].form()
    }

    /// Takes out the words that are not `kept`.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        self.layout.retain(kept);
        for tokens in [&mut self.forms, &mut self.lemmas] {
            let mut kept = kept.iter();
            tokens.sequence.retain(|_| kept.next() == Some(&true));
            tokens.count();
        }
    }
}
