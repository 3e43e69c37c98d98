//! The stored texts, looked into for certain words.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::{announce, checkpoint};
use siglum_text::Extract;

use super::catalogue::Catalogue;
use super::glossary::Glossary;
use super::text::StoredLayout;
use crate::index::segment::{Entry, Segment};
use crate::source::shelf::{Described, Leaf, Shelf};
use crate::words::fingerprint::LONGEST_PHRASE;
use crate::words::layout::Laid;
use crate::words::list::{Sorted, Way, WordList};
use crate::words::slot::Slot;

/// A segment is read whole if more than one in so many of its words would be looked at.
const WORDS_A_PLACE: u64 = 8;

/// The terms of a segment that fit a slot, with their counts. None if every term does.
type Fitting = Option<HashMap<u32, u32>>;

struct Fitted<'a> {
    entry: Entry<'a>,
    slots: &'a [Fitting],
}

fn fitting(segment: Segment<'_>, slot: &Slot) -> Fitting {
    let mut terms = Some(HashMap::default()).filter(|_| !slot.is_open())?;
    let layers = [(&slot.forms, &slot.form_patterns), (&slot.lemmas, &slot.lemma_patterns)];
    for (is_lemma, (words, patterns)) in (0..).zip(layers) {
        let mut rows = Vec::from_iter(words.iter().filter_map(|word| segment.row_of(word)));
        for pattern in patterns {
            let with_start = segment.headwords_with_start(Way::Forwards, &pattern.start);
            segment.each_headword(Way::Forwards, with_start, |row, word| {
                rows.extend(pattern.fits(word).then_some(row));
                true
            });
        }
        let members = rows.into_iter().flat_map(|row| segment.members(row..row + 1));
        terms.extend(members.filter(|it| it.is_lemma == is_lemma).map(|it| (it.term, it.count)));
    }
    Some(terms)
}

/// The slot that has the fewest places, and those in order. None if even they are too many to list.
/// Slots in a row that each have one key are looked up as a phrase.
fn rarest(segment: Segment<'_>, run: &[Fitting]) -> Option<(usize, Vec<u32>)> {
    let most = segment.file.words() / WORDS_A_PLACE;
    let (mut phrase, mut choices) = (Vec::new(), Vec::new());
    for (slot, terms) in run.iter().enumerate() {
        let is_listable = |terms: &&HashMap<u32, u32>| {
            terms.len() < 100 || terms.values().map(|&count| u64::from(count)).sum::<u64>() <= most
        };
        let terms = terms.iter().filter(is_listable).flat_map(HashMap::keys);
        let keys = Vec::from_iter(terms.map(|&term| segment.term(term).key).unique());
        let with_earlier = |&key: &u32| {
            segment.find([key].into_iter().chain(phrase.iter().rev().copied()).take(LONGEST_PHRASE))
        };
        choices.extend(
            (!keys.is_empty()).then(|| (slot, Vec::from_iter(keys.iter().map(with_earlier)))),
        );
        match keys[..] {
            [key] => phrase.push(key),
            _ => phrase.clear(),
        }
    }
    let places =
        |(_, rows): &(usize, Vec<Range<u32>>)| rows.iter().map(|it| it.len() as u64).sum::<u64>();
    let (slot, rows) =
        choices.into_iter().min_by_key(places).filter(|choice| places(choice) <= most)?;
    Some((slot, segment.places(rows)))
}

impl Shelf for Catalogue<'_> {
    fn described(&self) -> Vec<Described> {
        let describe = |entry: Entry<'_>| Described {
            number: entry.number,
            text: entry.description(),
            words: entry.words.len(),
            has_lemmas: entry.row.has_lemmas != 0,
        };
        self.searched().map(describe).collect()
    }

    fn word_list(&self) -> impl WordList {
        Glossary { reader: &self.reader, targets: Sorted::new([].into_iter()) }
    }

    fn candidates(
        &self,
        slots: &[Slot],
        run: usize,
        visit: impl Fn(&dyn Leaf, &mut dyn Iterator<Item = usize>) + Sync,
    ) {
        announce("looking");
        Vec::from_iter(self.reader.segments()).into_par_iter().for_each(|segment| {
            let slots = &Vec::from_iter(slots.iter().map(|slot| fitting(segment, slot)));
            if slots.iter().flatten().any(HashMap::is_empty) {
                return;
            }
            let Some((slot, places)) = rarest(segment, &slots[..run]) else {
                return Vec::from_iter(self.searched_in(segment)).into_par_iter().for_each(
                    |entry| {
                        checkpoint();
                        let mut starts = 0..entry.words.len();
                        visit(&Fitted { entry, slots }, &mut starts);
                    },
                );
            };
            self.by_text(segment, &places).into_par_iter().for_each(|(entry, places)| {
                checkpoint();
                let first = entry.words.start as usize + slot;
                let mut starts = places.iter().filter_map(|&row| (row as usize).checked_sub(first));
                visit(&Fitted { entry, slots }, &mut starts);
            });
        });
    }

    fn with_text<T>(
        &self,
        number: u32,
        read: impl FnOnce(&dyn Laid, &dyn Fn(Range<usize>) -> Extract) -> T,
    ) -> T {
        let layout = StoredLayout::new(self, number);
        read(&layout, &|bytes| layout.entry.extract_to(layout.entry.rows_around(&bytes), bytes.end))
    }

    fn intact(&self) -> Result<()> {
        self.reader.intact()
    }
}

impl Leaf for Fitted<'_> {
    fn number(&self) -> u32 {
        self.entry.number
    }

    fn words(&self) -> usize {
        self.entry.words.len()
    }

    fn fits(&self, slot: usize, word: usize) -> bool {
        self.slots[slot].as_ref().is_none_or(|terms| terms.contains_key(&self.term(word)))
    }

    fn term(&self, word: usize) -> u32 {
        self.entry.segment.word(self.entry.words.start + word as u32).term
    }

    fn folded(&self, word: usize) -> String {
        self.entry.segment.strings(self.entry.segment.term(self.term(word))).0
    }
}
