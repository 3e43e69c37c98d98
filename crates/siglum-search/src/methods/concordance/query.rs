//! A query as it is typed, to the words that may stand at each of its places.

use std::ops::Range;

use itertools::Itertools;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::{Folding, WordRules};

use crate::words::slot::{Pattern, Slot, WILDCARDS};
use crate::words::spelling::Spelling;

const NEAR: &str = "NEAR";
const LEMMA: &str = "lemma:";
const USUAL_DISTANCE: usize = 5;
const GREATEST_DISTANCE: usize = 1000;
const MOST_PARTS: usize = 4;
const MOST_WORDS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Query {
    pub(crate) typed: String,
    pub(crate) slots: Vec<Slot>,
    /// Words in a row. Each later part lies near the first.
    pub(super) parts: Vec<Part>,
    /// Each word whose inflections are wanted, after its slot.
    pub(super) inflected: Vec<(usize, String)>,
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) slots: Range<usize>,
    /// How many words it may lie from the first part, where a neighbour lies at 1.
    pub(super) distance: usize,
}

struct Parser<'a> {
    typed: &'a str,
    rules: &'a WordRules,
    query: Query,
}

impl Query {
    pub(crate) fn parse(typed: &str, rules: &WordRules) -> Result<Self> {
        let parts = vec![Part { slots: 0..0, distance: 0 }];
        let mut parser = Parser {
            typed,
            rules,
            query: Self { typed: typed.trim().to_owned(), parts, ..Self::default() },
        };
        let mut last = typed;
        for token in typed.split_whitespace() {
            match token.strip_prefix(NEAR).filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                Some(distance) => parser.near(token, distance)?,
                None => parser.words(token)?,
            }
            last = token;
        }
        match &parser.query.parts[..] {
            [only] if only.slots.is_empty() => {
                Err(Diagnostic::usage(format!("the query {typed:?} has no words"))
                    .mend("give a word or a phrase"))
            }
            [.., part] if part.slots.is_empty() => {
                Err(parser.fault(last, "has no words after it", "write arma NEAR virum"))
            }
            _ => Ok(parser.query),
        }
    }

    /// These folded words in a row, each as a form or as a lemma.
    pub(crate) fn of_words<'a>(words: impl Iterator<Item = &'a String>) -> Self {
        let slot = |word: &String| Slot {
            forms: [word.clone()].into(),
            lemmas: [word.clone()].into(),
            ..Slot::default()
        };
        let slots = Vec::from_iter(words.map(slot));
        Self { parts: vec![Part { slots: 0..slots.len(), distance: 0 }], slots, ..Self::default() }
    }
}

