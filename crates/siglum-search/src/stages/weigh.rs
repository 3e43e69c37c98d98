//! How surprising each word is, judged by counts from the whole corpus.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::prepare::{Form, Spelling, Words};
use super::statistics::{EXPLAINED, Statistics, phrases};
use crate::{Role, Span};

/// Scores are whole numbers of eighths of a bit, so that no sum depends on its order.
pub(super) const BIT: i32 = 8;

/// No word is worth more, since a rare word tends to recur wherever its subject does.
const MOST_BITS: f32 = 16.0;
/// The least that the next word of the commonest phrase is worth.
const LEAST_IN_PHRASE: u8 = 12;
/// The weight, in words, of the guess from a word's length, which rules in a small corpus.
const PRIOR_WORDS: f32 = 1000.0;
/// The share of a word's chance that comes from its own text, and the words that damp it.
const OWN_SHARE: f32 = 0.3;
const OWN_DAMPING: f32 = 200.0;
/// The shares that come from the one word and from the two words before it, likewise.
const PHRASE_SHARES: [f32; 2] = [0.5, 0.2];
const PHRASE_DAMPING: f32 = 15.0;
/// The most for a Chinese or Japanese character in a phrase, where it is often half a word.
const MOST_FOR_IDEOGRAPH: u8 = 5 * BIT as u8;

/// A text whose words carry their weights, ready to be fingerprinted and aligned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    id: String,
    pub(super) number: u32,
    pub(super) role: Role,
    pub(super) series: u64,
    pub(super) words: Vec<Word>,
    spans: Vec<Range<u32>>,
    pub(super) breaks: Vec<u32>,
    pub(super) pauses: Vec<bool>,
    units: Vec<(String, Range<usize>)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Word {
    pub(super) spelling: Spelling,
    pub(super) key: u32,
    pub(super) size: u8,
    /// Its surprisal in the corpus, the same wherever its key occurs.
    pub(super) rarity: u8,
    /// Its surprisal in this text.
    pub(super) alone: u8,
    /// Its surprisal once the words before it are known.
    pub(super) in_phrase: u8,
}

/// Weighs each word of `text` by how rare it is, alone and after the words before it.
pub fn weigh(text: Words, statistics: &Statistics) -> Document {
    let (total, length) = (statistics.total as f32, text.len() as f32);
    let others = |count: f32| (count - EXPLAINED as f32).max(0.0);
    let weigh_form = |form: &Form| {
        let count = statistics.words.get(&form.key).map_or(0.0, |&count| count as f32);
        let by_length = (-4.0 - 1.5 * f32::from(form.size)).exp2();
        let in_corpus = (others(count) + PRIOR_WORDS * by_length) / (total + PRIOR_WORDS);
        let in_text = (form.count - 1) as f32 / (length + OWN_DAMPING);
        let chance = (1.0 - OWN_SHARE) * in_corpus + OWN_SHARE * in_text;
        let (rarity, alone) = (surprisal(count.max(1.0) / total.max(1.0)), surprisal(chance));
        let Form { spelling, key, size, .. } = *form;
        let in_phrase = if form.is_ideograph { MOST_FOR_IDEOGRAPH } else { u8::MAX };
        (Word { spelling, key, size, rarity, alone, in_phrase }, chance, count)
    };
    let forms: Vec<(Word, f32, f32)> = text.forms.iter().map(weigh_form).collect();
    let common = statistics.common_phrases();
    let count = |phrase: Option<u64>| common.get(&phrase?).map(|&count| count as f32);
    // Three words are common only if their last two are.
    let counts = phrases(&text)
        .map(|[two, three]| count(two).map_or([0.0; 2], |two| [two, count(three).unwrap_or(0.0)]));
    let mut contexts = [0.0; 2];
    let weigh_word = |(&id, counts): (&u32, [f32; 2])| {
        let (word, mut chance, count) = forms[id as usize];
        for (order, share) in PHRASE_SHARES.into_iter().enumerate() {
            let follows = others(counts[order]) / (contexts[order] + PHRASE_DAMPING);
            chance = (1.0 - share) * chance + share * follows;
        }
        contexts = [count, counts[0]];
        Word { in_phrase: surprisal(chance).clamp(LEAST_IN_PHRASE, word.in_phrase), ..word }
    };
    let words = text.sequence.iter().zip(counts).map(weigh_word).collect();
    let Words { id, number, role, series, spans, breaks, pauses, units, .. } = text;
    Document { id, number, role, series, words, spans, breaks, pauses, units }
}

fn surprisal(chance: f32) -> u8 {
    ((-chance.log2()).min(MOST_BITS) * BIT as f32 + 0.5) as u8
}

impl Document {
    /// The number of words.
    pub fn words(&self) -> u64 {
        self.words.len() as u64
    }

    pub(super) fn span(&self, words: &Range<u32>) -> Span {
        let start = self.spans[words.start as usize].start as usize;
        let end = self.spans[words.end as usize - 1].end as usize;
        let first = self.units.partition_point(|(_, unit)| unit.end <= start);
        let touched = self.units[first..].iter().take_while(|(_, unit)| unit.start < end);
        let refs = touched.map(|(reference, _)| reference.clone()).collect();
        Span { id: self.id.clone(), text: self.number as usize, start, end, refs }
    }
}
