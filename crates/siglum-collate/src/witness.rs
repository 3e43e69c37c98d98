//! One copy of the text, as it is written.

use std::ops::Range;

use siglum_text::{Folding, Text, WordRules};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Witness {
    pub(crate) siglum: String,
    pub(crate) content: String,
    /// What is collated of the content.
    pub(crate) body: Range<usize>,
    pub(crate) words: Vec<Range<u32>>,
    /// The forms that a file gave some words, by their places.
    pub(crate) given: Vec<(usize, String)>,
    /// Each unit's first byte, and its reference.
    pub(crate) units: Vec<(usize, String)>,
}

impl Witness {
    pub(crate) fn of(text: &Text) -> Self {
        let mut witness = Self::new(text.id());
        (witness.content, witness.body) = (text.content().to_owned(), text.body());
        witness.words = spans(text.word_rules(), text.body_text(), text.body().start).collect();
        witness.units =
            text.units().iter().map(|unit| (unit.span.start, unit.reference.clone())).collect();
        witness
    }

    pub(crate) fn new(siglum: &str) -> Self {
        Self { siglum: siglum.trim().to_owned(), ..Self::default() }
    }

    /// Appends `text`, and gives the places of its words. As a `token` it is one word, if it has any.
    pub(crate) fn push(&mut self, text: &str, rules: &WordRules, is_token: bool) -> Range<usize> {
        let (first, mut words) = (self.words.len(), spans(rules, text, self.content.len()));
        match is_token {
            true => self.words.extend(words.reduce(|first, last| first.start..last.end)),
            false => self.words.extend(&mut words),
        }
        self.content.push_str(text);
        self.body.end = self.content.len();
        first..self.words.len()
    }

    pub(crate) fn span(&self, word: usize) -> Range<usize> {
        self.words[word].start as usize..self.words[word].end as usize
    }

    pub(crate) fn word(&self, word: usize) -> &str {
        &self.content[self.span(word)]
    }

    /// The form under which a word is compared.
    pub(crate) fn fold(&self, word: usize, rules: &WordRules, out: &mut String) {
        let given = self.given.binary_search_by_key(&word, |(word, _)| *word);
        out.clear();
        rules.fold(given.map_or(self.word(word), |at| &self.given[at].1), Folding::Loose, out);
    }

    /// The word with its punctuation and the space after it. Together they are the whole body.
    pub(crate) fn piece(&self, word: usize) -> &str {
        let start = |word: usize| match word {
            0 => self.body.start,
            _ if word == self.words.len() => self.body.end,
            _ => {
                let (end, start) = (self.span(word - 1).end, self.span(word).start);
                let gap = &self.content[end..start];
                let opening =
                    gap.rsplit(char::is_whitespace).next().filter(|it| it.len() < gap.len());
                start - opening.map_or(0, str::len)
            }
        };
        &self.content[start(word)..start(word + 1)]
    }

    /// The place among its units of the one that holds a word.
    pub(crate) fn unit(&self, word: usize) -> Option<usize> {
        self.units.partition_point(|(start, _)| *start <= self.span(word).start).checked_sub(1)
    }
}

fn spans<'a>(
    rules: &'a WordRules,
    text: &'a str,
    offset: usize,
) -> impl Iterator<Item = Range<u32>> + 'a {
    rules
        .unbroken_words(text)
        .map(move |word| (offset + word.start) as u32..(offset + word.end) as u32)
}
