//! Which marks on a word belong to its spelling.

use siglum_text::Folding;
use unicode_normalization::UnicodeNormalization;

const CANTILLATION: std::ops::RangeInclusive<char> = '\u{591}'..='\u{5AF}';
const METEG: char = '\u{5BD}';
const GRAVE: char = '\u{300}';
const ACUTE: char = '\u{301}';
const BREATHINGS: [char; 2] = ['\u{313}', '\u{314}'];

/// A word without its case, and without the marks that only its place in the sentence gives it: Hebrew's
/// cantillation, and Greek's grave for an acute.
pub(super) fn spelling(word: &str) -> String {
    let is_greek =
        word.contains(|letter| matches!(letter, '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}'));
    let marks = word.nfd().filter(|&mark| mark != METEG && !CANTILLATION.contains(&mark));
    Folding::Case.folded(&String::from_iter(
        marks.map(|mark| if is_greek && mark == GRAVE { ACUTE } else { mark }),
    ))
}

/// A rough breathing is a letter, so εἷς and εἰς are two words.
pub(super) fn are_breathed_otherwise(first: &str, second: &str) -> bool {
    let [first, second] =
        [first, second].map(|word| word.nfd().find(|mark| BREATHINGS.contains(mark)));
    first.zip(second).is_some_and(|(first, second)| first != second)
}

#[cfg(test)]
mod tests {
    use crate::EditKind::{Changed, Kept};
    use crate::collate;

    #[test]
    fn only_a_spelling_is_called_one() {
        for (first, second, expected) in [
            ("וַיְהִי֩", "וַיְהִ֤י", (Kept, false)),
            ("וַיְהִי", "וִיהִי", (Kept, true)),
            ("αὐτὸν", "αὐτόν", (Kept, false)),
            ("εἷς", "εἰς", (Changed, false)),
            ("εἷς", "εις", (Kept, true)),
            ("élève", "éléve", (Kept, true)),
        ] {
            let edits = collate(first, second, &Default::default());
            assert_eq!((edits[0].kind, edits[0].respelt), expected, "{first} {second}");
        }
    }
}
