//! Joins accents and vowel points to their letters, and drops the second stroke of a false bold.

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::glyphs::Glyph;

pub(super) fn clusters(glyphs: &[Glyph]) -> Vec<Glyph> {
    let overlap = |a: &Glyph, b: &Glyph| {
        let shared = a.right.min(b.right) - a.left.max(b.left);
        (a.depth - b.depth).abs() < 0.6 * a.size
            && shared > 0.5 * (a.right - a.left).min(b.right - b.left)
    };
    let coincide = |a: &Glyph, b: &Glyph| {
        (a.left - b.left).abs().max((a.depth - b.depth).abs()) < 0.08 * a.size
    };
    let mut found: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    for glyph in with_marks(glyphs) {
        match found.last_mut().filter(|last| overlap(last, &glyph)) {
            Some(last) if last.text == glyph.text && coincide(last, &glyph) => {}
            Some(last) if let Some(mark) = accent(last) => {
                *last = Glyph {
                    text: glyph.text.replace('ı', "i").chars().chain([mark]).nfc().collect(),
                    ..glyph
                };
            }
            Some(last) if let Some(mark) = accent(&glyph) => {
                last.text = last.text.chars().chain([mark]).nfc().collect();
            }
            _ => found.push(glyph),
        }
    }
    found
}

fn is_mark(glyph: &Glyph) -> bool {
    glyph.text.chars().all(is_combining_mark) && glyph.right - glyph.left < 0.1 * glyph.size
}

/// The glyphs that take room, each with its marks. A program that draws Hebrew from left to right
/// may turn everything round, so that a mark comes before its letter.
fn with_marks(glyphs: &[Glyph]) -> Vec<Glyph> {
    let bases = Vec::from_iter(glyphs.iter().positions(|glyph| !is_mark(glyph)));
    let vote = |(&before, &after): (&usize, &usize)| {
        let holds = |base: usize, mark: &Glyph| {
            let Glyph { left, right, size, .. } = glyphs[base];
            i64::from(
                direction(&glyphs[base]) == Some(true)
                    && (left - 0.05 * size..right - 0.05 * size).contains(&mark.left),
            )
        };
        glyphs[before + 1..after]
            .iter()
            .map(|mark| holds(after, mark) - holds(before, mark))
            .sum::<i64>()
    };
    let marks_precede = bases.iter().tuple_windows().map(vote).sum::<i64>() > 0;
    let mut found: Vec<Glyph> = Vec::with_capacity(bases.len());
    for run in glyphs.split_inclusive(|glyph| !is_mark(glyph)) {
        let (marks, base) = run.split_at(run.iter().take_while(|glyph| is_mark(glyph)).count());
        let is_own = marks_precede && base.iter().any(|base| direction(base) == Some(true));
        found.extend(base.iter().filter(|_| is_own).cloned());
        if let Some(owner) = found.last_mut() {
            owner.text.extend(marks.iter().map(|mark| mark.text.as_str()));
        }
        found.extend(base.iter().filter(|_| !is_own).cloned());
    }
    found
}

/// The combining form of an accent that TeX sets as a glyph of its own.
fn accent(glyph: &Glyph) -> Option<char> {
    match glyph.text.chars().exactly_one().ok()? {
        '`' => Some('\u{300}'),
        'ˆ' => Some('\u{302}'),
        'ˇ' => Some('\u{30C}'),
        sign if sign.is_ascii() => None,
        sign => {
            sign.nfkd().collect_tuple().filter(|&(space, _)| space == ' ').map(|(_, mark)| mark)
        }
    }
}

/// Whether it is written from right to left, if it has a direction of its own.
pub(super) fn direction(glyph: &Glyph) -> Option<bool> {
    glyph.text.chars().find_map(|letter| match CodePointMapData::<BidiClass>::new().get(letter) {
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
        BidiClass::LeftToRight | BidiClass::EuropeanNumber | BidiClass::ArabicNumber => Some(false),
        _ => None,
    })
}
