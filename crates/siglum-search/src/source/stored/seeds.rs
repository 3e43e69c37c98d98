//! The phrases of some targets, looked up in an index and joined.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::checkpoint;

use super::catalogue::Catalogue;
use super::spill::Spill;
use crate::Dropped;
use crate::index::segment::{Ending, Entry};
use crate::words::document::Document;
use crate::words::fingerprint::{Keys, Layer, Phrase, Posting, Rarity};
use crate::words::join::{Joiner, are_few};

/// One place of a phrase in the targets.
struct Sought {
    /// Phrases that end alike lie together in the index.
    last_key: u32,
    phrase: Phrase,
    target: u32,
    layer: Layer,
}

pub(super) struct Seeker<'a> {
    pub(super) catalogue: &'a Catalogue<'a>,
    /// In order of number.
    pub(super) targets: &'a [Document],
}

impl Seeker<'_> {
    /// The seeds of the targets, among so many `words` that are searched.
    pub(super) fn seek(&self, words: u64) -> Result<(Spill, Dropped)> {
        let (rarity, mut sought) = (Rarity::new(words, 0, self.catalogue.settings), Vec::new());
        for (target, document) in (0..).zip(self.targets) {
            for keys in Layer::BOTH.map(|layer| Keys { document, layer }) {
                let phrases = (0..keys.len()).filter_map(|start| keys.phrase(start, rarity, 0));
                sought.extend(phrases.map(|phrase| {
                    let last_key = keys.key((phrase.start + phrase.length) as usize - 1);
                    Sought { last_key, phrase, target, layer: keys.layer }
                }));
            }
        }
        sought.par_sort_unstable_by_key(|one| (one.last_key, one.phrase.hash));
        let all = Mutex::new((Spill::new(self.catalogue.index.memory / 4), Dropped::default()));
        sought.par_chunk_by(|a, b| a.phrase.hash == b.phrase.hash).try_for_each(|same| {
            checkpoint();
            let Joiner { seeds, dropped, .. } = self.join(same);
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all.1 += dropped;
            all.0.extend(seeds)
        })?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn keys(&self, sought: &Sought) -> Keys<'_> {
        Keys { document: &self.targets[sought.target as usize], layer: sought.layer }
    }

    /// Joins one phrase.
    fn join(&self, same: &[Sought]) -> Joiner<'_> {
        let (places, phrase) = (self.places(&same[0]), same[0].phrase);
        // The words after a phrase cost a read, and matter only if it has to be lengthened.
        let (pairs, postings) = (places.len() * same.len(), places.len() + same.len());
        let may_lengthen = !are_few(pairs, postings, self.catalogue.settings);
        let posting = |(entry, ending): &(Entry<'_>, Ending)| {
            let (segment, first) = (entry.segment, entry.words.start);
            let start = (ending.word + 1).saturating_sub(first + phrase.length);
            let key = |at: usize| match at {
                _ if at >= entry.words.len() => None,
                _ if at < start as usize => segment.key_before(*ending, phrase.length),
                _ if may_lengthen => segment.key_at(same[0].layer, first + at as u32),
                _ => None,
            };
            Posting::new(&self.catalogue.identity(entry), Phrase { start, ..phrase }, key)
        };
        let mut postings = Vec::from_iter(places.iter().map(posting));
        drop(places);
        postings.extend(same.iter().map(|sought| self.keys(sought).posting(sought.phrase)));
        Joiner::new(self.catalogue.settings).with(&mut postings)
    }

    /// Where the phrase ends in the texts that are searched.
    fn places(&self, sought: &Sought) -> Vec<(Entry<'_>, Ending)> {
        let (keys, Phrase { start, length, .. }) = (self.keys(sought), sought.phrase);
        let mut places = Vec::new();
        for segment in self.catalogue.reader.segments() {
            let rows = segment.find((start..start + length).rev().map(|at| keys.key(at as usize)));
            let endings = rows.map(|row| segment.ending(row));
            let found = endings.map(|ending| (segment.entry_with(ending.word), ending));
            places.extend(found.filter(|(entry, _)| self.catalogue.index.searches(entry.number)));
        }
        places
    }
}
