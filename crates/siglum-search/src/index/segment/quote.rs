//! A stored text back to its wording, whole or in extracts.

use std::ops::Range;
use std::sync::Arc;

use siglum_text::{Extract, Text, WordRules};

use super::Entry;
use super::rows::{STRIDE, stretch};
use crate::words::layout::partition_point;

impl Entry<'_> {
    /// The last row of the words, up to this one, that has a mark or starts the text; and the bytes
    /// and characters before its gap.
    pub(crate) fn mark(&self, word: u32) -> (u32, [u32; 2]) {
        let (segment, marked) = (self.segment, word - word % STRIDE);
        if marked <= self.words.start {
            return (self.words.start, [0; 2]);
        }
        (marked, segment.row(&segment.file.tables.marks, word / STRIDE))
    }

    /// Rows of the words, from one mark to another, that hold these bytes.
    pub(crate) fn rows_around(&self, bytes: &Range<usize>) -> Range<u32> {
        let strides =
            (self.words.start / STRIDE + 1) as usize..(self.words.end / STRIDE + 1) as usize;
        let offset = |stride: usize| self.mark(stride as u32 * STRIDE).1[0] as usize;
        let first = partition_point(strides.clone(), |stride| offset(stride) <= bytes.start);
        let end = (first..strides.end).find(|&stride| offset(stride) >= bytes.end);
        let end = end.map_or(self.words.end + 1, |end| end as u32 * STRIDE);
        self.words.start.max((first as u32 - 1) * STRIDE)..end
    }

    /// The wording of rows that start at a mark.
    pub(crate) fn extract(&self, rows: Range<u32>) -> Extract {
        self.extract_to(rows, usize::MAX)
    }

    /// The same, but only until it has come to the byte `end` of the text.
    pub(crate) fn extract_to(&self, rows: Range<u32>, end: usize) -> Extract {
        let (segment, mut bytes) = (self.segment, Vec::new());
        let [byte, character] = self.mark(rows.start).1.map(|offset| offset as usize);
        let wordings = &segment.file.tables.wordings;
        for word in segment.words(rows, |word| word) {
            let (gap, term) = (segment.gap(word.gap), segment.term(word.term));
            segment.bytes(wordings, stretch(gap.wording, gap.length), &mut bytes);
            segment.bytes(wordings, stretch(term.wording, term.written_length), &mut bytes);
            if byte + bytes.len() >= end {
                break;
            }
        }
        Extract { byte, character, wording: segment.sound(String::from_utf8(bytes)) }
    }

    /// The whole text as it was added, less its parts of speech.
    pub(crate) fn restore(&self, rules: &Arc<WordRules>) -> Text {
        let segment = self.segment;
        let units = self.units.clone().map(|row| {
            let unit = segment.unit(row);
            let lemmas = unit.reference.saturating_add(unit.reference_length);
            let lemmas =
                (unit.lemmas_length > 0).then(|| segment.note(stretch(lemmas, unit.lemmas_length)));
            (segment.reference(unit), unit.start as usize..unit.end as usize, lemmas)
        });
        let content = self.extract(self.words.start..self.words.end + 1).wording;
        let text = self.outline().restore(content, units).unwrap_or_else(|| {
            segment.report("a text's units lie outside it");
            Text::new("", "")
        });
        text.with_word_rules(Arc::clone(rules))
    }
}
