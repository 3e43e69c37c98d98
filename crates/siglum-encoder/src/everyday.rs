//! Editions' spelling to that which encoders have learnt.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

const MAQAF: char = '\u{5BE}';
const SOFT_HYPHEN: char = '\u{AD}';
const GRAVE: char = '\u{300}';
const ACUTE: char = '\u{301}';
const DIAERESIS: char = '\u{308}';
const CIRCUMFLEX: char = '\u{342}';
const MADDA_AND_HAMZAS: std::ops::RangeInclusive<char> = '\u{653}'..='\u{655}';

/// `text` on one line, without Semitic points and accents, and with Greek's accents as one. An encoder
/// breaks a word that has them into single letters, or takes it for unknown.
pub(crate) fn everyday(text: &str) -> String {
    let mut script = Script::Common;
    let plain = text.nfd().filter_map(|character| {
        if !is_combining_mark(character) {
            script = character.script();
            return match character {
                MAQAF => Some(' '),
                SOFT_HYPHEN => None,
                'ſ' => Some('s'),
                other => Some(other),
            };
        }
        match (script, character) {
            (Script::Greek, GRAVE | ACUTE | CIRCUMFLEX) => Some(ACUTE),
            (Script::Greek, DIAERESIS) => Some(DIAERESIS),
            (Script::Arabic, mark) if MADDA_AND_HAMZAS.contains(&mark) => Some(mark),
            (Script::Greek | Script::Hebrew | Script::Arabic | Script::Syriac, _) => None,
            (_, mark) => Some(mark),
        }
    });
    plain.nfc().collect::<String>().split_whitespace().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_editions_marks_are_dropped() {
        assert_eq!(everyday("וַיְהִי֩ אִ֨ישׁ\nבֶּן־צ֖וּף"), "ויהי איש בן צוף");
        assert_eq!(everyday("Ἐν ἀρχῇ ἦν ὁ λόγος"), "Εν αρχή ήν ο λόγος");
        assert_eq!(everyday("أَنْتَ"), "أنت");
        assert_eq!(everyday("Grüße, déjà, हिन्दी, が"), "Grüße, déjà, हिन्दी, が");
    }
}
