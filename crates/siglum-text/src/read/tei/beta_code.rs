//! Greek in Beta Code, as Perseus and the TLG typed it, to Unicode.

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::language;
use super::vocabulary::is;
use crate::read::xml::{Element, Node};

const LATIN: &str = "abgdevzhqiklmncoprstufxywj";
const GREEK: &str = "αβγδεϝζηθικλμνξοπρστυφχψως";
/// In the order in which Unicode composes them.
const MARKS: [(char, char); 10] = [
    ('_', '\u{304}'),
    ('^', '\u{306}'),
    (')', '\u{313}'),
    ('(', '\u{314}'),
    ('+', '\u{308}'),
    ('/', '\u{301}'),
    ('\\', '\u{300}'),
    ('=', '\u{342}'),
    ('|', '\u{345}'),
    ('?', '\u{323}'),
];

pub(super) fn is_greek_letter(letter: char) -> bool {
    letter.script() == Script::Greek
}

/// How many more pieces of the Greek in `element` are in Beta Code than are in Latin letters without
/// being so. A short word such as `te` does not show by itself what it is.
pub(super) fn beta_code_lead(element: &Element, in_greek: bool) -> i64 {
    let in_greek = language::of(element).map_or(in_greek, language::is_greek);
    let is_accented =
        |pair: &[u8]| b"aehiouwAEHIOUW)(".contains(&pair[0]) && b"/\\=".contains(&pair[1]);
    let lead = |child: &Node| match child {
        Node::Element(inner) => beta_code_lead(inner, in_greek),
        Node::Text(text) if !in_greek || text.contains(is_greek_letter) => 0,
        Node::Text(text) if text.as_bytes().windows(2).any(is_accented) => 4,
        Node::Text(text) => -i64::from(text.split_whitespace().nth(2).is_some()),
        Node::Unresolved { .. } => 0,
    };
    element.children.iter().map(lead).sum()
}

/// Whether the word before the `next` node goes on in it.
pub(super) fn goes_on(next: &Node) -> bool {
    matches!(next, Node::Element(inner) if inner.attribute("break") == Some("no")
        || (is(inner, &["supplied", "unclear", "add", "hi", "corr", "ex"]) && inner.text(&[]).starts_with(char::is_alphabetic)))
}

/// A sigma at the end of `text` is final unless the word `goes_on`.
pub(super) fn to_unicode(text: &str, goes_on: bool) -> String {
    let is_mark = |sign: char| MARKS.iter().any(|&(mark, _)| mark == sign);
    let (mut greek, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        // A capital's marks stand between its asterisk and its letter.
        let bare = rest.strip_prefix('*').map_or(rest, |marked| marked.trim_start_matches(is_mark));
        let place = bare.chars().next().and_then(|letter| LATIN.find(letter.to_ascii_lowercase()));
        let Some(mut letter) = place.and_then(|place| GREEK.chars().nth(place)) else {
            greek.push(match first {
                ':' => '·',
                '\'' => '’',
                '_' => '—',
                other => other,
            });
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let (before, mut after) = (&rest[..rest.len() - bare.len()], &bare[1..]);
        if letter == 'σ' {
            let form = after.strip_prefix(['1', '2', '3']);
            let next = after.trim_start_matches(['[', ']', '?']).chars().next();
            let is_last =
                next.map_or(!goes_on, |next| !next.is_ascii_alphabetic() && !"'-’".contains(next));
            letter =
                if after.starts_with('2') || (form.is_none() && is_last) { 'ς' } else { 'σ' };
            after = form.unwrap_or(after);
        }
        // After other letters these signs are brackets and dashes.
        let takes = |sign: char| {
            is_mark(sign)
                && ("αεηιουω".contains(letter)
                    || sign == '?'
                    || (letter == 'ρ' && "()".contains(sign)))
        };
        rest = after.trim_start_matches(takes);
        let marks = [before, &after[..after.len() - rest.len()]].concat();
        match before.is_empty() {
            true => greek.push(letter),
            false => greek.extend(letter.to_uppercase()),
        }
        greek.extend(MARKS.iter().filter(|(sign, _)| marks.contains(*sign)).map(|(_, mark)| mark));
    }
    greek.nfc().collect()
}
