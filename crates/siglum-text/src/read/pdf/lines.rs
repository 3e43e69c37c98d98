//! Glyphs to lines. A PDF need not have spaces, and has Hebrew and Arabic from left to right.

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::glyphs::{Drawn, Glyph};
use crate::read::draft::Aside;
use crate::read::pages::Line;

/// Gaps, in sizes of type: between words, and between columns.
const SPACE: f32 = 0.15;
const GUTTER: f32 = 1.4;
/// A column's line has so many glyphs. Less is a speaker, a number or a cell.
const COLUMN: usize = 12;

/// A line within one column.
pub(super) struct Piece {
    pub(super) line: Line,
    pub(super) marks: Marks,
    pub(super) is_backwards: bool,
}

/// What tells a note from the text.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) left: f32,
    pub(super) right: f32,
    /// The raised signs that open it.
    pub(super) opening: Option<String>,
    /// The raised signs that follow a word.
    pub(super) calls: Vec<String>,
}

pub(super) fn pieces(drawn: &Drawn) -> Vec<Piece> {
    let turns = drawn.glyphs.iter().filter_map(|glyph| glyph.turn).counts();
    let upright = turns.iter().max_by_key(|&(turn, count)| (count, u8::MAX - turn)).map(|(turn, _)| *turn);
    let mut pieces = Vec::new();
    for row in clusters(&drawn.glyphs).chunk_by_mut(shares_line) {
        let is_backwards = row.iter().any(|glyph| direction(glyph) == Some(true));
        if is_backwards || row.windows(2).any(|pair| pair[1].left < pair[0].left - GUTTER * pair[0].size) {
            row.sort_by(|a, b| a.left.total_cmp(&b.left));
        }
        let is_stray = row[0].is_furniture || row[0].turn != upright;
        for (glyphs, is_number) in columns(row) {
            let aside = (is_stray || is_number).then_some(Aside::Furniture);
            pieces.extend(piece(glyphs, aside, row[0].turn == upright));
        }
    }
    pieces
}

/// Joins accents to their letters, and drops the second stroke of a false bold.
fn clusters(glyphs: &[Glyph]) -> Vec<Glyph> {
    let overlap = |a: &Glyph, b: &Glyph| {
        let shared = a.right.min(b.right) - a.left.max(b.left);
        (a.depth - b.depth).abs() < 0.6 * a.size && shared > 0.5 * (a.right - a.left).min(b.right - b.left)
    };
    let mut found: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    for glyph in glyphs {
        match found.last_mut() {
            Some(last) if glyph.text.chars().all(is_combining_mark) && glyph.right - glyph.left < 0.1 * glyph.size && last.text != " " => last.text += &glyph.text,
            Some(last) if last.text == glyph.text && overlap(last, glyph) && (last.left - glyph.left).abs() < 0.08 * last.size && (last.depth - glyph.depth).abs() < 0.08 * last.size => {}
            Some(last) if let Some(mark) = accent(last).filter(|_| overlap(last, glyph)) => {
                *last = Glyph { text: glyph.text.replace('ı', "i").chars().chain([mark]).nfc().collect(), ..glyph.clone() };
            }
            Some(last) if let Some(mark) = accent(glyph).filter(|_| overlap(last, glyph)) => {
                last.text = last.text.chars().chain([mark]).nfc().collect();
            }
            _ => found.push(glyph.clone()),
        }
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
        sign => sign.nfkd().collect_tuple().filter(|&(space, _)| space == ' ').map(|(_, mark)| mark),
    }
}

fn shares_line(a: &Glyph, b: &Glyph) -> bool {
    let (step, smaller) = ((a.depth - b.depth).abs(), a.size.min(b.size));
    let returns = b.left < a.left - GUTTER * smaller && step > 0.7 * smaller;
    (a.turn, a.is_furniture) == (b.turn, b.is_furniture) && step <= 0.7 * a.size.max(b.size) && !returns
}

/// Whether it is written from right to left, if it has a direction of its own.
fn direction(glyph: &Glyph) -> Option<bool> {
    glyph.text.chars().find_map(|letter| match CodePointMapData::<BidiClass>::new().get(letter) {
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
        BidiClass::LeftToRight | BidiClass::EuropeanNumber | BidiClass::ArabicNumber => Some(false),
        _ => None,
    })
}

