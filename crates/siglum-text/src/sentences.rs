//! Sentences, found so that the layout of lines does not change them.

use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::SentenceTerminal;
use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use crate::breaks::line_ends;
use crate::words::{Class, class, words};

/// Abbreviations that usually stand before a capital. Others are told by the lower-case letter or
/// figure that follows them.
const TITLES: &[&str] = &[
    "bzw", "capt", "cf", "ch", "chap", "col", "dr", "esq", "fr", "frl", "gen", "gov", "hon", "hr",
    "jr", "lieut", "lt", "messrs", "mlle", "mme", "mr", "mrs", "ms", "mt", "prof", "rev", "sgt",
    "sig", "sr", "sra", "st", "vgl", "viz", "vol", "vs",
];

const DANDAS: [char; 2] = ['|', '/'];

/// The byte ranges of the sentences of `text`, each with at least one word.
///
/// A sentence ends at a full stop, question mark or exclamation mark of any script, with its
/// closing quotes, unless lower case follows or the stop belongs to an initial or a title. A
/// paragraph's end also closes one, which sets headings apart. In a double-spaced text a single
/// blank line is only a line end.
///
/// ```
/// let text = "CHAPTER I\n\n“Is it?” asked Mr.\nJ. Smith. It was.";
/// let found: Vec<_> = siglum_text::sentences(text).into_iter().map(|span| &text[span]).collect();
/// assert_eq!(found, ["CHAPTER I", "“Is it?” asked Mr.\nJ. Smith.", "It was."]);
/// ```
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let spans: Vec<Range<usize>> = words(text).collect();
    let gaps = spans.windows(2).map(|pair| Gap {
        word: &text[pair[0].clone()],
        between: &text[pair[0].end..pair[1].start],
        start: pair[0].end,
        after_stop: text[..pair[0].start].ends_with('.'),
        next: text[pair[1].start..].chars().next().unwrap_or(' '),
    });
    let habits = Habits {
        line_spacing: line_spacing(gaps.clone()),
        capitalises: capitalises(gaps.clone()),
        has_dandas: has_dandas(text, gaps.clone()),
    };

    let mut found = Vec::new();
    let mut start = 0;
    for end in gaps.filter_map(|gap| gap.sentence_end(&habits)).chain([text.len()]) {
        let sentence = &text[start..end];
        if end < text.len() && numbers_an_item(sentence) {
            continue;
        }
        let leading = sentence.len() - sentence.trim_start().len();
        if !spans.is_empty() {
            found.push(start + leading..start + sentence.trim_end().len());
        }
        start = end;
    }
    found
}

/// Whether this is only the "2." of a numbered list, which belongs to the sentence after it.
fn numbers_an_item(sentence: &str) -> bool {
    let figure = sentence.trim().trim_start_matches(['"', '“', '(']).strip_suffix('.');
    figure.is_some_and(|figure| figure.parse::<u8>().is_ok())
}

/// How a text is pointed and laid out.
struct Habits {
    line_spacing: usize,
    capitalises: bool,
    has_dandas: bool,
}

/// What lies between two words.
struct Gap<'a> {
    word: &'a str,
    between: &'a str,
    start: usize,
    /// Whether `word` directly follows a stop, as the second letter of "e.g." does.
    after_stop: bool,
    next: char,
}

/// Whether sentences start with a capital. In many editions of Latin they do not.
fn capitalises<'a>(gaps: impl Iterator<Item = Gap<'a>>) -> bool {
    // After a short word a stop may mark an abbreviation.
    let stops =
        gaps.filter(|gap| gap.between.trim_end() == "." && gap.word.chars().nth(3).is_some());
    stops
        .map(|gap| i64::from(gap.next.is_uppercase()) - i64::from(gap.next.is_lowercase()))
        .sum::<i64>()
        >= -1
}

/// The line ends at a wrap inside a sentence: 2 if the text is double-spaced.
fn line_spacing<'a>(gaps: impl Iterator<Item = Gap<'a>>) -> usize {
    let wraps = gaps.filter(|gap| gap.next.is_lowercase()).map(|gap| line_ends(gap.between));
    let (single, double) = wraps.fold((0, 0), |(single, double), ends| {
        (single + usize::from(ends == 1), double + usize::from(ends == 2))
    });
    if double > single.max(2) { 2 } else { 1 }
}

