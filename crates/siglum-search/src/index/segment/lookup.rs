//! A phrase to its places in a segment.

use std::ops::Range;

use super::Segment;
use crate::words::fingerprint::Layer;
use crate::words::layout::partition_point;

/// A place at which a phrase ends.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    /// The ranks of the two keys before it, the nearer first, or 0 before its text.
    before: [u32; 2],
    layer: Layer,
    /// A row of the words.
    pub(crate) word: u32,
}

/// The rows of `within` whose value is the `wanted` one, given that the values are in order.
#[inline(always)]
fn equal<T: Ord>(within: Range<u32>, wanted: T, value: impl Fn(u32) -> T) -> Range<u32> {
    let Range { mut start, mut end } = within;
    while start < end {
        let middle = start.midpoint(end);
        match value(middle).cmp(&wanted) {
            std::cmp::Ordering::Less => start = middle + 1,
            std::cmp::Ordering::Greater => end = middle,
            std::cmp::Ordering::Equal => {
                let edge = |rows: Range<u32>, is_before: fn(&T, &T) -> bool| {
                    let rows = rows.start as usize..rows.end as usize;
                    partition_point(rows, |row| is_before(&value(row as u32), &wanted)) as u32
                };
                return edge(start..middle, T::lt)..edge(middle + 1..end, T::le);
            }
        }
    }
    start..start
}

impl Segment<'_> {
    /// The rows at which a phrase ends. Its keys come from the last to the first.
    pub(crate) fn find(self, mut backwards: impl Iterator<Item = u32>) -> Range<u32> {
        let Some(rank) = backwards.next().and_then(|key| self.rank(key)) else { return 0..0 };
        let start = rank.checked_sub(2).map_or(0, |before| self.key_row(before)[1]);
        let mut rows = start..self.key_row(rank - 1)[1].max(start);
        for (back, key) in (1..).zip(backwards) {
            rows = self.narrow(rows, back, key);
        }
        rows
    }

    /// Of the `rows` of a phrase of `back` words, those that have this `key` before it.
    pub(crate) fn narrow(self, rows: Range<u32>, back: u32, key: u32) -> Range<u32> {
        if rows.is_empty() {
            return rows;
        }
        if back > 2 {
            return equal(rows, Some(key), |row| self.key_before(self.ending(row), back));
        }
        let Some(rank) = self.rank(key) else { return 0..0 };
        equal(rows, rank, |row| self.ending(row).before[back as usize - 1])
    }

    /// The rows of the words at which the phrases in some `rows` end, in order.
    pub(crate) fn places(self, rows: impl IntoIterator<Item = Range<u32>>) -> Vec<u32> {
        let (tables, mut places) = (&self.file.tables, Vec::new());
        rows.into_iter()
            .for_each(|rows| self.rows(&tables.phrases, rows, |row| row[2], &mut places));
        // A lemma's key may chance to be a word's.
        places.retain(|&place| place < tables.words.rows);
        places.sort_unstable();
        places
    }

    #[inline(always)]
    pub(crate) fn ending(self, row: u32) -> Ending {
        let tables = &self.file.tables;
        let [nearer, further, place] = self.row(&tables.phrases, row);
        let (layer, word) = match place.checked_sub(tables.words.rows) {
            Some(word) => (Layer::Lemmas, word),
            None => (Layer::Forms, place),
        };
        Ending { before: [nearer, further], layer, word }
    }

    /// The key that stands `back` words before, unless the text starts just after it.
    pub(crate) fn key_before(self, ending: Ending, back: u32) -> Option<u32> {
        match ending.before.get(back as usize - 1) {
            Some(rank) => Some(self.key_row(rank.checked_sub(1)?)[0]),
            None => self.key_at(ending.layer, ending.word.checked_sub(back)?),
        }
    }

    /// The key in this row of the words, unless a text ends there.
    pub(crate) fn key_at(self, layer: Layer, word: u32) -> Option<u32> {
        let term = self.term(Some(self.word(word).term).filter(|&term| term > 0)?);
        Some(if layer == Layer::Forms { term.key } else { term.lemma_key })
    }

    /// A key's place among the segment's, from 1. Keys are hashes and so spread evenly, which tells
    /// where to look.
    fn rank(self, key: u32) -> Option<u32> {
        let (mut rows, mut keys) = (0..self.file.tables.keys.rows, 0..1_u64 << 32);
        while !rows.is_empty() && keys.contains(&key.into()) {
            let share = (u64::from(key) - keys.start) * rows.len() as u64 / (keys.end - keys.start);
            let row = rows.start + share as u32;
            match self.key_row(row)[0] {
                found if found < key => (rows.start, keys.start) = (row + 1, u64::from(found) + 1),
                found if found > key => (rows.end, keys.end) = (row, found.into()),
                _ => return Some(row + 1),
            }
        }
        None
    }

    #[inline(always)]
    fn key_row(self, row: u32) -> [u32; 2] {
        self.row(&self.file.tables.keys, row)
    }
}
