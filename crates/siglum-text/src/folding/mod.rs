//! The one normaliser. It works a word at a time, so spans always index the original text.

mod loose;
mod typed;

use serde::{Deserialize, Serialize};
use unicode_normalization::char::decompose_compatible;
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
            Self::Loose if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
                word.chars().for_each(|letter| loose::push(letter.to_ascii_lowercase(), out));
            }
            _ if is_plain(word) => self.fold_plain(word, out),
            _ => self.fold_any(word, out),
        }
    }

    fn fold_plain(self, word: &str, out: &mut String) {
        let start = out.len();
        for letter in word.chars() {
            match (letter, self) {
                ('ß', _) => out.push_str("ss"),
                ('’', Self::Case) => out.push('\''),
                ('’', Self::Loose) => {}
                ('\0'..='\x7F', Self::Case) => out.push(letter.to_ascii_lowercase()),
                ('\0'..='\x7F', Self::Loose) => loose::push(letter.to_ascii_lowercase(), out),
                // These scripts have no case, and a mark that composes is dropped.
                ('\u{591}'..='\u{5EA}', Self::Loose) => loose::push(letter, out),
                ('\u{591}'..'\u{1E00}' | '\u{3041}'.., Self::Case) => out.push(letter),
                (_, Self::Case) => out.extend(letter.to_lowercase()),
                (_, Self::Loose) => decompose_compatible(letter, |part| {
                    part.to_lowercase().for_each(|lower| loose::push(lower, out));
                }),
            }
        }
        self.finish(start, out);
    }

    fn fold_any(self, word: &str, out: &mut String) {
        let start = out.len();
        match self {
            Self::Case => out.extend(typed::letters(word)),
            Self::Loose => {
                typed::letters(&unbroken(word)).into_iter().for_each(|it| loose::push(it, out))
            }
        }
        self.finish(start, out);
    }

    /// Composes the word that starts at the byte `start`.
    fn finish(self, start: usize, out: &mut String) {
        // Russian ended a word with a silent hard sign until 1918.
        if self == Self::Loose
            && out[start..].strip_suffix('ъ').is_some_and(|rest| !rest.is_empty())
        {
            out.pop();
        }
        let is_composed =
            |letter| matches!(letter, '\0'..='\x7F' | 'À'..='ÿ' | 'α'..='ώ' | 'а'..='џ');
        let word = out[start..].chars();
        if !word.clone().all(is_composed) && is_nfkc_quick(word) != IsNormalized::Yes {
            let composed: String = out[start..].nfkc().collect();
            out.replace_range(start.., &composed);
        }
    }
}

/// Whether `word` has only common letters of one script, each of which folds by itself.
fn is_plain(word: &str) -> bool {
    let is_latin = |letter| {
        matches!(letter, 'a'..='z' | 'A'..='Z' | '0'..='9' | '\'' | '’' | 'À'..='ĝ' | 'Ġ'..='į' | 'Ĵ'..='ľ')
            || matches!(letter, 'Ł'..='ň' | 'Ŋ'..='ž')
    };
    let is_other = |letter| {
        matches!(letter, '\u{38E}'..='Ρ' | 'Τ'..='ρ' | 'σ'..='\u{3CE}' | 'ἀ'..='ᾼ' | 'ῂ'..='ῌ')
            || matches!(letter, 'ῐ'..='\u{1FDB}' | 'ῠ'..='\u{1FE3}' | 'ῥ'..='Ῥ' | 'ῲ'..='ῼ')
            || matches!(letter, 'Ѐ'..='ѿ' | '\u{591}'..='\u{5EA}')
            || matches!(letter, 'ء'..='غ' | 'ف'..='و' | 'ي'..='\u{652}' | '\u{900}'..='\u{FFF}')
            || matches!(letter, 'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{3400}'..='\u{9FFF}' | '가'..='힣')
    };
    // A sigma's form depends on its place.
    let inner = word.strip_prefix('Σ').unwrap_or(word);
    word.chars().all(is_latin)
        || inner.strip_suffix(['ς', 'ى']).unwrap_or(inner).chars().all(is_other)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn the_shortcuts_equal_full_folding() {
        let letters = ('\0'..'\u{1000}').chain('\u{1F00}'..'\u{3500}');
        let frames = [("", ""), ("ä", "I"), ("Ж", "ъ"), ("λ", "ς"), ("V", ""), ("Σ", "ى")];
        for (letter, (before, after), folding) in
            iproduct!(letters, frames, [Folding::Case, Folding::Loose])
        {
            let (word, mut full) = (format!("{before}{letter}{after}"), String::new());
            folding.fold_any(&word, &mut full);
            assert_eq!(folding.folded(&word), full, "{word:?}");
        }
    }
}
