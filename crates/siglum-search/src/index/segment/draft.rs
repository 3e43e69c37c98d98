//! A segment in the making: texts are gathered in memory, and then written at once.

use std::io::{self, Write};

use siglum_text::Interner;

use super::cut::{Cut, Piece, Pieces};
use super::rows::{GapRow, STRIDE, TermRow, TextRow, UnitRow, WordRow};
use super::{glossary, sort};
use crate::index::manifest::Record;
use crate::index::table::Packer;
use crate::words::hash::mix;

/// The memory that each of these takes at the most, until the segment is written.
const BYTES_A_WORD: usize = 25;
const BYTES_A_PIECE: usize = 150;
/// The share of the memory that a segment may take. The rest is for the texts on their way to it.
const SHARE: f64 = 0.65;
/// Positions are 32-bit, whatever the memory.
const LARGEST: usize = 2_000_000_000;

#[derive(Debug, Default)]
pub(crate) struct Draft {
    texts: Vec<[u32; 11]>,
    units: Vec<[u32; 5]>,
    notes: Vec<u8>,
    wordings: Vec<u8>,
    terms: Distinct<10>,
    gaps: Distinct<5>,
    marks: Vec<[u32; 2]>,
    /// Even a text without words has a row.
    pub(crate) words: Vec<[u32; 4]>,
    salt: u64,
}

#[derive(Debug, Default)]
struct Distinct<const FIELDS: usize> {
    names: Interner,
    rows: Vec<[u32; FIELDS]>,
}

impl<const FIELDS: usize> Distinct<FIELDS> {
    /// The ids that a text's `pieces` have here. `placed` tells a row where its wording starts.
    fn adopt<Row: Copy + Into<[u32; FIELDS]>>(
        &mut self,
        Pieces { names, pieces }: &Pieces<Row>,
        wordings: &mut Vec<u8>,
        placed: impl Fn(Row, u32) -> Row,
    ) -> Vec<u32> {
        let adopt = |(own, piece): (u32, &Piece<Row>)| {
            let id = self.names.intern(names.get(own));
            if id as usize == self.rows.len() {
                self.rows.push(placed(piece.row, append(wordings, &piece.wording)[0]).into());
            }
            id
        };
        (0..).zip(pieces).map(adopt).collect()
    }
}

/// Gives the start and the length. Should they overflow, the table is refused when it is written.
fn append(bytes: &mut Vec<u8>, more: &str) -> [u32; 2] {
    let start = bytes.len();
    bytes.extend_from_slice(more.as_bytes());
    [start as u32, more.len() as u32]
}

impl Draft {
    /// Whether it can take so many more `words`, and be written within its share of `memory`.
    pub(crate) fn has_room(&self, words: usize, memory: usize) -> bool {
        self.memory(words) <= LARGEST.min((memory as f64 * SHARE) as usize)
    }

    /// The most memory that it will have taken once it is written with so many `more` words.
    fn memory(&self, more: usize) -> usize {
        BYTES_A_WORD * (self.words.len() + more)
            + BYTES_A_PIECE * (self.terms.rows.len() + self.gaps.rows.len())
            + size_of_val(&self.texts[..])
            + size_of_val(&self.units[..])
            + self.notes.len()
            + 2 * self.wordings.len()
    }

    pub(crate) fn add(&mut self, cut: &Cut<'_>) -> io::Result<()> {
        let Self { wordings, notes, .. } = self;
        let terms =
            self.terms.adopt(&cut.terms, wordings, |row, wording| TermRow { wording, ..row });
        let gaps = self.gaps.adopt(&cut.gaps, wordings, |row, wording| GapRow { wording, ..row });
        let mut mark = [0; 2];
        for &word in &cut.words {
            if self.words.len().is_multiple_of(STRIDE as usize) {
                self.marks.push(mark);
            }
            let (gap, term) = (word.gap as usize, word.term as usize);
            let sizes = [cut.gaps.pieces[gap].size, cut.terms.pieces[term].size];
            mark = [0, 1].map(|unit| mark[unit] + sizes[0][unit] + sizes[1][unit]);
            self.words.push(WordRow { gap: gaps[gap], term: terms[term], ..word }.into());
        }
        let [outline, outline_length] = append(notes, &serde_json::to_string(&cut.text.outline())?);
        for unit in cut.text.units() {
            let [reference, reference_length] = append(notes, &unit.reference);
            let lemmas = unit.lemmas.as_ref().map(serde_json::to_string).transpose()?;
            let [_, lemmas_length] = append(notes, &lemmas.unwrap_or_default());
            let (start, end) = (unit.span.start as u32, unit.span.end as u32);
            let row = UnitRow { start, end, reference, reference_length, lemmas_length };
            self.units.push(row.into());
        }
        let (words_end, units_end) = (self.words.len() as u32, self.units.len() as u32);
        let row = TextRow { words_end, units_end, outline, outline_length, ..cut.row };
        self.texts.push(row.into());
        self.salt = mix(self.salt, row.lot.into());
        Ok(())
    }

    pub(crate) fn write(self, number: u32, out: impl Write) -> io::Result<Record> {
        let Self { texts, units, notes, wordings, terms, gaps, marks, words, salt } = self;
        let salt = mix(mix(salt, number.into()), crc32fast::hash(&notes).into()) as u32;
        let mut packer = Packer::new(out, salt);
        packer.table(&texts)?;
        packer.table(&units)?;
        packer.bytes(&notes)?;
        packer.bytes(&wordings)?;
        packer.table(&terms.rows)?;
        packer.table(&gaps.rows)?;
        packer.table(&marks)?;
        packer.table(&words)?;
        drop((texts, units, notes, terms.names, gaps, marks));
        glossary::write(&terms.rows, &wordings, &words, &mut packer)?;
        drop(wordings);
        let (keys, ranks) = sort::ranked(words, terms.rows);
        sort::write(&keys, &ranks, &mut packer)?;
        Ok(Record { number, salt, tables: packer.shapes })
    }
}
