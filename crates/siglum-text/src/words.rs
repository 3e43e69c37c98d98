//! The one definition of a word.

use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;
use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;
use unicode_script::UnicodeScript;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Letter,
    Mark,
    Apostrophe,
    /// Layout hints that may sit inside a word, such as the soft hyphen.
    Invisible,
    /// What an editor sets around the letters that are restored, added or doubted.
    Bracket,
    /// Chinese and Japanese characters, each of which is a token.
    Ideograph,
    /// Scripts written without spaces, which a dictionary divides.
    Unspaced,
    Other,
}

#[inline(always)]
pub(crate) fn class(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Class::Letter,
        ' ' => Class::Other,
        _ => class_of_sign(character),
    }
}

fn class_of_sign(character: char) -> Class {
    match character {
        '\'' | '`' | '’' | '‘' | 'ʼ' | '´' | '′' | '＇' | '\u{1FBD}' | '\u{1FBF}' | '\u{1FFD}'
        | '׳' | '״' | '՚' => Class::Apostrophe,
        '[' | ']' | '<' | '>' | '{' | '}' => Class::Bracket,
        '\0'..='\x7F' | '×' | '÷' => Class::Other,
        'À'..='\u{2AF}'
        | '\u{3AC}'..='\u{3CE}'
        | 'А'..='я'
        | 'א'..='ת'
        | 'ἀ'..='ἇ'
        | '\u{1F70}'..='\u{1F7D}' => Class::Letter,
        '\u{591}'..='\u{5BD}' | '\u{5C1}' | '\u{5C2}' | '\u{64B}'..='\u{65F}' => Class::Mark,
        '⟦'..='⟫' | '⌈'..='⌋' | '⸢'..='⸥' | '\u{2329}' | '\u{232A}' | '〈' | '〉' | '〚' | '〛' => {
            Class::Bracket
        }
        // Armenian sets its marks of stress, question and exclamation on a word's vowel.
        '\u{640}' | '՛' | '՜' | '՞' | '՟' => Class::Invisible,
        '\u{AD}'
        | '\u{34F}'
        | '\u{61C}'
        | '\u{180B}'..='\u{180F}'
        | '\u{200C}'..='\u{206F}'
        | '\u{FE00}'..='\u{FEFF}'
        | '\u{E0000}'..
            if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character) =>
        {
            Class::Invisible
        }
        // Superscripts and fractions are footnote marks and figures, not parts of words.
        '²' | '³' | '¹' | '¼'..='¾' | '\u{2010}'..='\u{209F}' => Class::Other,
        _ if is_combining_mark(character) => Class::Mark,
        _ if !character.is_alphanumeric() => Class::Other,
        '\u{3005}'..='\u{30FF}'
        | '\u{3400}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}'
        | '\u{20000}'..='\u{3FFFF}' => Class::Ideograph,
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' => {
            Class::Unspaced
        }
        _ => Class::Letter,
    }
}

/// The byte ranges of the words of `text`, in order.
///
/// A word is a run of letters, digits and combining marks, with any apostrophes, soft hyphens and
/// editors' brackets inside it. Hyphens divide words. Each Chinese or Japanese character is a word;
/// Thai, Lao, Khmer and Burmese are divided by dictionary.
///
/// ```
/// let text = "Don’t—'tis well-known";
/// let found: Vec<_> = siglum_text::words(text).map(|span| &text[span]).collect();
/// assert_eq!(found, ["Don’t", "tis", "well", "known"]);
/// ```
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut position = 0;
    let mut divided = Vec::new().into_iter();
    std::iter::from_fn(move || {
        loop {
            if let Some(word) = divided.next() {
                return Some(word);
            }
            let (run, kind) = next_run(text, position)?;
            position = run.end;
            if kind != Class::Unspaced {
                return Some(run);
            }
            divided = divide_by_dictionary(text, run).into_iter();
        }
    })
}

