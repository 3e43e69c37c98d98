//! Where words come from: texts in memory, or a saved index. Both give the same words, counts and
//! places, so any method finds the same in either.

mod memory;
mod scope;
mod shelf;
mod stored;

use std::ops::Range;

use siglum_core::Result;
use siglum_text::Interner;

pub(crate) use self::memory::{InMemory, Loaded};
pub(crate) use self::scope::Scope;
pub(crate) use self::shelf::{Described, Leaf, Shelf};
pub(crate) use self::stored::{Catalogue, Stored, quote};
use crate::Match;
use crate::outcome::Findings;
use crate::words::document::{Document, Weighed};
use crate::words::join::Seed;
use crate::words::layout::Laid;
use crate::words::list::WordList;
use crate::words::vocabulary::{Sequence, Vocabulary};

/// The texts of one search. It is used up, so that it can free what a method does not need.
pub(crate) trait Source {
    /// Counts the pairs of texts, and those among them that are of one series.
    fn pairs(&self) -> (u64, u64);

    /// Gives `follower`, from any thread, each target with the places where it shares a rare phrase.
    fn places(self, follower: &impl Follower) -> Result<Findings>;

    /// For a method that starts from the targets' single words, and from so many `further` ones.
    fn terms(self, further: usize) -> Result<impl Terms>;
}

/// A method that starts from shared phrases. It is compiled for each type of text that it may read.
pub(crate) trait Follower: Sync {
    fn follow(
        &self,
        target: &Document,
        pairs: Vec<Pair>,
        partners: impl Partners,
    ) -> Result<Findings>;

    /// Whether some `matches` of a target, found with a few of its sources at a time, are those that
    /// it would have with all of them at once.
    fn needs_no_order(&self, target: &Document, matches: &[Match]) -> bool;
}

/// A text that shares phrases with a target, and which of the target's seeds are its own.
pub(crate) struct Pair {
    pub(crate) source: u32,
    pub(crate) seeds: Range<usize>,
}

impl Pair {
    /// The `seeds` are of one target, in order.
    fn all(seeds: &[Seed]) -> Vec<Self> {
        let pairs = seeds.chunk_by(|a, b| a.source == b.source).scan(0, |end, own| {
            *end += own.len();
            Some(Self { source: own[0].source, seeds: *end - own.len()..*end })
        });
        pairs.collect()
    }
}

/// The texts and the seeds that a target's [`Pair`]s stand for.
pub(crate) trait Partners {
    type Text: Weighed;

    fn text(&self, source: u32) -> Self::Text;
    /// In order, and each once.
    fn seeds(&mut self, pair: &Pair) -> Result<&[Seed]>;
    /// As [`Weighed::approach`], for the pair's first seeds.
    fn approach(&self, _pair: &Pair) {}
}

/// The texts as sequences of the terms of a [`Vocabulary`].
pub(crate) trait Terms: Sync {
    fn scope(&self) -> &Scope {
        &Scope::All
    }
    fn word_list(&self) -> &dyn WordList;
    /// It has the targets' terms, and those that were fetched. A source may have fetched more.
    fn vocabulary(&self) -> &Vocabulary;
    /// The terms of the targets.
    fn sought(&self) -> Vec<u32>;
    /// Numbers and counts every term that has one of these `words` as its form or lemma.
    fn fetch(&mut self, _words: &Interner) -> Result<()> {
        Ok(())
    }
    /// Gives `compare` some sources and some targets at a time, until each has met each. A source
    /// has at least the words within `reach` of the terms that are `wanted`.
    fn rounds(
        &self,
        wanted: &[bool],
        reach: usize,
        compare: impl FnMut(&[&Sequence], &[&Sequence]),
    ) -> Result<()>;
    /// Lends the layouts of the source and the target that have these numbers.
    fn with_layouts<T>(&self, texts: [u32; 2], read: impl FnOnce([&dyn Laid; 2]) -> T) -> T;
}
