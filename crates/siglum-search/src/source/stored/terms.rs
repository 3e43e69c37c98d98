//! The stored texts as sequences of terms.
//!
//! For a few words, only their terms and the text around their places are read. The kin of many words
//! are on nearly every page, so then the texts are read from end to end, a batch at a time.

use std::ops::Range;

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::intervals::merged_within;
use siglum_core::progress::{announce, checkpoint};
use siglum_text::Interner;

use super::catalogue::Catalogue;
use super::glossary::Glossary;
use super::text::StoredLayout;
use crate::Role;
use crate::index::batches::batches;
use crate::index::segment::rows::MemberRow;
use crate::index::segment::{Entry, Segment};
use crate::source::Terms;
use crate::words::layout::{Laid, Layout};
use crate::words::list::WordList;
use crate::words::prepare::Words;
use crate::words::vocabulary::{Sequence, Vocabulary};

/// The memory that a word of a batch takes.
const BYTES_A_WORD: usize = 16;
/// For more distinct words, reading the whole vocabulary is quicker than looking each one up.
const MOST_LOOKED_UP: usize = 300;
/// A segment is read whole if more than one in so many of its words is wanted.
const WORDS_A_PLACE: usize = 24;
/// It stands for every term that was not fetched. Its digit keeps it out of the word list.
const UNFETCHED: &str = "0 ";

pub(super) struct Sequences<'a> {
    catalogue: &'a Catalogue<'a>,
    vocabulary: Vocabulary,
    list: Box<dyn WordList + 'a>,
    /// For each segment, the id that each of its terms has in the vocabulary. Empty until they are fetched.
    legends: Vec<Vec<u32>>,
    /// For each segment, the flags of each of its gaps.
    gap_flags: Vec<Vec<u8>>,
    targets: Vec<(Sequence, Layout)>,
}

/// A text, and the rows of its words that are to be read.
type Reading<'a> = (Entry<'a>, Vec<Range<u32>>);

impl<'a> Sequences<'a> {
    pub(super) fn new(
        catalogue: &'a Catalogue<'a>,
        targets: Vec<Words>,
        further: usize,
    ) -> Result<Self> {
        announce("counting");
        let mut vocabulary = Vocabulary::default();
        vocabulary.id(UNFETCHED, None);
        let targets = targets.into_iter().map(|text| vocabulary.add(text, false)).collect();
        let list =
            Box::new(Glossary { reader: &catalogue.reader, targets: vocabulary.word_list() });
        let gap_flags = catalogue.reader.segments().map(Segment::gap_flags).collect();
        let mut all = Self { catalogue, vocabulary, list, legends: Vec::new(), gap_flags, targets };
        if catalogue.role == Role::Both || all.vocabulary.terms.len() + further > MOST_LOOKED_UP {
            all.adopt(|segment| segment.members(0..segment.headwords()))?;
            all.list = Box::new(all.vocabulary.word_list());
        }
        Ok(all)
    }

    /// Numbers and counts the terms that `members` gives for each segment.
    fn adopt(&mut self, members: impl Fn(Segment<'_>) -> Vec<MemberRow> + Sync) -> Result<()> {
        let Catalogue { index, reader, .. } = self.catalogue;
        let read = |segment: &Segment<'a>| {
            let mut members = members(*segment);
            members.sort_unstable_by_key(|member| member.term);
            members.dedup_by_key(|member| member.term);
            let left_out = self.catalogue.counts_left_out(*segment, &members);
            let term = |(member, left_out): (&MemberRow, u32)| {
                let counts = [member.count.saturating_sub(left_out), left_out];
                (member.term as usize, segment.strings(segment.term(member.term)), counts)
            };
            Vec::from_iter(members.iter().zip(left_out).map(term))
        };
        for segments in Vec::from_iter(reader.segments()).chunks(rayon::current_num_threads()) {
            let terms: Vec<_> = segments.par_iter().map(read).collect();
            reader.intact()?;
            for (segment, terms) in segments.iter().zip(terms) {
                checkpoint();
                let mut legend = vec![0; segment.file.tables.terms.rows as usize];
                for (own, (form, lemma), [here, there]) in terms {
                    legend[own] = self.vocabulary.id(&form, lemma.as_deref());
                    let counts = &mut self.vocabulary.counts[legend[own] as usize];
                    *counts = [counts[0] + u64::from(here), counts[1] + u64::from(there)];
                }
                self.legends.push(legend);
            }
        }
        self.vocabulary.words[0] += index.words() - index.left_out.words;
        self.vocabulary.words[1] += index.left_out.words;
        Ok(())
    }