impl Parser<'_> {
    /// `place` is a part of the query.
    fn fault(&self, place: &str, problem: &str, hint: &str) -> Diagnostic {
        let before = &self.typed[..place.as_ptr().addr() - self.typed.as_ptr().addr()];
        let character = before.chars().count() + 1;
        Diagnostic::usage(format!("at character {character} of the query, {place:?} {problem}"))
            .mend(hint)
    }

    fn near(&mut self, token: &str, distance: &str) -> Result<()> {
        let distance =
            distance.strip_prefix('/').map_or(Some(USUAL_DISTANCE), |it| it.parse().ok());
        let Some(distance) = distance.filter(|distance| (1..=GREATEST_DISTANCE).contains(distance))
        else {
            return Err(self.fault(
                token,
                "has no distance from 1 to 1,000 words",
                "write NEAR or NEAR/10",
            ));
        };
        if self.query.parts.last().is_some_and(|part| part.slots.is_empty()) {
            return Err(self.fault(
                token,
                "has no words before it",
                "write arma NEAR virum, or near for the word",
            ));
        }
        if self.query.parts.len() == MOST_PARTS {
            return Err(self.fault(token, "is one too many", "give NEAR at most three times"));
        }
        let next = self.query.slots.len();
        self.query.parts.push(Part { slots: next..next, distance });
        Ok(())
    }

    /// One token is one slot, unless it is plain words that a text would divide too.
    fn words(&mut self, token: &str) -> Result<()> {
        let (mut shared, has_choices) =
            (Slot::default(), token.contains('|') && token.contains(char::is_alphanumeric));
        for choice in token.split(|letter| has_choices && letter == '|') {
            let bare = choice.trim_start_matches(['(', '"', '“', '«']);
            let lemma = bare
                .split_at_checked(LEMMA.len())
                .filter(|(mark, _)| mark.eq_ignore_ascii_case(LEMMA));
            let (lemma, inflected) = (lemma.map(|(_, rest)| rest), bare.strip_prefix('~'));
            let words = self.folded(lemma.or(inflected).unwrap_or(bare))?;
            if !has_choices && lemma.or(inflected).is_none() {
                return words
                    .into_iter()
                    .try_for_each(|word| self.push(token, form(Slot::default(), word)));
            }
            // A lemma is compared whole, though a text would divide it.
            let whole = lemma.filter(|_| words.len() > 1).map(|lemma| Folding::Loose.folded(lemma));
            let Some(word) = whole.or(words.into_iter().exactly_one().ok()) else {
                let place = if choice.is_empty() { token } else { choice };
                return Err(self.fault(
                    place,
                    "needs one word at each | and after lemma: or ~",
                    "write ensis|gladius, lemma:fero or ~amicus",
                ));
            };
            match (lemma, word.contains(WILDCARDS)) {
                (Some(_), true) => shared.lemma_patterns.push(Pattern::new(&word)),
                (Some(_), false) => _ = shared.lemmas.insert(word),
                (None, true) if inflected.is_some() => {
                    return Err(self.fault(
                        choice,
                        "asks for the inflections of a wildcard",
                        "write ~amicus or amic*",
                    ));
                }
                (None, _) => {
                    self.query
                        .inflected
                        .extend(inflected.map(|_| (self.query.slots.len(), word.clone())));
                    shared = form(shared, word);
                }
            }
        }
        self.push(token, shared)
    }

    fn push(&mut self, token: &str, slot: Slot) -> Result<()> {
        if self.query.slots.len() == MOST_WORDS {
            return Err(self.fault(
                token,
                "is past the limit of 1,000 words",
                "search for so long a passage as a target",
            ));
        }
        self.query.slots.push(slot);
        self.query.parts.last_mut().into_iter().for_each(|part| part.slots.end += 1);
        Ok(())
    }

    /// The words of `typed` as a text would have them, with their wildcards.
    fn folded(&mut self, typed: &str) -> Result<Vec<String>> {
        self.refuse_other_syntax(typed)?;
        let is_letter = |letter: char| letter.is_alphanumeric() || "*_".contains(letter);
        let ending = &typed[typed
            .trim_end_matches(|letter: char| {
                letter == '?' || letter.is_ascii_punctuation() && !is_letter(letter)
            })
            .len()..];
        if ending.contains('?') {
            let mark = self.fault(
                typed,
                "ends with a ?, which was taken for a question mark",
                "for one last letter, write _",
            );
            self.query.warnings.push(mark.as_kind(Kind::Setting));
        }
        let typed = typed[..typed.len() - ending.len()].replace('_', "?");
        // A wildcard is a letter of any script, but each ideograph is a word of its own.
        let joins = |a: &Range<usize>, b: &Range<usize>| {
            let mut edges = typed[a.clone()]
                .chars()
                .next_back()
                .into_iter()
                .chain(typed[b.clone()].chars().next());
            a.end == b.start
                && edges.clone().any(|edge| WILDCARDS.contains(&edge))
                && !edges.any(|edge| Spelling::new(&edge.to_string()).is_ideograph())
        };
        let masked = typed.replace(WILDCARDS, "x");
        let words = self
            .rules
            .words(&masked)
            .coalesce(|a, b| if joins(&a, &b) { Ok(a.start..b.end) } else { Err((a, b)) });
        Ok(words.map(|word| self.rules.form(&typed[word], Folding::Loose)).collect())
    }

    /// What would otherwise be taken for punctuation, and so find something else in silence.
    fn refuse_other_syntax(&self, typed: &str) -> Result<()> {
        let signs = [".*", ".+", "\\", "^", "$", "{", "}", "[", "]", "+", "%", "&", "=", "~"];
        let sign = signs.iter().filter_map(|sign| typed.match_indices(sign).next()).min();
        let is_inner = |&(at, _): &(usize, &str)| {
            typed[..at].ends_with(char::is_alphabetic)
                && typed[at + 1..].starts_with(char::is_alphabetic)
        };
        match sign.or(typed.match_indices([':', '(', ')']).find(is_inner)) {
            Some((_, sign)) => Err(self.fault(
                sign,
                "means nothing here",
                "a query has words, * and ?, a|b, lemma:word, ~word and NEAR",
            )),
            None => Ok(()),
        }
    }
}

fn form(mut slot: Slot, word: String) -> Slot {
    match word.contains(WILDCARDS) {
        true => slot.form_patterns.push(Pattern::new(&word)),
        false => _ = slot.forms.insert(word),
    }
    slot
}
