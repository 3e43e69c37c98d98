//! The letters that copies of one text exchange freely.

use std::sync::LazyLock;

use foldhash::HashMap;
use hanconv::RawDictionary;

pub(crate) fn is_diacritic(character: char) -> bool {
    matches!(character,
        '\u{300}'..='\u{36F}' | '\u{483}'..='\u{487}' | '\u{591}'..='\u{5C7}'
        | '\u{610}'..='\u{61A}' | '\u{64B}'..='\u{65F}' | '\u{670}' | '\u{6D6}'..='\u{6ED}'
        | '\u{730}'..='\u{74A}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}'
        | '\u{FE00}'..='\u{FE2F}')
}

/// Appends what stands for a `letter` in lower case.
#[inline]
pub(super) fn push(letter: char, out: &mut String) {
    match letter {
        '\'' => {}
        'v' => out.push('u'),
        'j' => out.push('i'),
        '\0'..='\x7F' => out.push(letter),
        _ if is_diacritic(letter) => {}
        '\u{3400}'..='\u{9FFF}' | '\u{20000}'.. => out.push(*HAN.get(&letter).unwrap_or(&letter)),
        _ => match modern(letter) {
            Some(letters) => out.push_str(letters),
            None => out.push(letter),
        },
    }
}

#[rustfmt::skip]
fn modern(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ı' | 'ȷ' => "i", 'æ' => "ae", 'œ' => "oe", 'þ' | 'ð' => "th", 'ƿ' => "w", 'ȝ' => "y",
        'ꝺ' => "d", 'ꝼ' => "f", 'ᵹ' => "g", 'ꝛ' | 'ꞃ' => "r", 'ꞅ' => "s", 'ꞇ' => "t", 'ꝩ' => "u",
        'ꜳ' => "aa", 'ꜵ' => "ao", 'ꜷ' | 'ꜹ' => "au", 'ꜽ' => "ay", 'ꝏ' => "oo",
        'ς' => "σ", 'ϛ' => "στ", 'ȣ' => "ου", 'ϗ' => "και",
        'ѣ' | 'є' => "е", 'і' | 'ѵ' | 'ꙇ' => "и", 'ѳ' => "ф", 'ѡ' | 'ѻ' | 'ꙍ' => "о", 'ѿ' => "от",
        'ѹ' | 'ꙋ' | 'ѫ' => "у", 'ѧ' | 'ꙗ' => "я", 'ѕ' | 'ꙁ' | 'ꙃ' => "з", 'ꙑ' => "ы", 'ѯ' => "кс",
        'ѱ' => "пс",
        'ך' => "כ", 'ם' => "מ", 'ן' => "נ", 'ף' => "פ", 'ץ' => "צ", 'ٱ' => "ا", 'ى' => "ي",
        _ => return None,
    })
}

/// For each traditional, Japanese or regional character, the one that stands for all its variants:
/// the simplified one, if there is any. The tables are those of Open Chinese Convert.
static HAN: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    const SIMPLIFIED: &str = RawDictionary::TSCharacters.text();
    const REGIONAL: [&str; 3] = [
        RawDictionary::JPVariants.text(),
        RawDictionary::TWVariants.text(),
        RawDictionary::HKVariants.text(),
    ];
    let pairs = |table: &'static str| {
        table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
            let mut characters = line.chars().filter(|sign| !sign.is_whitespace());
            characters.next().zip(characters.next())
        })
    };
    let root = |links: &HashMap<char, char>, character| {
        std::iter::successors(Some(character), |last| links.get(last).copied()).last()
    };
    let mut links = HashMap::default();
    let regional = REGIONAL.into_iter().flat_map(pairs).map(|(usual, variant)| (variant, usual));
    for (variant, usual) in pairs(SIMPLIFIED).chain(regional) {
        let roots = root(&links, variant).zip(root(&links, usual));
        links.extend(roots.filter(|(variant, usual)| variant != usual));
    }
    links.keys().filter_map(|&variant| Some((variant, root(&links, variant)?))).collect()
});
