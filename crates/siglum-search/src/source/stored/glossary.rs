//! The word list of an index and its targets together, read as it is asked for.

use foldhash::HashSet;
use rayon::prelude::*;
use siglum_text::Interner;

use crate::index::reader::Reader;
use crate::words::list::{Sorted, Way, WordList, inflects, keep_commonest};

/// The counts of about so many words are summed at a time, which the cache holds.
const SUMMED: usize = 16_384;

pub(super) struct Glossary<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) targets: Sorted,
}

impl Glossary<'_> {
    /// The words from one on and before another, with their counts.
    fn summed(&self, from: &str, before: Option<&str>) -> (Interner, Vec<u64>) {
        let (mut words, mut counts) = (Interner::default(), Vec::new());
        let mut add = |word: &str, count: u64| {
            let id = words.intern(word) as usize;
            counts.resize(words.len(), 0);
            counts[id] += count;
            true
        };
        for segment in self.reader.segments() {
            let row = |word| segment.headwords_from(Way::Forwards, word);
            let rows = row(from)..before.map_or(segment.headwords(), row);
            let mut counts = segment.headword_counts(rows.clone()).into_iter();
            segment.each_headword(Way::Forwards, rows, |_, word| {
                add(word, counts.next().unwrap_or(0).into())
            });
        }
        for (word, count) in &self.targets.ways[0] {
            if from <= word.as_str() && before.is_none_or(|before| word.as_str() < before) {
                add(word, *count);
            }
        }
        (words, counts)
    }
}

impl WordList for Glossary<'_> {
    fn commonest(&self, most: usize) -> Vec<String> {
        let largest = self.reader.segments().max_by_key(|segment| segment.headwords());
        let firsts = largest.into_iter().flat_map(|segment| {
            let rows = (0..segment.headwords()).step_by(SUMMED).skip(1);
            rows.map(move |row| segment.headword(Way::Forwards, row))
        });
        let firsts = Vec::from_iter([String::new()].into_iter().chain(firsts));
        // With the best so far goes the count below which no word can join them.
        let take_in = |(mut best, mut least): (Vec<(String, u64)>, u64), part: usize| {
            let (words, counts) =
                self.summed(&firsts[part], firsts.get(part + 1).map(String::as_str));
            let common =
                (0..).zip(counts).filter(|&(id, count)| count >= least && inflects(words.get(id)));
            best.extend(common.map(|(id, count)| (words.get(id).to_owned(), count)));
            if best.len() > most + most / 2 {
                keep_commonest(&mut best, most);
                least = best.iter().map(|&(_, count)| count).min().unwrap_or(0);
            }
            (best, least)
        };
        let share = firsts.len().div_ceil(rayon::current_num_threads());
        let parts = (0..firsts.len()).into_par_iter().fold_chunks(share, Default::default, take_in);
        let mut best: Vec<_> = parts.flat_map_iter(|(best, _)| best).collect();
        keep_commonest(&mut best, most);
        best.into_iter().map(|(word, _)| word).collect()
    }

    fn beginning(&self, way: Way, start: &str, most: usize, visit: &mut dyn FnMut(&str)) -> bool {
        let mut words =
            HashSet::from_iter(self.targets.with_start(way, start).iter().map(|it| it.0.clone()));
        for segment in self.reader.segments() {
            segment.each_headword(way, segment.headwords_with_start(way, start), |_, word| {
                if !words.contains(word) && inflects(word) {
                    words.insert(word.to_owned());
                }
                words.len() <= most
            });
            if words.len() > most {
                return false;
            }
        }
        words.iter().for_each(|word| visit(word));
        true
    }
}
