//! What a search returns.

use std::ops::{AddAssign, Range};

use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::wording::{counted, counted_as};
use siglum_core::{Diagnostic, Result};
use siglum_text::{CharOffsets, Text};

use crate::refusals::other_texts;
use crate::{Basis, Match, Span};

/// The passages that a corpus shares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Search {
    /// Pairs of passages, best first.
    pub matches: Vec<Match>,
    /// Each passage with all the places where it occurs, the most widespread first.
    pub clusters: Vec<SharedPassage>,
    /// The texts in the order given, sources before targets. Of an index, only those with a match
    /// are listed, in order of id.
    pub texts: Vec<SearchedText>,
    /// How much was compared.
    pub compared: Compared,
    /// What the caps left out.
    pub dropped: Dropped,
    /// Why nothing matched, or that a cap was reached.
    pub warnings: Vec<Diagnostic>,
}

/// One passage in all the places where it occurs: a cluster of matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SharedPassage {
    /// The places, in order of text and position. If several have a `date`, they are in order of
    /// that, and the undated come last.
    pub passages: Vec<Span>,
}

/// A text that was searched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchedText {
    /// Its id.
    pub id: String,
    /// Its author and title where they are known, and otherwise its id.
    pub name: String,
    /// The side that it was on.
    pub role: Role,
    /// The length of its content, in the unit of [`Span`].
    pub length: usize,
    /// Its number of words.
    pub words: usize,
}

/// The side of a comparison that a text is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Compared with targets.
    Source,
    /// Compared with sources.
    Target,
    /// Compared with every other text that has this role.
    Both,
}

/// How much a search compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// Pairs of texts within the search's scope.
    pub pairs: u64,
    /// Further pairs that were left out, since both texts are of one series.
    pub same_series: u64,
    /// Pairs of texts that share a rare phrase, and so were aligned.
    pub candidates: u64,
    /// The texts of an index that have no match, and so are not among [`Search::texts`].
    #[serde(skip_serializing_if = "is_zero")]
    pub unlisted_texts: u64,
    /// Their words.
    #[serde(skip_serializing_if = "is_zero")]
    pub unlisted_words: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// What a search left out. The counts of separate pieces of work add up with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dropped {
    /// Long phrases that occur in more than
    /// [`max_repeats`](crate::SearchSettings::max_repeats) places, each of which was compared
    /// with the first few only.
    pub repeated_phrases: u64,
    /// Shorter phrases with as many places, which were compared only where the next words agree too.
    pub stock_phrases: u64,
    /// Shared phrases that were not followed up, since their passage already had many matches.
    pub seeds: u64,
    /// Weak, loose matches on words that a stronger match explains.
    pub overshadowed: u64,
    /// Matches that fell somewhat short of the least score. A lower one lists at least so many more.
    pub near_misses: u64,
    /// Allusions, or exact places of phrases, that are not among the first
    /// [`max_matches`](crate::SearchSettings::max_matches).
    pub matches: u64,
    /// Words that were taken out as ignored wording.
    pub ignored_words: u64,
}

impl AddAssign for Dropped {
    fn add_assign(&mut self, other: Self) {
        self.repeated_phrases += other.repeated_phrases;
        self.stock_phrases += other.stock_phrases;
        self.matches += other.matches;
        self.ignored_words += other.ignored_words;
        self.seeds += other.seeds;
        self.overshadowed += other.overshadowed;
        self.near_misses += other.near_misses;
    }
}

/// What some part of the work found.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) matches: Vec<Match>,
    pub(crate) dropped: Dropped,
    pub(crate) candidates: u64,
}

impl Findings {
    pub(crate) fn gather(parts: impl ParallelIterator<Item = Result<Self>>) -> Result<Self> {
        parts.try_reduce(Self::default, |all, more| Ok(all.merge(more)))
    }

    /// Notes that more was `dropped`.
    pub(crate) fn without(mut self, dropped: Dropped) -> Self {
        self.dropped += dropped;
        self
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.matches.extend(other.matches);
        self.dropped += other.dropped;
        self.candidates += other.candidates;
        self
    }
}

impl Search {
    /// A copy whose spans and lengths count code points, as the command line, PAN and passim do.
    /// `texts` are those that were searched, sources before targets.
    ///
    /// # Errors
    /// If they are other texts.
    pub fn in_code_points(&self, texts: &[Text]) -> Result<Self> {
        let given = texts.iter().map(|text| (text.id(), text.content().len()));
        if !given.eq(self.texts.iter().map(|text| (text.id.as_str(), text.length))) {
            return Err(other_texts());
        }
        let offsets: Vec<_> = texts.iter().map(CharOffsets::of).collect();
        let mut counted = self.clone();
        let mut all_fit = true;
        let mut count = |text: usize, bytes: Range<usize>| {
            all_fit &=
                texts.get(text).is_some_and(|text| text.content().get(bytes.clone()).is_some());
            if all_fit { offsets[text].at(bytes.start)..offsets[text].at(bytes.end) } else { bytes }
        };
        counted.matches.iter_mut().for_each(|found| found.relocate(&mut count));
        for span in counted.clusters.iter_mut().flat_map(|cluster| &mut cluster.passages) {
            span.relocate(&mut count);
        }
        for (text, offsets) in counted.texts.iter_mut().zip(&offsets) {
            text.length = offsets.at(text.length);
        }
        if all_fit { Ok(counted) } else { Err(other_texts()) }
    }

    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        let all = self.texts.len() as u64 + self.compared.unlisted_texts;
        let (texts, passages) = (counted(all, "text"), counted(self.clusters.len(), "passage"));
        if self.matches.is_empty() {
            return format!("No shared passage was found in {texts}.");
        }
        let matches = counted_as(self.matches.len(), "match", "matches");
        let matches =
            match self.matches.iter().filter(|found| found.basis == Basis::Meaning).count() {
                0 => matches,
                count => format!("{matches}, {count} of them by meaning"),
            };
        if self.matches.iter().all(|found| found.context.is_some()) {
            let sources = HashSet::from_iter(self.matches.iter().map(|found| found.source.text));
            return format!(
                "The typed words have {matches}, in {}.",
                counted(sources.len(), "text")
            );
        } else if all == 1 {
            return format!("The text repeats {passages}, in {matches}.");
        }
        let ends = self.matches.iter().flat_map(|found| [found.source.text, found.target.text]);
        let involved = HashSet::from_iter(ends).len();
        format!("{involved} of {texts} share {passages}, in {matches}.")
    }
}
