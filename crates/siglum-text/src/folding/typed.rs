//! One way to write what keyboards, fonts and editors write in several.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use crate::words::{Class, class, is_loose_breathing};

/// Letters that Unicode once spelt with a joiner, and now has.
const JOINED: [(&str, &str); 7] = [
    ("ണ്\u{200D}", "ൺ"),
    ("ന്\u{200D}", "ൻ"),
    ("ര്\u{200D}", "ർ"),
    ("ല്\u{200D}", "ൽ"),
    ("ള്\u{200D}", "ൾ"),
    ("ക്\u{200D}", "ൿ"),
    ("ত্\u{200D}", "ৎ"),
];
/// Latin letters, and those of another script that look the same.
const LOOKALIKES: [(Script, &str, &str); 2] = [
    (Script::Cyrillic, "aceiopxyABCEHIKMOPTX", "асеіорхуАВСЕНІКМОРТХ"),
    (Script::Greek, "oABEHIKMNOPTXYZ", "οΑΒΕΗΙΚΜΝΟΡΤΧΥΖ"),
];
const SMOOTH_BREATHING: char = '\u{313}';
const DOT_ABOVE: char = '\u{307}';
const DOT_BELOW: char = '\u{323}';

/// `word` in lower case and decomposed.
pub(super) fn letters(word: &str) -> Vec<char> {
    let rejoined = word.contains('\u{200D}').then(|| {
        JOINED.iter().fold(word.to_owned(), |word, (spelt, letter)| word.replace(spelt, letter))
    });
    let word = rejoined.as_deref().unwrap_or(word);
    let (breathing, word) = match word.chars().next().filter(|&first| is_loose_breathing(first)) {
        Some(first) if word.len() > first.len_utf8() => word.split_at(first.len_utf8()),
        _ => ("", word),
    };
    let mut typed = Vec::from_iter(visible(word).nfkd());
    let after_first = typed.len().min(1);
    typed.splice(after_first..after_first, breathing.nfkd().skip(1));
    mend_lookalikes(&mut typed);
    let is_turkish = typed.contains(&'ı')
        || typed.windows(2).any(|pair| matches!(pair, ['I', DOT_ABOVE] | ['g' | 'G', '\u{306}']));

    let (mut letters, mut base) = (Vec::with_capacity(typed.len()), ' ');
    let is_letter = |letter: &char| letter.is_alphabetic() && !is_combining_mark(*letter);
    for (at, &letter) in typed.iter().enumerate() {
        let next = || typed[at + 1..].iter().find(|&&next| !is_combining_mark(next));
        let is_last = || !next().is_some_and(is_letter);
        match letter {
            'Σ' if is_last() && is_letter(&base) => letters.push('ς'),
            'ς' if !is_last() => letters.push('σ'),
            'I' if is_turkish && typed.get(at + 1).is_none_or(|&next| !is_combining_mark(next)) => {
                letters.push('ı');
            }
            'ß' | 'ẞ' => letters.extend(['s', 's']),
            'ǝ' | 'Ǝ' => letters.push('ə'),
            DOT_ABOVE if letters.last() == Some(&'i') => {}
            // Romanian's comma below is as often typed as a cedilla.
            '\u{326}' if "sStT".contains(base) => letters.push('\u{327}'),
            // Under these scripts a dot only says that the letter is hard to read.
            DOT_BELOW if matches!(base.script(), Script::Greek | Script::Coptic) => {}
            // A consonant has no breathing, so this marks an elision.
            SMOOTH_BREATHING if "βγδζθκλμνξπσςτφχψρ".contains(base) && is_last() =>
                {}
            SMOOTH_BREATHING if "βγδζθκλμνξπσςτφχψ".contains(base) => {
                letters.push('\'')
            }
            'ی' => letters.push('ي'),
            'ى' if !is_last() => letters.push('ي'),
            'ک' => letters.push('ك'),
            'ہ' => letters.push('ه'),
            'ە' if typed.get(at + 1) == Some(&'\u{654}') => letters.push('ه'),
            'ۃ' => letters.push('ة'),
            '۰'..='۹' => letters.extend(char::from_u32(letter as u32 - '۰' as u32 + '٠' as u32)),
            'װ' => letters.extend(['ו', 'ו']),
            'ױ' => letters.extend(['ו', 'י']),
            'ײ' => letters.extend(['י', 'י']),
            _ => letters.extend(letter.to_lowercase()),
        }
        if !is_combining_mark(letter) {
            base = letter;
        }
    }
    letters
}

/// Less the layout's and the editor's signs. A bracket by itself, or in a phrase, is punctuation.
fn visible(word: &str) -> impl Iterator<Item = char> {
    let is_word = word.contains(char::is_alphabetic) && !word.contains(' ');
    word.chars().filter_map(move |sign| match (sign, class(sign)) {
        (_, Class::Invisible) => None,
        ('(' | ')', _) | (_, Class::Bracket) if is_word => None,
        ('"' | '”', _) if is_word && !word.is_ascii() => Some('\''),
        ('ʻ', _) | (_, Class::Apostrophe) => Some('\''),
        // As a capital does, the lunate sigma leaves its form to its place in the word.
        ('ϲ' | 'Ϲ', _) => Some('Σ'),
        _ => Some(sign),
    })
}

/// Puts the letters of a word's own script for Latin ones that were typed in their place.
fn mend_lookalikes(word: &mut [char]) {
    if !word.iter().any(char::is_ascii_alphabetic) || word.contains(&' ') {
        return;
    }
    for (script, latin, own) in LOOKALIKES {
        let twin = |letter: char| own.chars().nth(latin.find(letter)?);
        let has_twin = |&letter: &char| letter.script() != Script::Latin || twin(letter).is_some();
        if word.iter().any(|letter| letter.script() == script) && word.iter().all(has_twin) {
            word.iter_mut().for_each(|letter| *letter = twin(*letter).unwrap_or(*letter));
        }
    }
}
