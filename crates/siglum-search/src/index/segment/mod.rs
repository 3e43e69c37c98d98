//! Some of an index's texts, with all that is needed to search, cite and quote them.

mod cut;
mod draft;
mod file;
mod glossary;
mod lookup;
mod quote;
pub(crate) mod rows;
mod sort;
mod word_list;

use std::ops::Range;

use serde::de::DeserializeOwned;
use siglum_text::{Outline, Text};

pub(crate) use self::cut::Cut;
pub(crate) use self::draft::Draft;
pub(crate) use self::file::SegmentFile;
pub(crate) use self::lookup::Ending;
use self::rows::{GapRow, TermRow, TextRow, UnitRow, WordRow, stretch};
use super::reader::Reader;
pub(crate) use super::reader::Segment;
use super::table::Table;
use crate::words::layout::partition_point;

/// One text of a segment.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) segment: Segment<'a>,
    /// Its number in the index.
    pub(crate) number: u32,
    pub(crate) row: TextRow,
    /// The rows of its words. The next holds the gap at its end.
    pub(crate) words: Range<u32>,
    pub(crate) units: Range<u32>,
}

impl Reader<'_> {
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        self.files.iter().map(|file| Segment { reader: self, file })
    }

    /// The text that has this `number` in the index.
    pub(crate) fn entry(&self, number: u32) -> Entry<'_> {
        let file = &self.files[self.files.partition_point(|file| file.numbers.start <= number) - 1];
        Segment { reader: self, file }.entry(number)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.segments().flat_map(|one| one.file.numbers.clone().map(move |text| one.entry(text)))
    }
}

impl<'a> Segment<'a> {
    pub(crate) fn entry(self, number: u32) -> Entry<'a> {
        let place = number - self.file.numbers.start;
        let before = place.checked_sub(1).map(|before| self.text(before)).unwrap_or_default();
        let row = self.text(place);
        let words = before.words_end..row.words_end.saturating_sub(1).max(before.words_end);
        let units = before.units_end..row.units_end.max(before.units_end);
        Entry { segment: self, number, row, words, units }
    }

    /// The text that holds this row of the words.
    pub(crate) fn entry_with(self, word: u32) -> Entry<'a> {
        let places = 0..self.file.numbers.len().saturating_sub(1);
        let place = partition_point(places, |place| self.text(place as u32).words_end <= word);
        self.entry(self.file.numbers.start + place as u32)
    }

    #[inline(always)]
    fn text(self, place: u32) -> TextRow {
        self.row(&self.file.tables.texts, place).into()
    }

    #[inline(always)]
    pub(crate) fn unit(self, row: u32) -> UnitRow {
        self.row(&self.file.tables.units, row).into()
    }

    #[inline(always)]
    pub(crate) fn term(self, id: u32) -> TermRow {
        self.row(&self.file.tables.terms, id).into()
    }

    #[inline(always)]
    pub(crate) fn gap(self, id: u32) -> GapRow {
        self.row(&self.file.tables.gaps, id).into()
    }

    #[inline(always)]
    pub(crate) fn word(self, row: u32) -> WordRow {
        self.row(&self.file.tables.words, row).into()
    }

    /// The flags of each gap.
    pub(crate) fn gap_flags(self) -> Vec<u8> {
        let (gaps, mut flags) = (&self.file.tables.gaps, Vec::new());
        self.rows(gaps, 0..gaps.rows, |row| GapRow::from(row).flags as u8, &mut flags);
        flags
    }

    /// Some rows of the words, each as `convert` makes it. That must not read.
    pub(crate) fn words<T>(self, rows: Range<u32>, convert: impl Fn(WordRow) -> T) -> Vec<T> {
        let mut words = Vec::new();
        self.rows(&self.file.tables.words, rows, |row| convert(row.into()), &mut words);
        words
    }

    pub(crate) fn reference(self, unit: UnitRow) -> String {
        self.string(&self.file.tables.notes, stretch(unit.reference, unit.reference_length))
    }

    /// A term's folded form, and its lemma.
    pub(crate) fn strings(self, term: TermRow) -> (String, Option<String>) {
        let folded = stretch(term.wording.saturating_add(term.written_length), term.folded_length);
        let lemma = term.lemma_length.checked_sub(1).map(|length| stretch(folded.end, length));
        let read = |bytes| self.string(&self.file.tables.wordings, bytes);
        (read(folded), lemma.map(read))
    }

    fn string(self, table: &Table<1>, bytes: Range<u32>) -> String {
        let mut out = Vec::new();
        self.bytes(table, bytes, &mut out);
        self.sound(String::from_utf8(out))
    }

    fn note<T: DeserializeOwned + Default>(self, bytes: Range<u32>) -> T {
        self.sound(serde_json::from_str(&self.string(&self.file.tables.notes, bytes)))
    }

    fn sound<T: Default>(self, read: Result<T, impl std::fmt::Display>) -> T {
        read.unwrap_or_else(|fault| {
            self.report(fault);
            T::default()
        })
    }
}

impl Entry<'_> {
    /// An empty text with its id, label and metadata.
    pub(crate) fn description(&self) -> Text {
        self.outline().without_content()
    }

    pub(crate) fn outline(&self) -> Outline {
        let outline: Outline =
            self.segment.note(stretch(self.row.outline, self.row.outline_length));
        if self.segment.file.record.is_outdated() { outline.doubting_date() } else { outline }
    }
}
