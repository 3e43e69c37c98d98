//! Glyphs to lines. A PDF need not have spaces, and has Hebrew and Arabic from left to right.

use itertools::Itertools;

use super::clusters::{clusters, direction};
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
    let upright =
        turns.iter().max_by_key(|&(turn, count)| (count, u8::MAX - turn)).map(|(turn, _)| *turn);
    let mut pieces = Vec::new();
    for row in clusters(&drawn.glyphs).chunk_by_mut(shares_line) {
        let is_backwards = row.iter().any(|glyph| direction(glyph) == Some(true));
        if is_backwards
            || row.windows(2).any(|pair| pair[1].left < pair[0].left - GUTTER * pair[0].size)
        {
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

fn shares_line(a: &Glyph, b: &Glyph) -> bool {
    let (step, smaller) = ((a.depth - b.depth).abs(), a.size.min(b.size));
    let returns = b.left < a.left - GUTTER * smaller && step > 0.7 * smaller;
    (a.turn, a.is_furniture) == (b.turn, b.is_furniture)
        && step <= 0.7 * a.size.max(b.size)
        && !returns
}

/// The parts of a row between wide gaps, each with whether it only counts the lines.
fn columns(row: &[Glyph]) -> Vec<(&[Glyph], bool)> {
    let runs = Vec::from_iter(row.chunk_by(|a, b| b.left - a.right < GUTTER * a.size.max(b.size)));
    let counts_lines = |run: &[Glyph]| {
        let number =
            String::from_iter(run.iter().take(6).map(|glyph| glyph.text.trim())).parse::<u16>();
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
    let usual =
        *inked.iter().sorted_by(|a, b| a.size.total_cmp(&b.size)).nth(inked.len() * 3 / 5)?;
    let blank = Glyph { text: " ".to_owned(), ..usual.clone() };
    let gap = |(a, b): (&Glyph, &Glyph)| (b.left - a.right) / a.size.min(b.size).max(f32::EPSILON);
    // Letters may be spaced out for emphasis. A line that has spaces needs few more.
    let gaps = Vec::from_iter(glyphs.iter().tuple_windows().map(gap).sorted_by(f32::total_cmp));
    let spacing = gaps
        .get(gaps.len() / 2)
        .filter(|_| gaps.len() >= 4)
        .map_or(0.0, |gap| gap.clamp(0.0, 0.25));
    let mut spaced = Vec::with_capacity(glyphs.len());
    for (at, glyph) in glyphs.iter().enumerate() {
        spaced
            .extend((at > 0 && gap((&glyphs[at - 1], glyph)) > spacing + SPACE).then_some(&blank));
        spaced.push(glyph);
    }
    let is_backwards = into_reading_order(&mut spaced);

    let left = inked.iter().map(|glyph| glyph.left).fold(usual.left, f32::min);
    let right = inked.iter().map(|glyph| glyph.right).fold(usual.right, f32::max);
    let mut marks = Marks { left, right, ..Marks::default() };
    let is_raised = |glyph: &Glyph| {
        glyph.size < 0.86 * usual.size
            && glyph.depth < usual.depth - 0.15 * usual.size
            && glyph.text != " "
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
        if wording.contains(char::is_alphabetic)
            && text.ends_with(char::is_alphanumeric)
            && !is_roman(&wording)
        {
            text += &wording;
        } else {
            text += " ";
        }
    }
    let text = text.split(' ').filter(|word| !word.is_empty()).join(" ");
    // A row of dots leads from a title to its page.
    let before_number = text.trim_end_matches(char::is_numeric);
    let is_entry =
        before_number.len() < text.len() && before_number.replace(' ', "").ends_with(".....");
    let aside = aside.or(is_entry.then_some(Aside::Contents));
    let depth = Some(if is_upright { usual.depth } else { 0.0 });
    Some(Piece { line: Line { text, depth, size: usual.size, aside }, marks, is_backwards })
}

fn is_roman(wording: &str) -> bool {
    wording.chars().all(|sign| "ivx".contains(sign))
}

/// Turns glyphs from left to right into their written order, and says whether most run backwards.
fn into_reading_order(glyphs: &mut [&Glyph]) -> bool {
    let directions =
        Vec::from_iter(glyphs.iter().enumerate().filter_map(|(at, it)| Some((at, direction(it)?))));
    let is_backwards =
        2 * directions.iter().filter(|(_, is_backwards)| *is_backwards).count() > directions.len();
    for run in directions.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != is_backwards) {
        glyphs[run[0].0..=run[run.len() - 1].0].reverse();
    }
    if is_backwards {
        glyphs.reverse();
    }
    is_backwards
}
