//! How surprising each word is, judged by counts from the whole corpus.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::counts::{Counts, EXPLAINED, phrases};
use super::document::{Document, Lemma, SharedForms, Word};
use super::prepare::{Tally, Tokens, Words};
use super::spelling::Spelling;

/// Scores are whole numbers of eighths of a bit, so that no sum depends on its order.
pub(crate) const BIT: i32 = 8;

/// No word is worth more, since a rare word tends to recur wherever its subject does.
const MOST_BITS: f32 = 16.0;
/// The least that the next word of the commonest phrase is worth.
const LEAST_IN_PHRASE: u8 = 12;
/// Two words that the text has just had, within so many, are a refrain or a list. They add next to
/// nothing to what they were worth the first time.
const REFRAIN: usize = 20;
pub(crate) const IN_REFRAIN: u8 = 8;
/// The weight, in words, of the guess from a word's length, which rules in a small corpus.
const PRIOR_WORDS: f32 = 1000.0;
/// The share of a word's chance that comes from its own text, and the words that damp it.
const OWN_SHARE: f32 = 0.3;
const OWN_DAMPING: f32 = 200.0;
/// The shares that come from the one word and from the two words before it, likewise.
const PHRASE_SHARES: [f32; 2] = [0.5, 0.2];
const PHRASE_DAMPING: f32 = 15.0;
/// So many of a text's commonest words tell whether the corpus is in its language.
const TELLING_WORDS: usize = 7;
/// The most for a Chinese or Japanese character in a phrase, where it is often half a word.
const MOST_FOR_IDEOGRAPH: u8 = 5 * BIT as u8;

/// The chance of a word of this spelling that occurs `count` times among `total`.
pub(crate) fn chance(count: f32, total: f32, spelling: Spelling) -> f32 {
    let by_length = 1.0 / 16.0 / 8_f32.sqrt().powi(spelling.size().into());
    (others(count) + PRIOR_WORDS * by_length) / (total + PRIOR_WORDS)
}

fn others(count: f32) -> f32 {
    (count - EXPLAINED as f32).max(0.0)
}

/// What is known of a word before its neighbours are.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    spelling: Spelling,
    /// Its count in the corpus, and the corpus's words.
    count: f32,
    total: f32,
    /// Its chance in its text.
    chance: f32,
}

impl Odds {
    /// `in_text` and `in_corpus` are each its count and the number of words.
    pub(crate) fn new(spelling: Spelling, in_text: (u32, usize), in_corpus: (u64, u64)) -> Self {
        let (count, total) = (in_corpus.0 as f32, in_corpus.1 as f32);
        let own = in_text.0.saturating_sub(1) as f32 / (in_text.1 as f32 + OWN_DAMPING);
        let chance = (1.0 - OWN_SHARE) * chance(count, total, spelling) + OWN_SHARE * own;
        Self { spelling, count, total, chance }
    }

    /// Its surprisal in the corpus, the same wherever its key occurs.
    fn rarity(&self) -> u8 {
        surprisal(self.count.max(1.0) / self.total.max(1.0))
    }

    /// Its surprisal in its text.
    pub(crate) fn alone(&self) -> u8 {
        surprisal(self.chance)
    }

    /// Its surprisal once the words before it are known. `phrases` count the two and the three words
    /// that end with it, and `contexts` the same without it.
    pub(crate) fn in_phrase(&self, phrases: [f32; 2], contexts: [f32; 2]) -> u8 {
        let mut chance = self.chance;
        for (order, share) in PHRASE_SHARES.into_iter().enumerate() {
            let follows = others(phrases[order]) / (contexts[order] + PHRASE_DAMPING);
            chance = (1.0 - share) * chance + share * follows;
        }
        let most = if self.spelling.is_ideograph() { MOST_FOR_IDEOGRAPH } else { u8::MAX };
        surprisal(chance).clamp(LEAST_IN_PHRASE, most)
    }

    /// Its surprisal if the other places of the three words that it ends are copies of this one.
    pub(crate) fn in_copy(&self, triples: f32) -> u8 {
        if triples == 0.0 {
            return self.alone();
        }
        let [with, without] = [self.count, self.count - others(triples)]
            .map(|count| (1.0 - OWN_SHARE) * chance(count, self.total, self.spelling));
        surprisal((self.chance - with).max(0.0) + without)
    }
}

