//! One word of a target to the parallels of which it is the rarest word.
//!
//! Time is proportional to the places of the word's family.

use std::ops::Range;

use super::echo::{Couple, choose};
use super::families::{Families, Relative};
use super::places::Places;
use super::tuning::{FURTHER_WORD, LEAST_RARITY, LONE_RIVALS, LONE_WORD, REACH, RIVALS};
use crate::words::vocabulary::Sequence;

const NONE: u32 = u32::MAX;

pub(super) struct Scanner<'a> {
    lists: &'a Places<'a>,
    families: &'a Families<'a>,
    /// The relatives of the words in reach, each with its word and the previous entry for its term.
    nearby: Vec<(Relative, usize, u32)>,
    /// For each term, its last entry.
    last: Vec<u32>,
    /// The places of the word's family: a source, the couple, and its `others`.
    places: Vec<(usize, Couple, Range<usize>)>,
    others: Vec<Couple>,
    chosen: Vec<Couple>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lists: &'a Places<'a>, families: &'a Families<'a>) -> Self {
        let (nearby, places, others, chosen) = Default::default();
        let last = vec![NONE; families.vocabulary.terms.len()];
        Self { lists, families, nearby, last, places, others, chosen }
    }

    /// Gives `visit` the source, score and couples of each parallel whose source and word are `wanted`.
    pub(super) fn scan(
        &mut self,
        (target, word): (&Sequence, usize),
        wanted: impl Fn(&Sequence, usize) -> bool,
        mut visit: impl FnMut(&Sequence, f32, &[Couple]),
    ) {
        if self.families.of(target.terms[word]).rarity < LEAST_RARITY {
            return;
        }
        self.collect(target, word, wanted);
        for places in self.places.chunk_by(|a, b| a.0 == b.0) {
            let source = self.lists.sources[places[0].0];
            let mut rivals = [0.0; 2 * REACH + 1];
            let alone: f32 = places.iter().map(|(_, first, _)| first.kin.kinship).sum();
            for &(_, first, ref others) in places {
                for other in &self.others[others.clone()] {
                    rivals[other.words[1] + REACH - word] += first.kin.kinship * other.kin.kinship;
                }
            }
            for &(_, first, ref others) in places {
                let others = self.others[others.clone()].iter().copied();
                let mut score = choose(first, others, [source, target], &mut self.chosen);
                score -= match self.chosen.get(1) {
                    Some(second) => {
                        RIVALS * rivals[second.words[1] + REACH - word].max(1.0_f32).log2()
                    }
                    None => LONE_RIVALS * alone.max(1.0).log2() - LONE_WORD,
                };
                visit(source, score, &self.chosen);
            }
        }
    }

    /// Fills `places`, in order, and `others`.
    fn collect(
        &mut self,
        target: &Sequence,
        word: usize,
        wanted: impl Fn(&Sequence, usize) -> bool,
    ) {
        let (terms, families, sources) = (&target.terms, self.families, self.lists.sources);
        for other in around(word, terms.len()).filter(|&at| leads(families, terms, word, at)) {
            let members = self.families.of(terms[other]).members.iter();
            for relative in members.filter(|member| member.bits > FURTHER_WORD) {
                self.nearby.push((*relative, other, self.last[relative.term as usize]));
                self.last[relative.term as usize] = self.nearby.len() as u32 - 1;
            }
        }
        self.places.clear();
        self.others.clear();
        for relative in self.families.of(terms[word]).leading() {
            let places = self.lists.places(relative.term);
            for (source, place) in places.filter(|&(source, place)| wanted(sources[source], place))
            {
                let (words, start) = (&sources[source].terms, self.others.len());
                for near in around(place, words.len()).filter(|&near| near != place) {
                    let mut entry = self.last[words[near] as usize];
                    while let Some((other, at, previous)) = self.nearby.get(entry as usize) {
                        self.others.push(Couple { words: [near, *at], kin: *other });
                        entry = *previous;
                    }
                }
                let first = Couple { words: [place, word], kin: *relative };
                self.places.push((source, first, start..self.others.len()));
            }
        }
        for (relative, ..) in self.nearby.drain(..) {
            self.last[relative.term as usize] = NONE;
        }
        self.places.sort_unstable_by_key(|(source, first, _)| (*source, first.words));
    }
}

/// Whether `word` is the rarer of the two or, failing a difference, the earlier.
fn leads(families: &Families<'_>, terms: &[u32], word: usize, other: usize) -> bool {
    let rarity = |word: usize| families.of(terms[word]).rarity;
    rarity(word).total_cmp(&rarity(other)).then(other.cmp(&word)).is_gt()
}

/// The words of a text of `length` that are in reach of the word `at`.
fn around(at: usize, length: usize) -> Range<usize> {
    at.saturating_sub(REACH)..length.min(at + REACH + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::Text;

    use super::*;
    use crate::methods::allusions::kin::Kin;
    use crate::words::prepare::prepare;
    use crate::words::testing::{config, prose};
    use crate::words::vocabulary::Vocabulary;
    use crate::{Preset, Role};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn the_places_give_what_all_pairs_would(texts in prop::collection::vec(prose(), 2..5), word in 0..50_usize) {
            let mut vocabulary = Vocabulary::default();
            let prepare = |text: &String| prepare(&Text::new("", text), 0, Role::Both, &Preset::Allusions.into()).unwrap();
            let texts = Vec::from_iter(texts.iter().map(|text| vocabulary.add(prepare(text), false).0));
            let sought = vocabulary.terms_of(texts[..1].iter());
            let kin = Kin::of(&vocabulary, &sought, &[], &vocabulary.word_list());
            let (families, sources) = (Families::new(&vocabulary, kin, &[]), Vec::from_iter(&texts[1..]));
            let lists = Places::new(&sources, &families.leading(&sought));
            let (target, mut plain) = (&texts[0].terms, Vec::new());
            let word = word % target.len();
            for (source, Sequence { terms, .. }) in sources.iter().enumerate() {
                let agree = |[a, b]: [usize; 2]| families.of(target[b]).members.iter().any(|member| member.term == terms[a] && member.bits > FURTHER_WORD);
                let leads = |a: usize| families.of(target[word]).leading().any(|member| member.term == terms[a]);
                let pairs = || (0..terms.len()).flat_map(|a| (0..target.len()).map(move |b| [a, b])).filter(|&pair| agree(pair));
                for first in pairs().filter(|pair| pair[1] == word && leads(pair[0])) {
                    let is_near = |other: &[usize; 2]| (0..2).all(|side| (1..=REACH).contains(&other[side].abs_diff(first[side])));
                    plain.push((source, first, Vec::from_iter(pairs().filter(is_near).filter(|other| super::leads(&families, target, word, other[1])))));
                }
            }
            let mut scanner = Scanner::new(&lists, &families);
            scanner.collect(&texts[0], 0, |_, _| true);
            scanner.collect(&texts[0], word, |_, _| true);
            let mut fast = Vec::new();
            for &(source, first, ref others) in &scanner.places {
                let mut others = Vec::from_iter(scanner.others[others.clone()].iter().map(|other| other.words));
                others.sort_unstable();
                fast.push((source, first.words, others));
            }
            prop_assert_eq!(fast, plain);
        }
    }
}
