//! One match, and its parts.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use siglum_core::intervals::merged;
use siglum_core::wording::{cite, run_of};
use siglum_encoder::Basis;
use siglum_text::Text;

/// Two passages with shared wording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The evidence in bits that the shared wording is no coincidence.
    pub score: f64,
    /// The share of the two passages' words that are aligned, from 0 to 1. Words that are only
    /// spelt alike count half. Where no words are aligned, it is how alike they are in meaning.
    pub similarity: f64,
    /// What it rests on.
    pub basis: Basis,
    /// An index into [`Search::clusters`](crate::Search::clusters).
    pub cluster: usize,
    /// Whether it is known which text is the source: from the works' dates, or because the texts were
    /// given as sources and targets and no dates deny it. If not, the sides say nothing of who borrowed.
    pub directed: bool,
    /// The passage in the source.
    pub source: Span,
    /// The passage in the target.
    pub target: Span,
    /// Its pieces in the target's order, if it has more than one.
    pub pieces: Vec<Piece>,
    /// Which words answer to which, in the target's order.
    pub path: Vec<Step>,
    /// For a [phrase](crate::Searcher::with_phrases), the source's passage among its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Box<Context>>,
}

/// Some words as a text has them, and those on either side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Context {
    /// What comes before them.
    pub left: String,
    /// The words themselves.
    pub found: String,
    /// What comes after them.
    pub right: String,
}

/// A part of a [`Match`] that runs on in both texts, with no unit left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// The piece in the source.
    pub source: Span,
    /// The piece in the target.
    pub target: Span,
}

/// A word and its counterpart, or a run of words that are the same in both texts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its place in the source's content, in the unit of [`Span`].
    pub source: Range<usize>,
    /// Its place in the target's content.
    pub target: Range<usize>,
    /// The number of words on each side.
    pub words: usize,
    /// How they agree.
    pub agreement: Agreement,
    /// Whether it is out of the order of the other steps.
    pub moved: bool,
    /// What it is worth. The match's score also counts gaps, distances and the setting.
    pub bits: f64,
}

/// How the words of a [`Step`] agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Agreement {
    /// They are one word, once folded.
    Same,
    /// They are spelt alike, as inflections and misprints are.
    Alike,
    /// They were given one lemma.
    Lemma,
    /// They were given as synonyms.
    Synonym,
}

/// A stretch of one text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Span {
    /// The text's id.
    pub id: String,
    /// An index into [`Search::texts`](crate::Search::texts).
    pub text: usize,
    /// The first byte in the text's content.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
    /// The references of the units that the span touches, less any between the pieces of a match.
    pub refs: Vec<String>,
    /// The same units, as indices into the text's.
    pub units: Vec<usize>,
}

impl Context {
    /// How many words a match of a phrase has on either side.
    pub(crate) const WORDS: usize = 6;

    pub(crate) fn new(parts: [&str; 3]) -> Self {
        let [left, found, right] = parts.map(str::to_owned);
        Self { left, found, right }
    }

    pub(crate) fn around(text: &Text, bytes: Range<usize>) -> Self {
        const BYTES_A_WORD: usize = 64;
        let (content, body, rules) = (text.content(), text.body(), text.word_rules());
        let reach = Self::WORDS * BYTES_A_WORD;
        let start = content.floor_char_boundary(bytes.start.saturating_sub(reach).max(body.start));
        let end = content.ceil_char_boundary((bytes.end + reach).min(body.end));
        let (left, right) = (
            &content[start.min(bytes.start)..bytes.start],
            &content[bytes.end..end.max(bytes.end)],
        );
        let earlier = Vec::from_iter(rules.unbroken_words(left));
        let first = earlier
            .iter()
            .rev()
            .take(Self::WORDS)
            .next_back()
            .map_or(left.len(), |word| word.start);
        let last = rules.unbroken_words(right).take(Self::WORDS).last().map_or(0, |word| word.end);
        Self::new([&left[first..], &content[bytes], &right[..last]])
    }
}

impl Span {
    /// `start..end`, to index the text's content.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Its references as a cell of a table, such as `10.19, 21.23–21.24`.
    #[doc(hidden)]
    pub fn cited_units(&self) -> String {
        siglum_text::runs::written(&self.refs)
    }

    pub(crate) fn relocate(&mut self, mut moved: impl FnMut(usize, Range<usize>) -> Range<usize>) {
        Range { start: self.start, end: self.end } = moved(self.text, self.range());
    }

    /// Its references after the text's `name`, unless they name the text themselves. Of more than two
    /// runs it gives only the ends, and how many units it cites.
    #[doc(hidden)]
    pub fn brief_citation(&self, name: &str) -> String {
        let cited = Vec::from_iter(self.units.iter().zip(&self.refs));
        let runs = cited.chunk_by(|a, b| a.0 + 1 == *b.0);
        match Vec::from_iter(runs.map(|run| run_of(&[run[0].1, run[run.len() - 1].1]))) {
            runs if runs.len() <= 2 => cite(name, &[runs.join(", ")]),
            _ => format!("{} ({} units)", cite(name, &self.refs), self.refs.len()),
        }
    }
}

impl Match {
    /// Its two passages, each as the position of its text and its range there.
    pub fn parallel(&self) -> [(usize, Range<usize>); 2] {
        [&self.source, &self.target].map(|span| (span.text, span.range()))
    }

    /// Its own spans, and those of its pieces.
    pub(crate) fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let pieces =
            self.pieces.iter_mut().flat_map(|piece| [&mut piece.source, &mut piece.target]);
        pieces.chain([&mut self.source, &mut self.target])
    }

    /// Replaces each of its ranges by what `moved` gives for that range of that text.
    pub(crate) fn relocate(&mut self, mut moved: impl FnMut(usize, Range<usize>) -> Range<usize>) {
        for step in &mut self.path {
            step.source = moved(self.source.text, step.source.clone());
            step.target = moved(self.target.text, step.target.clone());
        }
        self.spans_mut().for_each(|span| span.relocate(&mut moved));
    }

    /// What to quote of the source and of the target: each whole, less any gap of over 300 bytes
    /// between pieces. The spans must be in bytes.
    #[doc(hidden)]
    pub fn excerpts(&self) -> [Vec<Range<usize>>; 2] {
        const LONGEST_GAP: usize = 300;
        if self.pieces.is_empty() {
            return [&self.source, &self.target].map(|span| vec![span.range()]);
        }
        [0, 1].map(|side| {
            let spans = self.pieces.iter().map(|piece| [&piece.source, &piece.target][side]);
            let reaching = merged(spans.map(|span| span.start..span.end + LONGEST_GAP));
            reaching.into_iter().map(|reach| reach.start..reach.end - LONGEST_GAP).collect()
        })
    }
}

impl Step {
    /// The bytes of each of its words in the two texts that were searched. It gives nothing if the
    /// step is no range of them.
    pub fn word_pairs<'a>(
        &self,
        source: &'a Text,
        target: &'a Text,
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<'a> {
        let words = |text: &'a Text, Range { start, end }: Range<usize>| {
            let words = text
                .word_rules()
                .unbroken_words(text.content().get(start..end).unwrap_or_default());
            words.map(move |word| start + word.start..start + word.end)
        };
        words(source, self.source.clone()).zip(words(target, self.target.clone()))
    }
}
