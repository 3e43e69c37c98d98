//! Wording that is taken out of texts before they are compared.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use siglum_core::Result;
use siglum_text::Text;

use super::hash::mix;
use super::layout::{BREAK, LINE_END, PUNCTUATION};
use super::prepare::{Form, Words, prepare};
use crate::{Role, SearchSettings};

/// A copy is looked for wherever so many words in a row agree.
const ANCHOR: usize = 4;
/// It must have so many agreeing words, or be a whole line, since fewer agree by chance.
const LEAST_COPY: usize = 6;
/// The misprinted, added or dropped words in a row that a copy may skip in each text, fewest first.
const SKIPS: [[isize; 2]; 9] =
    [[0, 0], [0, 1], [1, 0], [0, 2], [1, 1], [2, 0], [1, 2], [2, 1], [2, 2]];
/// The places of one phrase in the ignored texts that are tried.
const MOST_PLACES: usize = 8;

/// Wording to leave out of a search, such as a set question or a masthead.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Ignored {
    texts: Vec<Words>,
    /// The text and word at which each phrase of [`ANCHOR`] words, and each shorter line, starts.
    places: HashMap<u64, Vec<(usize, usize)>>,
}

impl Ignored {
    /// The wording of these texts.
    pub fn new(texts: &[Text], settings: &SearchSettings) -> Result<Self> {
        let in_order = texts.iter().sorted_by_key(|text| text.content());
        let texts = in_order.map(|text| prepare(text, 0, Role::Source, settings));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let mut places = HashMap::<_, Vec<_>>::default();
        for (number, text) in texts.iter().enumerate() {
            for start in 0..text.len() {
                for (_, hash) in anchors(text, start, LINE_END) {
                    let places = places.entry(hash).or_default();
                    if places.len() < MOST_PLACES {
                        places.push((number, start));
                    }
                }
            }
        }
        Ok(Self { texts, places })
    }

    /// The keys of the phrases of which every copy has one.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Vec<u32>> {
        self.texts.iter().flat_map(|text| {
            let keys = |start: usize, length| {
                (start..start + length).map(|at| text.form(at).key).collect()
            };
            (0..text.len()).flat_map(move |start| {
                anchors(text, start, LINE_END).map(move |(length, _)| keys(start, length))
            })
        })
    }

    /// Takes every copy of the wording out of `text`, and returns the number of words taken. The
    /// words on either side of a copy become neighbours.
    pub fn remove_from(&self, text: &mut Words) -> u64 {
        if self.places.is_empty() {
            return 0;
        }
        let mut kept = vec![true; text.len()];
        let mut done = 0;
        for start in 0..text.len() {
            if start + ANCHOR <= done {
                continue;
            }
            for (length, hash) in anchors(text, start, LINE_END | BREAK | PUNCTUATION) {
                for &(number, at) in self.places.get(&hash).into_iter().flatten() {
                    let copy = match length {
                        ANCHOR => copy(&self.texts[number], at, text, start),
                        _ => Some(start..start + length),
                    };
                    if let Some(copy) = copy {
                        done = done.max(copy.end);
                        kept[copy].fill(false);
                    }
                }
            }
        }
        let removed = kept.iter().filter(|&&is_kept| !is_kept).count();
        if removed > 0 {
            text.retain(&kept);
        }
        removed as u64
    }
}

/// The lengths and hashes of the phrase of [`ANCHOR`] words from `start`, and of any shorter one
/// that has one of the `edges` at both ends.
fn anchors(text: &Words, start: usize, edges: u8) -> impl Iterator<Item = (usize, u64)> {
    let is_edge = move |word: usize| text.layout.before[word] & edges != 0;
    let hashes = (start..text.len()).take(ANCHOR).scan(0, |hash, word| {
        *hash = mix(*hash, text.form(word).key.into());
        Some(*hash)
    });
    let is_whole = move |length| is_edge(start) && is_edge(start + length);
    (1..).zip(hashes).filter(move |&(length, _)| length == ANCHOR || is_whole(length))
}

/// The words of `text` that copy `original`, given an anchor in each.
fn copy(original: &Words, at: usize, text: &Words, start: usize) -> Option<Range<usize>> {
    let follow = |place: [usize; 2], way: isize| {
        let next = |place: &[usize; 2]| {
            SKIPS.iter().find_map(|skips| {
                let step = |side: usize| place[side].checked_add_signed(way * (skips[side] + 1));
                let (from, to) = (step(0)?, step(1)?);
                let is_inside = from < original.len() && to < text.len();
                (is_inside && resemble(original.form(from), text.form(to))).then_some([from, to])
            })
        };
        std::iter::successors(Some(place), next).zip(0..).last().unwrap_or((place, 0))
    };
    let (first, earlier) = follow([at, start], -1);
    let (last, later) = follow([at + ANCHOR - 1, start + ANCHOR - 1], 1);
    let line_ends = original.layout.before[first[0]..=last[0] + 1].iter();
    let holds_a_line = line_ends.filter(|&&flags| flags & LINE_END != 0).count() > 1;
    (earlier + ANCHOR + later >= LEAST_COPY || holds_a_line).then_some(first[1]..last[1] + 1)
}

fn resemble(a: Form, b: Form) -> bool {
    a.key == b.key || a.spelling.agreement(b.spelling) >= 4
}
