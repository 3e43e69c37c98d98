//! The distinct words in the order of the alphabet, from their beginnings and from their ends.

use std::cmp::Reverse;

use rayon::prelude::*;

/// The way in which a word is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Forwards,
    Backwards,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Forwards, Self::Backwards];

    /// `word` as it reads this way. Doing so twice gives it back.
    pub(crate) fn turned(self, word: &str) -> String {
        if self == Self::Forwards { word.to_owned() } else { word.chars().rev().collect() }
    }
}

/// Whether a word belongs in a list of those that may inflect: 1851 is no form of 1852.
pub(crate) fn inflects(word: &str) -> bool {
    !word.contains(char::is_numeric)
}

/// The folded words and lemmas of some texts, as far as they [inflect](inflects).
pub(crate) trait WordList: Sync {
    /// So many of the commonest, in no order. Of equally common ones it takes the first in the alphabet.
    fn commonest(&self, most: usize) -> Vec<String>;

    /// Gives `visit` each that begins with `start`, turned this `way` as `start` is. If there are
    /// more than `most`, it gives none and returns false.
    fn beginning(&self, way: Way, start: &str, most: usize, visit: &mut dyn FnMut(&str)) -> bool;
}

/// A list that is all in memory.
pub(crate) struct Sorted {
    /// By [`Way`], each word with its count.
    pub(crate) ways: [Vec<(String, u64)>; 2],
}

impl Sorted {
    /// The `words` must be distinct.
    pub(crate) fn new<'a>(words: impl Iterator<Item = (&'a str, u64)>) -> Self {
        let words = Vec::from_iter(words.filter(|(word, _)| inflects(word)));
        let sorted = |way: Way| {
            let turned = words.par_iter().map(|&(word, count)| (way.turned(word), count));
            let mut turned: Vec<_> = turned.collect();
            turned.par_sort_unstable();
            turned
        };
        Self { ways: Way::BOTH.map(sorted) }
    }

    pub(crate) fn with_start(&self, way: Way, start: &str) -> &[(String, u64)] {
        let words = &self.ways[way as usize];
        let later = &words[words.partition_point(|(word, _)| word.as_str() < start)..];
        &later[..later.partition_point(|(word, _)| word.starts_with(start))]
    }
}

/// Keeps so many of the commonest `words`, as [`WordList::commonest`] chooses them.
pub(crate) fn keep_commonest<W: AsRef<str>>(words: &mut Vec<(W, u64)>, most: usize) {
    fn rank<W: AsRef<str>>((word, count): &(W, u64)) -> (Reverse<u64>, &str) {
        (Reverse(*count), word.as_ref())
    }
    if words.len() > most {
        words.select_nth_unstable_by(most, |a, b| rank(a).cmp(&rank(b)));
        words.truncate(most);
    }
}

impl WordList for Sorted {
    fn commonest(&self, most: usize) -> Vec<String> {
        let mut words = Vec::from_iter(self.ways[0].iter().map(|(word, count)| (word, *count)));
        keep_commonest(&mut words, most);
        words.into_iter().map(|(word, _)| word.clone()).collect()
    }

    fn beginning(&self, way: Way, start: &str, most: usize, visit: &mut dyn FnMut(&str)) -> bool {
        let words = Some(self.with_start(way, start)).filter(|words| words.len() <= most);
        words.inspect(|words| words.iter().for_each(|(word, _)| visit(word))).is_some()
    }
}
