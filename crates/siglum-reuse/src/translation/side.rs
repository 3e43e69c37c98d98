//! One text as the terms and the length of each unit.

use std::ops::Range;

use any_ascii::{any_ascii, any_ascii_char};
use foldhash::HashMap;
use itertools::Itertools;
use siglum_core::progress::checkpoint;
use siglum_text::{Folding, Interner, Lexicon, Text};

use super::tuning::{COGNATE, STEM};
use crate::texts::Divided;

/// Translators mostly keep these, so they count as terms.
const MARKS: [&str; 5] = ["?", "!", ":", "(", ";"];

pub(super) struct Side<'a> {
    pub(super) text: &'a Text,
    /// The beginnings of words, which stand for all their inflections, and the marks.
    pub(super) terms: Interner,
    /// For each unit, its terms in order, each once.
    pub(super) held: Vec<Vec<u32>>,
    /// For each unit, its words and their terms.
    pub(super) words: Vec<Vec<(u32, Range<usize>)>>,
    /// For each term, the units that have it.
    pub(super) places: Vec<Vec<u32>>,
    /// The letters, and the terms, of the units before each.
    letters_before: Vec<usize>,
    terms_before: Vec<usize>,
}

impl<'a> Side<'a> {
    pub(super) fn new(divided: &Divided<'a>, range: Range<usize>) -> Self {
        let (text, units) = (divided.text, &divided.units[range]);
        let (mut forms, mut terms) = (Lexicon::new(Folding::Loose), Interner::default());
        let (mut of_form, mut places) = (Vec::<(u32, usize)>::new(), Vec::<Vec<u32>>::new());
        let (mut held, mut words) = (Vec::new(), Vec::new());
        let (mut letters_before, mut terms_before) = (vec![0], vec![0]);
        for (number, unit) in units.iter().enumerate() {
            checkpoint();
            let mut own = Vec::new();
            forms.scan_part(text, unit.span.clone(), |form, span| own.push((form, span)));
            for form in of_form.len()..forms.len() {
                let word = forms.word(form as u32);
                of_form.push((terms.intern(stem(word)), word.chars().count()));
            }
            let letters: usize = own.iter().map(|(form, _)| of_form[*form as usize].1 + 1).sum();
            own.iter_mut().for_each(|(form, _)| *form = of_form[*form as usize].0);
            let signs = text.content()[unit.span.clone()].chars().filter(|sign| is_mark(*sign));
            let marks = Vec::from_iter(signs.map(|sign| terms.intern(any_ascii_char(sign))));
            places.resize(terms.len(), Vec::new());
            let is_new = |&term: &u32| {
                let places = &mut places[term as usize];
                let is_new = places.last() != Some(&(number as u32));
                places.extend(is_new.then_some(number as u32));
                is_new
            };
            let distinct = own.iter().map(|word| word.0).chain(marks).filter(is_new).collect_vec();
            letters_before.push(letters_before[number] + letters);
            terms_before.push(terms_before[number] + distinct.len());
            held.push(distinct);
            words.push(own);
        }
        Self { text, terms, held, words, places, letters_before, terms_before }
    }

    pub(super) fn len(&self) -> usize {
        self.held.len()
    }

    /// At least 1.
    pub(super) fn letters(&self, units: Range<usize>) -> f32 {
        (self.letters_before[units.end] - self.letters_before[units.start] + 1) as f32
    }

    /// How many terms these units hold, and at least 1.
    pub(super) fn size(&self, units: Range<usize>) -> f32 {
        (self.terms_before[units.end] - self.terms_before[units.start]).max(1) as f32
    }

    /// One of so many terms of the text is this one.
    pub(super) fn rarity(&self, term: u32) -> f32 {
        self.size(0..self.len()) / self.places[term as usize].len() as f32
    }

    /// The terms of `phrase` that the text has.
    pub(super) fn terms_of(&self, phrase: &str) -> Vec<u32> {
        let rules = self.text.word_rules();
        let term =
            |word: Range<usize>| self.terms.id(stem(&rules.form(&phrase[word], Folding::Loose)));
        rules.words(phrase).filter_map(term).collect()
    }

    /// The terms by how they would roughly sound in Latin letters, so that names and numbers meet.
    pub(super) fn by_sound(&self) -> HashMap<String, Vec<u32>> {
        let mut sounds = HashMap::<_, Vec<_>>::default();
        for term in 0..self.terms.len() as u32 {
            sounds.entry(sound(self.terms.get(term))).or_default().push(term);
        }
        sounds
    }
}

/// A number stays whole.
fn stem(word: &str) -> &str {
    let end = word.char_indices().nth(STEM).filter(|_| !word.starts_with(char::is_numeric));
    &word[..end.map_or(word.len(), |(end, _)| end)]
}

fn sound(term: &str) -> String {
    let latin = any_ascii(term).to_lowercase();
    if term.starts_with(char::is_numeric) {
        return latin;
    }
    // The reading of one character says little, and a short word is like too many others.
    if term.chars().count() < COGNATE {
        return format!("={term}");
    }
    let latin = latin.replace("ph", "f").replace(['k', 'z'], "c").replace(['y', 'j'], "i");
    latin.chars().dedup().take(COGNATE).collect()
}

fn is_mark(sign: char) -> bool {
    !sign.is_alphanumeric() && sign != ' ' && MARKS.contains(&any_ascii_char(sign))
}