/// For each word, whether it ends a refrain.
pub(crate) fn refrains(forms: &Tokens) -> impl Iterator<Item = bool> {
    let (sequence, mut latest) = (&forms.sequence, vec![0; forms.distinct.len()]);
    sequence.iter().enumerate().map(move |(at, &id)| {
        let earlier = std::mem::replace(&mut latest[id as usize], at);
        earlier > 0 && at - earlier <= REFRAIN && sequence[earlier - 1] == sequence[at - 1]
    })
}

/// Weighs each word of `text` by how rare it is, alone and after the words before it.
/// Its table of forms is `shared` with other texts, or else is its own.
pub fn weigh(text: Words, counts: &Counts, shared: Option<&SharedForms>) -> Document {
    let odds = |tally: &Tally| {
        let count = counts.words.get(&tally.key).copied().unwrap_or(0);
        Odds::new(tally.spelling, (tally.count, text.len()), (count, counts.total))
    };
    let weigh_form = |(own, tally): (u32, &Tally)| {
        let (form, odds) = (shared.map_or(own, |shared| shared.ids[&tally.form()]), odds(tally));
        let (rarity, alone) = (odds.rarity(), odds.alone());
        (Word { form, rarity, alone, in_phrase: IN_REFRAIN, in_copy: alone }, odds)
    };
    let weighed: Vec<(Word, Odds)> = (0..).zip(&text.forms.distinct).map(weigh_form).collect();
    let pairs = counts.phrases.of_all(phrases(text.forms.keys()).map(|[two, _]| two));
    // Three words are common only if both of their pairs are.
    let may_be_common = |at: usize| at > 0 && pairs[at - 1] > 0.0 && pairs[at] > 0.0;
    let triples = phrases(text.forms.keys())
        .enumerate()
        .map(|(at, [_, three])| three.filter(|_| may_be_common(at)));
    let triples = counts.phrases.of_all(triples);
    let mut contexts = [0.0; 2];
    let mut words = Vec::with_capacity(text.len());
    let neighbours = pairs.into_iter().zip(triples).zip(refrains(&text.forms));
    for (&id, ((two, three), is_refrain)) in text.forms.sequence.iter().zip(neighbours) {
        let (mut word, odds) = weighed[id as usize];
        if is_refrain {
            word.in_copy = IN_REFRAIN;
        } else {
            word.in_phrase = odds.in_phrase([two, three], contexts);
            if three > 0.0 {
                word.in_copy = odds.in_copy(three);
            }
        }
        contexts = [odds.count, two];
        words.push(word);
    }
    let lemma = |tally: &Tally| {
        let odds = odds(tally);
        Lemma { key: tally.key, rarity: odds.rarity(), alone: odds.alone() }
    };
    let lemmas: Vec<Lemma> = text.lemmas.distinct.iter().map(lemma).collect();
    let lemmas = text.lemmas.sequence.iter().map(|&id| lemmas[id as usize]).collect();
    let own = || text.forms.distinct.iter().map(Tally::form).collect();
    let forms = shared.map_or_else(own, |shared| Arc::clone(&shared.table));
    Document { foreignness: foreignness(&text, counts), layout: text.layout, forms, words, lemmas }
}

/// The median, since a name or a subject may be among the commonest words.
fn foreignness(text: &Words, counts: &Counts) -> u8 {
    if text.forms.distinct.len() <= TELLING_WORDS {
        return 0;
    }
    let tallies = text.forms.distinct.iter().map(|one| (Reverse(one.count), one.key));
    let bits = tallies.k_smallest(TELLING_WORDS).map(|(Reverse(count), key)| {
        let in_corpus =
            counts.words.get(&key).map_or(1, |&n| n.max(1)) as f32 / counts.total as f32;
        (count as f32 / (text.len() as f32 + OWN_DAMPING) / in_corpus).log2() as u8
    });
    bits.sorted().as_slice()[TELLING_WORDS / 2]
}

fn surprisal(chance: f32) -> u8 {
    ((-chance.log2()).min(MOST_BITS) * BIT as f32 + 0.5) as u8
}
