//! The word list of an index and its targets together, read as it is asked for.

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;
use siglum_text::Interner;

use crate::index::reader::{Reader, Segment};
use crate::words::list::{Sorted, Way, WordList, inflects, keep_commonest};

/// The counts of about so many words are summed at a time, which the cache holds.
const SUMMED: usize = 16_384;

pub(super) struct Glossary<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) targets: Sorted,
}

impl Glossary<'_> {
    /// The words from one on and before another that occur at `least` so often, with their counts.
    fn common(&self, from: &str, before: Option<&str>, least: u64) -> Vec<(String, u64)> {
        let (mut words, mut counts, mut common) = (Interner::default(), Vec::new(), Vec::new());
        let mut add = |word: &str, count: u64| {
            let id = words.intern(word) as usize;
            counts.resize(words.len(), 0);
            counts[id] += count;
        };
        let read = |segment: Segment<'_>, take: &mut dyn FnMut(&str, u64)| {
            let row = |word| segment.headwords_from(Way::Forwards, word);
            let rows = row(from)..before.map_or(segment.headwords(), row);
            let mut counts = segment.headword_counts(rows.clone()).into_iter();
            segment.each_headword(Way::Forwards, rows, |_, word| {
                take(word, counts.next().unwrap_or(0).into());
                true
            });
        };
        let is_between = |(word, _): &&(String, u64)| {
            from <= word.as_str() && before.is_none_or(|end| word.as_str() < end)
        };
        self.targets.ways[0].iter().filter(is_between).for_each(|(word, count)| add(word, *count));
        let mut segments = self.by_size();
        let largest = segments.pop();
        segments.into_iter().for_each(|segment| read(segment, &mut add));
        // Most words are in the largest alone, and need not be kept to be summed.
        let mut take_last = |word: &str, count: u64| match words.id(word) {
            Some(id) => counts[id as usize] += count,
            None => common.extend((count >= least).then(|| (word.to_owned(), count))),
        };
        largest.inspect(|&segment| read(segment, &mut take_last));
        let summed = (0..).zip(counts).filter(|&(_, count)| count >= least);
        common.extend(summed.map(|(id, count)| (words.get(id).to_owned(), count)));
        common.retain(|(word, _)| inflects(word));
        common
    }

    fn by_size(&self) -> Vec<Segment<'_>> {
        self.reader.segments().sorted_by_key(|segment| segment.headwords()).collect()
    }

    /// The commonest words, of those that occur at `least` so often.
    fn commonest_from(&self, mut least: u64, most: usize) -> Vec<(String, u64)> {
        let firsts = self.by_size().pop().into_iter().flat_map(|segment| {
            let rows = (0..segment.headwords()).step_by(SUMMED).skip(1);
            rows.map(move |row| segment.headword(Way::Forwards, row))
        });
        let (firsts, mut best) =
            (Vec::from_iter([String::new()].into_iter().chain(firsts)), Vec::new());
        for parts in Vec::from_iter(0..firsts.len()).chunks(8 * rayon::current_num_threads()) {
            let common = |&part: &usize| {
                self.common(&firsts[part], firsts.get(part + 1).map(String::as_str), least)
            };
            best.par_extend(parts.par_iter().flat_map_iter(common));
            if best.len() > most {
                keep_commonest(&mut best, most);
                least = best.iter().map(|&(_, count)| count).fold(u64::MAX, u64::min);
            }
        }
        best
    }
}

impl WordList for Glossary<'_> {
    fn commonest(&self, most: usize) -> Vec<String> {
        // One segment's counts give a floor, unless many of its common words have digits.
        let mut counts =
            self.by_size().pop().map_or(Vec::new(), |it| it.headword_counts(0..it.headwords()));
        let rarer = counts.len().checked_sub(most + most / 8 + 1);
        let floor = rarer.map_or(0, |rarer| u64::from(*counts.select_nth_unstable(rarer).1));
        let mut best = self.commonest_from(floor, most);
        if best.len() < most && floor > 0 {
            best = self.commonest_from(0, most);
        }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::Text;

    use super::*;
    use crate::IndexWriter;
    use crate::words::testing::config;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, ..config() })]

        #[test]
        fn it_gives_what_a_list_in_memory_does(texts in prop::collection::vec(prop::collection::vec("[aβ1]{1,3}", 1..60), 2..5), most in 1..12_usize) {
            let folder = tempfile::tempdir().unwrap();
            let mut writer = IndexWriter::create(folder.path()).unwrap().with_memory(1);
            let stored = texts.iter().enumerate().skip(1).map(|(at, words)| Text::new(at.to_string(), words.join(" ")));
            writer.add(&Vec::from_iter(stored)).unwrap();
            let index = writer.commit().unwrap();
            let list = |texts: &[Vec<String>]| {
                Sorted::new(texts.iter().flatten().counts().into_iter().map(|(word, count)| (word.as_str(), count as u64)))
            };
            let answers = |list: &dyn WordList| {
                let mut answers = vec![list.commonest(most)];
                for (way, start) in Way::BOTH.into_iter().cartesian_product(["a", "βa"]) {
                    let mut words = Vec::new();
                    let fits = list.beginning(way, start, most, &mut |word| words.push(word.to_owned()));
                    answers.extend(fits.then_some(words));
                }
                answers.iter_mut().for_each(|words| words.sort());
                answers
            };
            prop_assert_eq!(answers(&Glossary { reader: &index.reader(), targets: list(&texts[..1]) }), answers(&list(&texts)));
        }
    }
}
