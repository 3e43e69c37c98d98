//! Where a quoted passage is now. Settings and corrections move offsets, and editions renumber lines, so
//! the wording has the last word.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;
use siglum_core::progress::checkpoint;
use siglum_text::{CharOffsets, Text, Unit};

use super::table::{Quoted, references};
use crate::texts::Catalogue;

const OMISSION: &str = "[…]";

pub(super) struct Placer<'a> {
    texts: &'a [Text],
    by_id: HashMap<&'a str, Vec<usize>>,
    prepared: HashMap<usize, Prepared<'a>>,
    /// The texts whose ids have grown from one that a table has, as a part's or a namesake's does.
    heirs: HashMap<String, Vec<usize>>,
}

struct Prepared<'a> {
    offsets: CharOffsets<'a>,
    length: usize,
    units: Cow<'a, [Unit]>,
    catalogue: Catalogue,
    /// The text's letters and digits, and for each of their bytes where its letter starts in the content.
    letters: String,
    origins: Vec<u32>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(texts: &'a [Text]) -> Self {
        let mut by_id = HashMap::<_, Vec<_>>::default();
        texts
            .iter()
            .enumerate()
            .for_each(|(number, text)| by_id.entry(text.id()).or_default().push(number));
        Self { texts, by_id, prepared: HashMap::default(), heirs: HashMap::default() }
    }

    /// A source and a target may have one id, so there may be several places.
    pub(super) fn places(&mut self, quoted: &Quoted) -> Vec<(usize, Range<usize>)> {
        checkpoint();
        let (texts, id) = (self.texts, quoted.id.as_str());
        let is_heir =
            |text: &usize| texts[*text].id().contains(id) || id.contains(texts[*text].id());
        let numbers = match self.by_id.get(id) {
            Some(own) => own.clone(),
            None if quoted.text.is_empty() => Vec::new(),
            None => self
                .heirs
                .entry(id.to_owned())
                .or_insert_with(|| (0..texts.len()).filter(is_heir).collect())
                .clone(),
        };
        let place = |number: usize| {
            Some((
                number,
                self.prepared
                    .entry(number)
                    .or_insert_with(|| Prepared::new(&texts[number]))
                    .find(quoted)?,
            ))
        };
        numbers.into_iter().filter_map(place).collect()
    }

    pub(super) fn holds(&self, (text, own): &(usize, Range<usize>), other: &Range<usize>) -> bool {
        let [a, b] = [own, other].map(|bytes| self.prepared[text].letters_of(bytes));
        a.start <= b.start && b.end <= a.end
    }

    /// The share of the letters of two passages that is in both, if that is half of the shorter at least.
    pub(super) fn likeness(
        &self,
        (text, own): &(usize, Range<usize>),
        other: &Range<usize>,
    ) -> Option<f64> {
        let [a, b] = [own, other].map(|bytes| self.prepared[text].letters_of(bytes));
        let shared = a.end.min(b.end).saturating_sub(a.start.max(b.start));
        (shared > 0 && 2 * shared >= a.len().min(b.len()))
            .then(|| shared as f64 / (a.len() + b.len() - shared) as f64)
    }
}

impl<'a> Prepared<'a> {
    fn new(text: &'a Text) -> Self {
        let (mut letters, mut origins) = (String::new(), Vec::new());
        for (at, letter) in
            text.content().char_indices().filter(|(_, letter)| letter.is_alphanumeric())
        {
            letters.push(letter);
            origins.resize(letters.len(), at as u32);
        }
        let units = text.units_or_sentences();
        let catalogue = Catalogue::new(vec![(
            text.id().to_owned(),
            units.iter().map(|unit| unit.reference.clone()).collect(),
        )]);
        Self {
            offsets: CharOffsets::of(text),
            length: text.content().len(),
            units,
            catalogue,
            letters,
            origins,
        }
    }

    fn letters_of(&self, bytes: &Range<usize>) -> Range<usize> {
        let [start, end] = [bytes.start, bytes.end]
            .map(|byte| self.origins.partition_point(|&origin| (origin as usize) < byte));
        start..end.max(start)
    }

    /// The letters between two offsets in code points.
    fn between(&self, quoted: &Quoted) -> Option<Range<usize>> {
        let [start, end] = [quoted.start?, quoted.end?].map(|offset| {
            self.origins.partition_point(|&origin| self.offsets.at(origin as usize) < offset)
        });
        Some(start..end).filter(|letters| !letters.is_empty())
    }

    /// The letters from the first unit that is cited to the last.
    fn cited(&self, quoted: &Quoted) -> Option<Range<usize>> {
        let cited = references(&quoted.refs);
        let [first, last] = [cited.first()?, cited.last()?]
            .map(|reference| self.catalogue.resolve(reference, None).ok());
        let bytes = self.units[first?.first()?.start].span.start
            ..self.units[last?.last()?.end - 1].span.end;
        Some(self.letters_of(&bytes)).filter(|letters| !letters.is_empty())
    }

    fn find(&self, quoted: &Quoted) -> Option<Range<usize>> {
        let (head, tail) = quoted.text.split_once(OMISSION).unwrap_or((&quoted.text, ""));
        let [head, tail] = [head, tail]
            .map(|part| String::from_iter(part.chars().filter(|letter| letter.is_alphanumeric())));
        let within = |letters: Range<usize>| {
            let start = letters.start + self.letters[letters.clone()].find(&head)?;
            let rest = start + head.len();
            Some(start..rest + self.letters[rest..letters.end].find(&tail)? + tail.len())
        };
        let is_quoted = |letters: &Range<usize>| match tail.is_empty() {
            true => self.letters[letters.clone()] == head,
            false => {
                self.letters[letters.clone()].starts_with(&head)
                    && self.letters[letters.clone()].ends_with(&tail)
            }
        };
        let is_single = || self.letters.matches(&head).nth(1).is_none();
        let letters = match head.is_empty() {
            true => self.between(quoted).or_else(|| self.cited(quoted))?,
            false => (self.between(quoted).filter(is_quoted))
                .or_else(|| within(self.cited(quoted)?))
                .or_else(|| within(0..self.letters.len()).filter(|_| is_single()))?,
        };
        Some(
            self.origins[letters.start] as usize
                ..self.origins.get(letters.end).map_or(self.length, |&next| next as usize),
        )
    }
}