#[inline]
fn next_run(text: &str, from: usize) -> Option<(Range<usize>, Class)> {
    let mut characters = text[from..]
        .char_indices()
        .map(|(at, found)| (from + at..from + at + found.len_utf8(), class(found)));
    let (mut run, kind) = characters
        .find(|(_, kind)| matches!(kind, Class::Letter | Class::Ideograph | Class::Unspaced))?;
    let (mut after_apostrophe, mut after_bracket) = (false, false);
    if run.len() > 1 {
        run.start -= breathing_before(&text[from..run.end]);
    }
    for (span, next) in characters {
        match next {
            _ if span.start < run.end => {}
            // With a joiner, Malayalam and Bengali once spelt a word's last letter.
            Class::Invisible
                if &text[span.clone()] == "\u{200D}" && text[..span.start].ends_with(['്', '্']) =>
            {
                run.end = span.end;
            }
            Class::Invisible => {}
            Class::Apostrophe if kind == Class::Letter && !after_apostrophe => {
                after_apostrophe = true;
            }
            Class::Bracket if kind == Class::Letter => after_bracket = true,
            Class::Mark if !after_apostrophe => run.end = span.end,
            Class::Letter | Class::Unspaced if next == kind => {
                if after_bracket && !goes_on(&text[run.clone()], &text[span.start..]) {
                    break;
                }
                run.end = span.end;
                (after_apostrophe, after_bracket) = (false, false);
            }
            Class::Other if kind == Class::Letter && span.start == run.end => {
                match past_inner_sign(text, from, &run) {
                    Some(longer) => run = longer,
                    None => break,
                }
            }
            _ => break,
        }
    }
    Some((run, kind))
}

/// Whether the letter that opens `rest` can belong to `word`, across a bracket or a line's end.
pub(crate) fn goes_on(word: &str, rest: &str) -> bool {
    let last = word.chars().rfind(|&last| class(last) == Class::Letter);
    last.zip(rest.chars().next()).is_some_and(|(last, next)| {
        last.is_alphabetic()
            && next.is_alphabetic()
            && last.script() == next.script()
            && (last.is_uppercase() || !next.is_uppercase())
    })
}

/// The `run` with the sign that follows it, if that is no punctuation here.
#[inline]
fn past_inner_sign(text: &str, from: usize, run: &Range<usize>) -> Option<Range<usize>> {
    let sign = text[run.end..]
        .chars()
        .next()
        .filter(|sign| matches!(sign, '(' | ')' | '"' | '”' | '·'))?;
    let (word, rest) = (&text[run.clone()], &text[run.end + sign.len_utf8()..]);
    if !goes_on(word, rest) {
        return None;
    }
    let is_plain = |letter| matches!(class(letter), Class::Letter | Class::Mark);
    let past = text.len() - rest.len();
    match sign {
        // An abbreviation that is written out, as Aug(ustus) or (h)abeo.
        '(' => {
            let after = rest.trim_start_matches(is_plain).strip_prefix(')')?;
            Some(run.start..text.len() - after.len())
        }
        ')' => text[from..run.start].ends_with('(').then(|| run.start - 1..past),
        // Catalan's l·l.
        '·' => (word.ends_with('l') && rest.starts_with('l')).then_some(run.start..past),
        // Keyboards have no gershayim.
        _ => rest.starts_with(|next: char| matches!(next, 'א'..='ת')).then_some(run.start..past),
    }
}

/// The breathings that stand by themselves, which older fonts set before a capital.
pub(crate) fn is_loose_breathing(sign: char) -> bool {
    matches!(sign, '\u{1FBF}' | '\u{1FFE}' | '\u{1FCD}'..='\u{1FCF}' | '\u{1FDD}'..='\u{1FDF}')
}

/// The bytes of such a breathing before the last letter of `text`.
fn breathing_before(text: &str) -> usize {
    let mut last = text.chars().rev();
    match (last.next(), last.next()) {
        (Some('Α' | 'Ε' | 'Η' | 'Ι' | 'Ο' | 'Ρ' | 'Υ' | 'Ω'), Some(sign))
            if is_loose_breathing(sign) =>
        {
            sign.len_utf8()
        }
        _ => 0,
    }
}

fn divide_by_dictionary(text: &str, run: Range<usize>) -> Vec<Range<usize>> {
    // Soft hyphens must not move a boundary, so the dictionary never sees them.
    let mut visible = String::with_capacity(run.len());
    let mut origin = Vec::with_capacity(run.len());
    for (at, character) in text[run.clone()].char_indices() {
        if class(character) != Class::Invisible {
            visible.push(character);
            origin.extend(run.start + at..run.start + at + character.len_utf8());
        }
    }
    let segmenter = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default());
    let pieces = segmenter.segment_str(&visible).dedup().tuple_windows();
    pieces.map(|(start, end)| origin[start]..origin[end - 1] + 1).collect()
}
