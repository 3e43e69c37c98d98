//! For a word of a target: the words that may answer to it, and what each is worth.

use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::kin::Kin;
use super::tuning::{
    DOUBT, LEAST_RARITY, LETTER, LIBRARY_WORDS, MOST_LETTERS, MOST_RARITY, OTHER_LEMMA, SAME_FORM,
    SYNONYM,
};
use crate::Agreement;
use crate::methods::inflection::LEAST_KINSHIP;
use crate::words::groups::Groups;
use crate::words::spelling::Spelling;
use crate::words::vocabulary::{Term, Vocabulary};
use crate::words::weigh::chance;

/// Shares of a count are summed in whole parts, so that no sum depends on its order.
const PARTS: f32 = 1024.0;

pub(super) struct Families<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    kin: Kin,
    /// The terms of each string, as a form and as a lemma.
    by_form: Groups,
    by_lemma: Groups,
    /// For a term that is, or is akin to, a listed word: that word's synonyms as lists in
    /// `listed`, and the kinship.
    synonyms: HashMap<u32, Vec<(usize, f32)>>,
    /// The terms that stand for each listed word.
    listed: Vec<Vec<(u32, f32)>>,
    known: Vec<OnceLock<Family>>,
}

pub(super) struct Family {
    /// The surprisal of meeting any of its members.
    pub(super) rarity: f32,
    /// In order of term.
    pub(super) members: Box<[Relative]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Relative {
    pub(super) term: u32,
    /// The chance that the two are one word.
    pub(super) kinship: f32,
    pub(super) bits: f32,
    pub(super) agreement: Agreement,
}

impl Family {
    /// The members that are rare enough, for their kinship, to lead a parallel.
    pub(super) fn leading(&self) -> impl Iterator<Item = &Relative> {
        let least = (LEAST_RARITY - self.rarity).exp2();
        self.members.iter().filter(move |member| member.kinship >= least)
    }
}

impl<'a> Families<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, kin: Kin, synonyms: &[[String; 2]]) -> Self {
        let Vocabulary { strings, terms, .. } = vocabulary;
        let numbered = || terms.iter().zip(0..);
        let by_form = Groups::new(strings.len(), numbered().map(|(term, id)| (term.form, id)));
        let by_lemma =
            Groups::new(strings.len(), numbered().filter_map(|(term, id)| Some((term.lemma?, id))));
        let mut families = Self {
            vocabulary,
            kin,
            by_form,
            by_lemma,
            synonyms: HashMap::default(),
            listed: Vec::new(),
            known: terms.iter().map(|_| OnceLock::new()).collect(),
        };
        families.add_synonyms(synonyms);
        families
    }

    fn add_synonyms(&mut self, pairs: &[[String; 2]]) {
        let mut numbers = HashMap::default();
        for pair in pairs {
            let [a, b] = pair.each_ref().map(|word| {
                *numbers.entry(word).or_insert_with(|| {
                    self.listed.push(self.standing_for(word));
                    self.listed.len() - 1
                })
            });
            for (word, synonym) in [(a, b), (b, a)] {
                for &(term, kinship) in &self.listed[word] {
                    self.synonyms.entry(term).or_default().push((synonym, kinship));
                }
            }
        }
    }

    /// The terms with this form or lemma, and those without a lemma that may be forms of it.
    fn standing_for(&self, word: &str) -> Vec<(u32, f32)> {
        let (id, terms) = (self.vocabulary.strings.id(word), &self.vocabulary.terms);
        let exact =
            id.iter().flat_map(|&id| self.by_form.of(id).iter().chain(self.by_lemma.of(id)));
        let guessed = self.alike(word).filter(|&(term, _)| terms[term as usize].lemma.is_none());
        exact.map(|&term| (term, 1.0)).chain(guessed).collect()
    }

    fn alike(&self, word: &str) -> impl Iterator<Item = (u32, f32)> {
        let id = |(form, kinship)| Some((self.vocabulary.strings.id(form)?, kinship));
        let forms = self.kin.of_word(word).filter_map(id);
        forms.flat_map(|(form, kinship)| {
            self.by_form.of(form).iter().map(move |&term| (term, kinship))
        })
    }

    /// For each term, whether it may lead a parallel to one that is `sought`.
    pub(super) fn leading(&self, sought: &[u32]) -> Vec<bool> {
        let mut leads = vec![false; self.known.len()];
        let families: Vec<&Family> =
            sought.par_iter().inspect(|_| checkpoint()).map(|&term| self.of(term)).collect();
        for member in families.into_iter().flat_map(Family::leading) {
            leads[member.term as usize] = true;
        }
        leads
    }

    pub(super) fn of(&self, term: u32) -> &Family {
        self.known[term as usize].get_or_init(|| self.gather(term))
    }

    fn gather(&self, id: u32) -> Family {
        let Vocabulary { strings, terms, counts, words: [own, library], .. } = self.vocabulary;
        let Term { form, lemma } = terms[id as usize];
        let word = strings.get(form);
        let relative =
            |agreement| move |(term, kinship)| Relative { term, kinship, bits: 0.0, agreement };
        let certain = |term: &u32| (*term, 1.0);
        let doubted = |(term, kinship): (u32, f32)| {
            let both_have_lemmas = lemma.is_some() && terms[term as usize].lemma.is_some();
            (term, if both_have_lemmas { kinship * OTHER_LEMMA } else { kinship })
        };
        let synonyms = self.synonyms.get(&id).into_iter().flatten().flat_map(|&(synonym, own)| {
            self.listed[synonym].iter().map(move |&(term, other)| (term, SYNONYM * own * other))
        });
        let same = self.by_form.of(form).iter().map(certain).map(relative(Agreement::Same));
        // A word without a lemma stands as its own.
        let of_lemma = self.by_lemma.of(lemma.unwrap_or(form)).iter();
        let mut members = Vec::from_iter(same);
        members.extend(of_lemma.map(certain).map(relative(Agreement::Lemma)));
        members.extend(self.alike(word).map(doubted).map(relative(Agreement::Alike)));
        let synonyms = synonyms.filter(|&(_, kinship)| kinship >= LEAST_KINSHIP);
        members.extend(synonyms.map(relative(Agreement::Synonym)));
        members.sort_by(|a, b| a.term.cmp(&b.term).then(b.kinship.total_cmp(&a.kinship)));
        members.dedup_by_key(|member| member.term);

        let weight = (LIBRARY_WORDS / *library as f32).min(1.0);
        let rarity_of = |counted: fn(&&Relative) -> bool| {
            let [here, there] = [0, 1].map(|side| {
                let parts = |member: &Relative| {
                    (member.kinship * PARTS) as u64 * counts[member.term as usize][side]
                };
                members.iter().filter(counted).map(parts).sum::<u64>() as f32 / PARTS
            });
            let (count, total) = (here + weight * there, *own as f32 + weight * *library as f32);
            (-chance(count, total, Spelling::new(word)).log2()).min(MOST_RARITY)
        };
        let rarity = rarity_of(|_| true);
        let own_rarity = rarity_of(|member| member.agreement == Agreement::Same);
        let letters = LETTER * word.chars().count().min(MOST_LETTERS) as f32;
        for member in &mut members {
            member.bits = rarity
                + letters
                + match member.agreement {
                    Agreement::Same => SAME_FORM * (own_rarity - rarity),
                    _ => DOUBT * member.kinship.log2(),
                };
        }
        Family { rarity, members: members.into() }
    }
}
