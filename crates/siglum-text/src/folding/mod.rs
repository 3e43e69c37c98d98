//! The one normaliser. It works a word at a time, so spans always index the original text.

mod loose;
mod typed;

use serde::{Deserialize, Serialize};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

pub(crate) use self::loose::is_diacritic;
use crate::breaks::unbroken;

/// Which differences of spelling are ignored when words are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Folding {
    /// Letter case, Unicode form, ligatures, the shape of apostrophes, soft hyphens, editors'
    /// brackets, and letters that keyboards encode in several ways.
    Case,
    /// Also accents, Hebrew and Arabic points, final letters, apostrophes, u/v and i/j, old
    /// letters, variant Han characters, and a hyphen at a line's end. The vowel signs of Indic scripts and Thai are kept.
    Loose,
}

impl Folding {
    /// The folded form of `word`.
    ///
    /// ```
    /// use siglum_text::Folding;
    /// assert_eq!(Folding::Case.folded("L’Été"), "l'été");
    /// assert_eq!(Folding::Loose.folded("Jūlivs"), "iulius");
    /// ```
    pub fn folded(self, word: &str) -> String {
        let mut folded = String::with_capacity(word.len());
        self.fold(word, &mut folded);
        folded
    }

    /// Appends the folded form of `word` to `out`.
    pub fn fold(self, word: &str, out: &mut String) {
        match self {
            Self::Case
                if word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'\'') =>
            {
                let start = out.len();
                out.push_str(word);
                out[start..].make_ascii_lowercase();
            }
            Self::Case if is_plain(word) => out.extend(word.chars().flat_map(char::to_lowercase)),
            Self::Loose if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
                word.chars().for_each(|letter| loose::push(letter.to_ascii_lowercase(), out));
            }
            Self::Loose if is_plain(word) => {
                loosen(word.chars().flat_map(char::to_lowercase).nfd(), out);
            }
            _ => self.fold_any(word, out),
        }
    }

    fn fold_any(self, word: &str, out: &mut String) {
        match self {
            Self::Case => out.extend(typed::letters(word).into_iter().nfc()),
            Self::Loose => loosen(typed::letters(&unbroken(word)).into_iter(), out),
        }
    }
}

/// Whether `word` has only common letters of one alphabet, which need nothing but lower case.
fn is_plain(word: &str) -> bool {
    let is_latin = |letter| matches!(letter, 'a'..='z' | 'A'..='Z' | 'À'..='Þ' | 'à'..='ÿ');
    let is_greek = |letter| {
        matches!(letter, 'ά'..='ρ' | 'σ'..='ώ' | 'ἀ'..='ἇ' | 'ἐ'..='ἕ' | 'ἠ'..='ἧ' | 'ἰ'..='ἷ')
            || matches!(letter, 'ὀ'..='ὅ' | 'ὐ'..='ὗ' | 'ὠ'..='ὧ' | 'ᾶ' | 'ῆ' | 'ῖ' | 'ῦ' | 'ῶ')
    };
    word.chars().all(is_latin)
        || word.chars().all(|letter| matches!(letter, 'Ѐ'..='џ'))
        || word.strip_suffix('ς').unwrap_or(word).chars().all(is_greek)
}

fn loosen(letters: impl Iterator<Item = char>, out: &mut String) {
    let start = out.len();
    letters.for_each(|letter| loose::push(letter, out));
    // Russian ended a word with a silent hard sign until 1918.
    if out[start..].strip_suffix('ъ').is_some_and(|rest| !rest.is_empty()) {
        out.pop();
    }
    if is_nfkc_quick(out[start..].chars()) != IsNormalized::Yes {
        let composed: String = out[start..].nfkc().collect();
        out.replace_range(start.., &composed);
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn the_shortcuts_equal_full_folding() {
        let letters = ('\0'..'\u{500}').chain('\u{1F00}'..'\u{2000}');
        let frames = [("", ""), ("ä", "I"), ("Ж", "ъ"), ("λ", "ς"), ("V", "")];
        for (letter, (before, after), folding) in
            iproduct!(letters, frames, [Folding::Case, Folding::Loose])
        {
            let (word, mut full) = (format!("{before}{letter}{after}"), String::new());
            folding.fold_any(&word, &mut full);
            assert_eq!(folding.folded(&word), full, "{word:?}");
        }
    }
}