/// The parts of a row between wide gaps, each with whether it only counts the lines.
fn columns(row: &[Glyph]) -> Vec<(&[Glyph], bool)> {
    let runs = Vec::from_iter(row.chunk_by(|a, b| b.left - a.right < GUTTER * a.size.max(b.size)));
    let counts_lines = |run: &[Glyph]| {
        let number = String::from_iter(run.iter().take(6).map(|glyph| glyph.text.trim())).parse::<u16>();
        runs.len() > 1 && run.len() < 6 && number.is_ok_and(|number| number % 5 == 0)
    };
    let (mut found, mut start, mut end) = (Vec::new(), 0, 0);
    for (at, run) in runs.iter().enumerate() {
        let is_number = (at == 0 || at + 1 == runs.len()) && counts_lines(run);
        if is_number || (end - start >= COLUMN && run.len() >= COLUMN) {
            found.push((&row[start..end], false));
            start = end;
        }
        end += run.len();
        if is_number {
            found.push((&row[start..end], true));
            start = end;
        }
    }
    found.push((&row[start..], false));
    found
}

fn piece(glyphs: &[Glyph], aside: Option<Aside>, is_upright: bool) -> Option<Piece> {
    let inked = Vec::from_iter(glyphs.iter().filter(|glyph| !glyph.text.trim().is_empty()));
    let usual = *inked.iter().sorted_by(|a, b| a.size.total_cmp(&b.size)).nth(inked.len() * 3 / 5)?;
    let blank = Glyph { text: " ".to_owned(), ..usual.clone() };
    let gap = |(a, b): (&Glyph, &Glyph)| (b.left - a.right) / a.size.min(b.size).max(f32::EPSILON);
    // Letters may be spaced out for emphasis. A line that has spaces needs few more.
    let gaps = Vec::from_iter(glyphs.iter().tuple_windows().map(gap).sorted_by(f32::total_cmp));
    let spacing = gaps.get(gaps.len() / 2).filter(|_| gaps.len() >= 4).map_or(0.0, |gap| gap.clamp(0.0, 0.25));
    let mut spaced = Vec::with_capacity(glyphs.len());
    for (at, glyph) in glyphs.iter().enumerate() {
        spaced.extend((at > 0 && gap((&glyphs[at - 1], glyph)) > spacing + SPACE).then_some(&blank));
        spaced.push(glyph);
    }
    let is_backwards = into_reading_order(&mut spaced);

    let left = inked.iter().map(|glyph| glyph.left).fold(usual.left, f32::min);
    let right = inked.iter().map(|glyph| glyph.right).fold(usual.right, f32::max);
    let mut marks = Marks { left, right, ..Marks::default() };
    let is_raised = |glyph: &Glyph| {
        glyph.size < 0.86 * usual.size && glyph.depth < usual.depth - 0.15 * usual.size && glyph.text != " "
    };
    let mut text = String::new();
    for run in spaced.chunk_by(|a, b| is_raised(a) == is_raised(b)) {
        let wording = String::from_iter(run.iter().map(|glyph| glyph.text.as_str()));
        if !is_raised(run[0]) {
            text += &wording;
            continue;
        }
        if text.trim().is_empty() {
            marks.opening = Some(wording.clone());
        } else if !text.ends_with(' ') {
            marks.calls.push(wording.clone());
        }
        // Raised letters may end a word, as in Mlle or 1st. After punctuation they call a note.
        if wording.contains(char::is_alphabetic) && text.ends_with(char::is_alphanumeric) && !is_roman(&wording) {
            text += &wording;
        } else {
            text += " ";
        }
    }
    let text = text.split(' ').filter(|word| !word.is_empty()).join(" ");
    let depth = Some(if is_upright { usual.depth } else { 0.0 });
    Some(Piece { line: Line { text, depth, size: usual.size, aside }, marks, is_backwards })
}

fn is_roman(wording: &str) -> bool {
    wording.chars().all(|sign| "ivx".contains(sign))
}

/// Turns glyphs from left to right into their written order, and says whether most run backwards.
fn into_reading_order(glyphs: &mut [&Glyph]) -> bool {
    let directions = Vec::from_iter(glyphs.iter().enumerate().filter_map(|(at, it)| Some((at, direction(it)?))));
    let is_backwards = 2 * directions.iter().filter(|(_, is_backwards)| *is_backwards).count() > directions.len();
    for run in directions.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != is_backwards) {
        glyphs[run[0].0..=run[run.len() - 1].0].reverse();
    }
    if is_backwards {
        glyphs.reverse();
    }
    is_backwards
}