/// Whether bars or strokes stand for Sanskrit's daṇḍa, as they do in Latin letters.
fn has_dandas<'a>(text: &str, gaps: impl Iterator<Item = Gap<'a>>) -> bool {
    let lead = |gap: Gap<'_>| {
        i64::from(gap.between.contains(DANDAS)) - i64::from(gap.between.starts_with(". "))
    };
    let is_indic = |letter| {
        matches!(
            letter,
            'ḥ' | 'ṃ' | 'ṁ' | 'ṣ' | 'ā' | '\u{304}' | '\u{323}' | '\u{900}'..='\u{DFF}'
        )
    };
    text.contains(DANDAS)
        && (text.contains("||") || text.contains(is_indic))
        && gaps.map(lead).sum::<i64>() > 0
}

/// The stops that are followed by a space, or else stand inside a number or an abbreviation.
fn needs_space(stop: char) -> bool {
    matches!(stop, '.' | '!' | '?' | ';' | ':' | '…' | '\u{37E}' | '\u{2024}' | '/')
}

impl Gap<'_> {
    fn sentence_end(&self, habits: &Habits) -> Option<usize> {
        if self.between == " " {
            return None;
        }
        let stop = self.between.char_indices().rfind(|&(_, mark)| self.is_stop(mark, habits));
        if let Some((at, mark)) = stop
            && let Some(end) = self.end_after(at, mark, habits.capitalises)
        {
            return Some(self.start + end);
        }
        let paragraph = line_ends(self.between) > habits.line_spacing && !self.next.is_lowercase();
        let line_end = self.between.find(['\r', '\n']).filter(|_| paragraph)?;
        let runs_on = self.between[..line_end].trim_end().ends_with([',', ';']);
        (!runs_on).then_some(self.start + line_end)
    }

    fn is_stop(&self, mark: char, habits: &Habits) -> bool {
        match mark {
            // NFC turns the Greek question mark into a semicolon.
            ';' | '\u{37E}' => self.is_in(Script::Greek),
            // Keyboards give a colon for the Armenian full stop.
            ':' => self.is_in(Script::Armenian),
            '|' | '/' => habits.has_dandas,
            // Unicode counts this one, though it is Burmese's comma, and leaves the next out.
            '၊' => false,
            '…' | '׃' | '།'..='༒' | '๚' | '๛' | '჻' => true,
            _ => CodePointSetData::new::<SentenceTerminal>().contains(mark),
        }
    }

    fn is_in(&self, script: Script) -> bool {
        self.word.chars().next_back().is_some_and(|letter| letter.script() == script)
            || self.word.chars().next().is_some_and(|letter| letter.script() == script)
    }

    /// Where the sentence ends, closing quotes included, if the stop at `at` ends it.
    fn end_after(&self, at: usize, mark: char, capitalises: bool) -> Option<usize> {
        let rest = &self.between[at + mark.len_utf8()..];
        // A verse's number stands between its daṇḍas.
        if (DANDAS.contains(&mark) || "।॥．".contains(mark))
            && self.next.is_numeric()
            && !rest.contains('\n')
        {
            return None;
        }
        if !needs_space(mark) {
            let next = rest.trim_start_matches(['」', '』', '”', '’', '"', '\'', '）', ')', '»']);
            return Some(self.between.len() - next.len());
        }
        let space = rest.find(char::is_whitespace)?;
        // Editions of Greek start most sentences in lower case.
        let continues = rest[..space].contains([',', ';', ':'])
            || (self.next.is_lowercase()
                && capitalises
                && !self.is_in(Script::Greek)
                && mark != '/')
            || (mark == '.' && at == 0 && self.is_abbreviation());
        // French sets a closing guillemet off with a space.
        let spaced = rest[space..].trim_start().strip_prefix('»');
        let closed = spaced.filter(|after| after.starts_with(char::is_whitespace));
        (!continues).then(|| self.between.len() - closed.unwrap_or(&rest[space..]).len())
    }

    fn is_abbreviation(&self) -> bool {
        let is_letter =
            |&letter: &char| !is_combining_mark(letter) && class(letter) != Class::Invisible;
        let initial = self.word.chars().filter(is_letter).exactly_one().is_ok_and(|letter| {
            (letter.is_uppercase() && letter != 'I') || (self.after_stop && letter.is_alphabetic())
        });
        let before_figure = self.next.is_ascii_digit() && self.word.chars().count() <= 4;
        initial || before_figure || TITLES.iter().any(|title| title.eq_ignore_ascii_case(self.word))
    }
}
