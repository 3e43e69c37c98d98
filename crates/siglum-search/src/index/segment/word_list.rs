//! A segment's headwords, found by their letters.

use std::ops::Range;

use siglum_core::progress::checkpoint;

use super::Segment;
use super::rows::{HeadwordRow, MemberRow};
use crate::words::layout::partition_point;
use crate::words::list::Way;

/// So many headwords are read at a time.
const BATCH: usize = 1024;

impl Segment<'_> {
    pub(crate) fn headwords(self) -> u32 {
        self.file.tables.headwords.rows
    }

    /// The headword in this row of those that are turned this `way`.
    pub(crate) fn headword(self, way: Way, row: u32) -> String {
        let (ends, letters) = &self.file.tables.alphabets[way as usize];
        let start = row.checked_sub(1).map_or(0, |before| self.row(ends, before)[0]);
        self.string(letters, start..self.row(ends, row)[0])
    }

    /// The first row whose headword does not come before `word`.
    pub(crate) fn headwords_from(self, way: Way, word: &str) -> u32 {
        let is_before = |row| self.headword(way, row as u32).as_str() < word;
        partition_point(0..self.headwords() as usize, is_before) as u32
    }

    pub(crate) fn headwords_with_start(self, way: Way, start: &str) -> Range<u32> {
        let first = self.headwords_from(way, start);
        let has_start = |row| self.headword(way, row as u32).starts_with(start);
        first..partition_point(first as usize..self.headwords() as usize, has_start) as u32
    }

    /// The row of this headword, read forwards.
    pub(crate) fn row_of(self, word: &str) -> Option<u32> {
        let row = self.headwords_from(Way::Forwards, word);
        (row < self.headwords() && self.headword(Way::Forwards, row) == word).then_some(row)
    }

    /// Gives `visit` each of these rows with its headword, for as long as it returns true.
    pub(crate) fn each_headword(
        self,
        way: Way,
        rows: Range<u32>,
        mut visit: impl FnMut(u32, &str) -> bool,
    ) {
        let ((table, letters), mut ends) = (&self.file.tables.alphabets[way as usize], Vec::new());
        for first in rows.clone().step_by(BATCH) {
            checkpoint();
            let start = first.checked_sub(1).map_or(0, |before| self.row(table, before)[0]);
            ends.clear();
            self.rows(table, first..rows.end.min(first + BATCH as u32), |[end]| end, &mut ends);
            let (letters, mut from) =
                (self.string(letters, start..ends.last().map_or(0, |&end| end)), 0);
            for (row, end) in (first..).zip(&ends) {
                let to = end.saturating_sub(start) as usize;
                if !visit(
                    row,
                    letters.get(std::mem::replace(&mut from, to)..to).unwrap_or_default(),
                ) {
                    return;
                }
            }
        }
    }

    /// How often each of these headwords occurs as a word.
    pub(crate) fn headword_counts(self, rows: Range<u32>) -> Vec<u32> {
        let mut counts = Vec::new();
        self.rows(
            &self.file.tables.headwords,
            rows,
            |row| HeadwordRow::from(row).count,
            &mut counts,
        );
        counts
    }

    /// The terms of these headwords.
    pub(crate) fn members(self, headwords: Range<u32>) -> Vec<MemberRow> {
        let (tables, mut members) = (&self.file.tables, Vec::new());
        let end = |row| HeadwordRow::from(self.row(&tables.headwords, row)).members_end;
        let [start, end] =
            [headwords.start, headwords.end].map(|row| row.checked_sub(1).map_or(0, end));
        self.rows(&tables.members, start..end, MemberRow::from, &mut members);
        members
    }
}
