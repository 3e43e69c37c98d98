//! The texts cut into what is compared by meaning: units or sentences, or their clauses.

use std::ops::Range;

use siglum_text::Text;

use crate::words::layout::{BREAK, CUT, Laid, Layout, PUNCTUATION};

/// A shorter clause stays with its neighbour.
const SHORTEST_CLAUSE: u32 = 4;
const STOPS: &str = ".;:?!\u{37E}\u{387}·؛؟׃।。；：？！";

pub(super) struct Passages<'a> {
    /// Each one's text, and its words there.
    pub(super) places: Vec<(usize, Range<u32>)>,
    pub(super) wording: Vec<&'a str>,
    bytes: Vec<Range<usize>>,
    /// Those of each text.
    pub(super) of_text: Vec<Range<usize>>,
}

impl<'a> Passages<'a> {
    /// Wording that is ignored lies in none.
    pub(super) fn new(texts: &[&'a Text], layouts: &[Layout], in_clauses: bool) -> Self {
        let (places, wording, bytes, of_text) = Default::default();
        let mut all = Self { places, wording, bytes, of_text };
        for (number, (text, layout)) in texts.iter().zip(layouts).enumerate() {
            let first = all.places.len();
            let borders = (0..=layout.len() as u32)
                .filter(|&word| layout.before(word as usize) & (BREAK | CUT) != 0);
            let units = Vec::from_iter(borders);
            for unit in units.windows(2).map(|two| two[0]..two[1]) {
                for words in if in_clauses { clauses(text, layout, unit) } else { vec![unit] } {
                    let bytes = layout.span(&mut std::iter::once(&words)).range();
                    all.wording.push(&text.content()[bytes.clone()]);
                    all.bytes.push(bytes);
                    all.places.push((number, words));
                }
            }
            all.of_text.push(first..all.places.len());
        }
        all
    }

    /// Those that touch these `bytes` of a `text`.
    pub(super) fn touching(&self, text: usize, bytes: &Range<usize>) -> Range<usize> {
        let own = self.of_text[text].clone();
        let before = |border: fn(&Range<usize>) -> usize, at| {
            own.start + self.bytes[own.clone()].partition_point(|it| border(it) <= at)
        };
        before(|it| it.end, bytes.start)..before(|it| it.start + 1, bytes.end)
    }
}

/// A clause ends at a stop, or where a capital after a comma opens a quotation.
fn clauses(text: &Text, layout: &Layout, unit: Range<u32>) -> Vec<Range<u32>> {
    let opens = |word: usize| {
        let (gap, start) = (layout.word(word - 1).end, layout.word(word).start);
        let (gap, rest) = (&text.content()[gap..start], &text.content()[start..]);
        gap.contains(|mark| STOPS.contains(mark))
            || (gap.contains(',') && rest.starts_with(char::is_uppercase))
    };
    let (mut clauses, mut start) = (Vec::new(), unit.start);
    for word in unit.start..(unit.end + 1).saturating_sub(SHORTEST_CLAUSE) {
        if word >= start + SHORTEST_CLAUSE
            && layout.before(word as usize) & PUNCTUATION != 0
            && opens(word as usize)
        {
            clauses.push(std::mem::replace(&mut start, word)..word);
        }
    }
    clauses.push(start..unit.end);
    clauses
}
