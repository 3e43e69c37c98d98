//! One text cut into terms and gaps, apart from all others and so on any thread.

use siglum_core::Result;
use siglum_text::{Interner, Text};

use super::rows::{GapRow, TermRow, TextRow, WordRow, halves};
use crate::Role;
use crate::words::ignore::Ignored;
use crate::words::layout::Laid;
use crate::words::prepare::{Extra, Words, prepare_with};
use crate::words::weigh::refrains;

pub(crate) struct Cut<'a> {
    pub(crate) text: &'a Text,
    /// Less its places in the segment.
    pub(super) row: TextRow,
    pub(super) terms: Pieces<TermRow>,
    pub(super) gaps: Pieces<GapRow>,
    /// With a last row for the gap at the end.
    pub(crate) words: Vec<WordRow>,
}

/// Distinct terms or gaps, in order of first appearance.
#[derive(Default)]
pub(super) struct Pieces<Row> {
    /// What tells them apart, in any text.
    pub(super) names: Interner,
    pub(super) pieces: Vec<Piece<Row>>,
}

pub(super) struct Piece<Row> {
    pub(super) row: Row,
    pub(super) wording: String,
    /// The bytes and the characters that it takes in the text.
    pub(super) size: [u32; 2],
}

impl<Row> Pieces<Row> {
    #[inline]
    fn id(&mut self, name: &str, written: &str, make: impl FnOnce() -> (Row, String)) -> u32 {
        let id = self.names.intern(name);
        if id as usize == self.pieces.len() {
            let size = [written.len(), written.chars().count()].map(|size| size as u32);
            let (row, wording) = make();
            self.pieces.push(Piece { row, wording, size });
        }
        id
    }
}

impl<'a> Cut<'a> {
    /// The `ignored` wording becomes part of the gaps.
    pub(crate) fn new(text: &'a Text, ignored: &Ignored) -> Result<Self> {
        let mut words = prepare_with(text, 0, Role::Source, 0, Extra::Written)?;
        ignored.remove_from(&mut words);
        let (content, identity) = (text.content(), words.layout.identity);
        let series = identity.named_series();
        let [series_low, series_high] = halves(series.unwrap_or(0));
        let row = TextRow {
            lot: identity.lot,
            has_series: series.is_some().into(),
            series_low,
            series_high,
            has_lemmas: (!words.lemmas.sequence.is_empty()).into(),
            bytes: content.len() as u32,
            characters: content.chars().count() as u32,
            ..TextRow::default()
        };
        let (terms, gaps) = Default::default();
        let mut cut = Self { text, row, terms, gaps, words: Vec::with_capacity(words.len() + 1) };
        cut.terms.id("", "", Default::default);
        let (mut name, mut end, mut closing) = (String::new(), 0, 0);
        let space = cut.gap(" ", [0; 3], &mut name);
        for (at, is_refrain) in refrains(&words.forms).enumerate() {
            let (span, [opening, own_closing]) = (words.layout.word(at), words.layout.clinging(at));
            let gap = match (&content[end..span.start], [words.layout.before[at], closing, opening])
            {
                (" ", [0, 0, 0]) => space,
                (written, marks) => cut.gap(written, marks, &mut name),
            };
            (end, closing) = (span.end, own_closing);
            let term = cut.term(&content[span], &words, at, &mut name);
            let [count, lemma_count] = [&words.forms, &words.lemmas].map(|tokens| {
                tokens.sequence.get(at).map_or(0, |&id| tokens.distinct[id as usize].count)
            });
            let tally = 2 * count + u32::from(is_refrain);
            cut.words.push(WordRow { gap, term, tally, lemma_count });
        }
        let marks = [words.layout.before[words.len()], closing, 0];
        let gap = cut.gap(&content[end..], marks, &mut name);
        cut.words.push(WordRow { gap, ..WordRow::default() });
        Ok(cut)
    }

    /// `name` is a buffer.
    fn gap(&mut self, written: &str, marks: [u8; 3], name: &mut String) -> u32 {
        name.clear();
        name.extend(marks.map(char::from));
        name.push_str(written);
        let [flags, closing, opening] = marks.map(u32::from);
        let row = GapRow { wording: 0, length: written.len() as u32, flags, closing, opening };
        self.gaps.id(name, written, || (row, written.to_owned()))
    }

    #[inline]
    fn term(&mut self, written: &str, words: &Words, at: usize, name: &mut String) -> u32 {
        let Words { forms, lemmas, .. } = words;
        let lemma = lemmas.sequence.get(at).map(|&id| id as usize);
        let name = lemma.map_or(written, |lemma| {
            name.clear();
            // No word holds this mark.
            name.extend([written, "\0", &lemmas.written[lemma]]);
            name
        });
        self.terms.id(name, written, || {
            let form = forms.sequence[at] as usize;
            let (folded, form) = (&forms.written[form], forms.distinct[form].form());
            let lemma_form = lemma.map(|id| lemmas.distinct[id].form()).unwrap_or_default();
            let lemma = lemma.map(|id| lemmas.written[id].as_str());
            let [spelling_low, spelling_high] = halves(form.spelling.0);
            let [lemma_spelling_low, lemma_spelling_high] = halves(lemma_form.spelling.0);
            let row = TermRow {
                key: form.key,
                spelling_low,
                spelling_high,
                wording: 0,
                written_length: written.len() as u32,
                folded_length: folded.len() as u32,
                lemma_length: lemma.map_or(0, |lemma| lemma.len() as u32 + 1),
                lemma_key: lemma_form.key,
                lemma_spelling_low,
                lemma_spelling_high,
            };
            (row, [written, folded, lemma.unwrap_or_default()].concat())
        })
    }
}
