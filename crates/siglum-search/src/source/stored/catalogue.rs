//! The texts of an index, as one search numbers and chooses them.

use siglum_core::progress::checkpoint;

use crate::index::Index;
use crate::index::batches::batches;
use crate::index::reader::Reader;
use crate::index::segment::rows::MemberRow;
use crate::index::segment::{Entry, Segment};
use crate::words::date::Date;
use crate::words::identity::Identity;
use crate::words::ignore::Ignored;
use crate::{Role, SearchSettings};

pub(crate) struct Catalogue<'a> {
    pub(super) index: &'a Index,
    pub(crate) reader: Reader<'a>,
    pub(super) settings: &'a SearchSettings,
    /// Wording that the index lacks, and that a restored text must lose again.
    pub(crate) ignored: Option<&'a Ignored>,
    /// That of every stored text.
    pub(super) role: Role,
    /// Where they matter: each one's place in the order of ids, and its date.
    standings: Vec<(u32, Option<Date>)>,
}

impl<'a> Catalogue<'a> {
    /// The texts' dates are read only if they may give a match its direction.
    pub(crate) fn new(
        index: &'a Index,
        settings: &'a SearchSettings,
        role: Role,
        needs_dates: bool,
    ) -> Self {
        let (reader, mut standings) = (index.reader(), Vec::new());
        if needs_dates {
            let described = reader.entries().map(|entry| {
                let text = entry.description();
                (text.id().to_owned(), entry.number, Date::of(&text))
            });
            let mut described = Vec::from_iter(described);
            described.sort_unstable();
            standings = vec![(0, None); described.len()];
            for (order, (_, number, date)) in (0..).zip(described) {
                standings[number as usize] = (order, date);
            }
        }
        Self { index, reader, settings, ignored: None, role, standings }
    }

    /// For a question that reads few blocks twice, where a large cache would only cost time.
    pub(crate) fn for_a_glance(index: &'a Index, settings: &'a SearchSettings) -> Self {
        Self { reader: index.small_reader(), ..Self::new(index, settings, Role::Source, false) }
    }

    pub(super) fn identity(&self, entry: &Entry<'_>) -> Identity {
        let number = entry.number;
        let (order, date) = self.standings.get(number as usize).copied().unwrap_or((number, None));
        let series = entry.row.series().unwrap_or(number.into());
        Identity { number, order, role: self.role, series, lot: entry.row.lot, date }
    }

    pub(super) fn searched(&self) -> impl Iterator<Item = Entry<'_>> {
        self.reader.entries().filter(|entry| self.index.searches(entry.number))
    }

    pub(super) fn searched_in<'s>(&self, segment: Segment<'s>) -> impl Iterator<Item = Entry<'s>> {
        let numbers = segment.file.numbers.clone().filter(|&number| self.index.searches(number));
        numbers.map(move |number| segment.entry(number))
    }

    /// Some `rows` of a segment's words, which are in order, by the searched text that has them.
    pub(super) fn by_text<'s, 'r>(
        &self,
        segment: Segment<'s>,
        mut rows: &'r [u32],
    ) -> Vec<(Entry<'s>, &'r [u32])> {
        let mut texts = Vec::new();
        while let Some(&first) = rows.first() {
            let (entry, own) = (segment.entry_with(first), rows);
            let end = rows.partition_point(|&row| row < entry.words.end);
            rows = &rows[end.max(1)..];
            if entry.words.contains(&first) && self.index.searches(entry.number) {
                texts.push((entry, &own[..end]));
            }
        }
        texts
    }

    /// How often each of a segment's `terms` occurs in the texts that are not searched.
    pub(super) fn counts_left_out(&self, segment: Segment<'_>, terms: &[MemberRow]) -> Vec<u32> {
        if self.index.left_out.texts == 0 {
            return vec![0; terms.len()];
        }
        // The smaller side is read.
        let reads_searched = 2 * self.index.left_out.words > self.index.words();
        let mut counts = vec![0; segment.file.tables.terms.rows as usize];
        for number in
            segment.file.numbers.clone().filter(|&it| self.index.searches(it) == reads_searched)
        {
            checkpoint();
            for term in segment.words(segment.entry(number).words, |word| word.term as usize) {
                counts.get_mut(term).into_iter().for_each(|count| *count += 1);
            }
        }
        let left_out = |member: &MemberRow| {
            let read = counts.get(member.term as usize).copied().unwrap_or(0);
            if reads_searched { member.count.saturating_sub(read) } else { read }
        };
        terms.iter().map(left_out).collect()
    }

    /// The texts that are searched, in runs of about so many words.
    pub(super) fn batches(&self, words: usize) -> impl Iterator<Item = Vec<Entry<'_>>> {
        batches(self.searched(), words, |entry| entry.words.len() + 1)
    }
}