    /// What must be read of a segment's texts to have the words within `reach` of the `wanted` terms.
    fn readings(
        &self,
        segment: Segment<'a>,
        legend: &[u32],
        wanted: &[bool],
        reach: u32,
    ) -> Vec<Reading<'a>> {
        let terms = (0..).zip(legend).filter(|&(_, &term)| term > 0 && wanted[term as usize]);
        let mut keys = Vec::from_iter(terms.map(|(own, _)| segment.term(own).key));
        keys.sort_unstable();
        keys.dedup();
        let rows = Vec::from_iter(keys.into_iter().map(|key| segment.find([key].into_iter())));
        if rows.iter().map(Range::len).sum::<usize>() * WORDS_A_PLACE
            > segment.file.words() as usize
        {
            return self.catalogue.searched_in(segment).map(whole).collect();
        }
        let places = segment.places(rows);
        let around = |(entry, places): (Entry<'a>, &[u32])| {
            let Range { start, end } = entry.words;
            let around =
                |&row: &u32| (start.max(row.saturating_sub(reach))..end.min(row + reach + 1), ());
            let stretches = merged_within(places.iter().map(around).collect(), 0);
            (entry, stretches.into_iter().map(|(rows, ())| rows).collect())
        };
        self.catalogue.by_text(segment, &places).into_iter().map(around).collect()
    }

    fn sequence(&self, (entry, stretches): &Reading<'_>) -> Sequence {
        checkpoint();
        let (segment, files) = (entry.segment, self.catalogue.reader.files);
        let nth = files.partition_point(|file| file.numbers.end <= entry.number);
        let (legend, flags) = (&self.legends[nth], &self.gap_flags[nth]);
        let (identity, (mut terms, mut before, mut starts)) =
            (self.catalogue.identity(entry), <(Vec<_>, Vec<_>, Vec<_>)>::default());
        for rows in stretches {
            starts.push([terms.len() as u32, rows.start - entry.words.start]);
            // The next word comes too, for the flags that stand before it.
            let words = segment
                .words(rows.start..rows.end + 1, |word| (word.term as usize, word.gap as usize));
            terms.extend(
                words.iter().map(|&(term, _)| legend.get(term).copied().unwrap_or_default()),
            );
            before
                .extend(words.iter().map(|&(_, gap)| flags.get(gap).copied().unwrap_or_default()));
            terms.last_mut().into_iter().for_each(|next| *next = 0);
        }
        terms.pop();
        Sequence { identity, terms, before, stretches: starts }
    }

    fn batches(
        &self,
        readings: impl Iterator<Item = Reading<'a>>,
    ) -> impl Iterator<Item = Result<Vec<Sequence>>> {
        let words =
            |(_, stretches): &Reading<'_>| stretches.iter().map(|rows| rows.len() + 1).sum();
        batches(readings, self.catalogue.index.memory / 4 / BYTES_A_WORD, words).map(|batch| {
            let batch = batch.par_iter().map(|reading| self.sequence(reading)).collect();
            self.catalogue.reader.intact().map(|()| batch)
        })
    }
}

fn whole(entry: Entry<'_>) -> Reading<'_> {
    let rows = entry.words.clone();
    (entry, vec![rows])
}

impl Terms for Sequences<'_> {
    fn word_list(&self) -> &dyn WordList {
        &*self.list
    }

    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn sought(&self) -> Vec<u32> {
        match self.catalogue.role {
            Role::Both => (1..self.vocabulary.terms.len() as u32).collect(),
            _ => self.vocabulary.terms_of(self.targets.iter().map(|(terms, _)| terms)),
        }
    }

    fn fetch(&mut self, words: &Interner) -> Result<()> {
        if !self.legends.is_empty() {
            return Ok(());
        }
        self.adopt(|segment| {
            let rows = (0..words.len() as u32).filter_map(|id| segment.row_of(words.get(id)));
            rows.flat_map(|row| segment.members(row..row + 1)).collect()
        })
    }

    fn rounds(
        &self,
        wanted: &[bool],
        reach: usize,
        mut compare: impl FnMut(&[&Sequence], &[&Sequence]),
    ) -> Result<()> {
        if self.catalogue.role == Role::Source {
            let segments = self.catalogue.reader.segments().zip(&self.legends);
            let readings =
                segments.flat_map(|(one, legend)| self.readings(one, legend, wanted, reach as u32));
            let targets = Vec::from_iter(self.targets.iter().map(|(terms, _)| terms));
            for sources in self.batches(readings) {
                compare(&Vec::from_iter(&sources?), &targets);
            }
            return Ok(());
        }
        let all = || self.batches(self.catalogue.searched().map(whole));
        for sources in all() {
            let sources = sources?;
            for targets in all() {
                compare(&Vec::from_iter(&sources), &Vec::from_iter(&targets?));
            }
        }
        Ok(())
    }

    fn with_layouts<T>(&self, texts: [u32; 2], read: impl FnOnce([&dyn Laid; 2]) -> T) -> T {
        let source = StoredLayout::new(self.catalogue, texts[0]);
        match texts[1].checked_sub(self.catalogue.index.texts()) {
            Some(given) => read([&source, &self.targets[given as usize].1]),
            None => read([&source, &StoredLayout::new(self.catalogue, texts[1])]),
        }
    }
}
