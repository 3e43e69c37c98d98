//! Finds running heads and page numbers: lines at a page's edge that recur, or count the pages.

use foldhash::HashMap;
use itertools::Itertools;

use super::{Line, Page};
use crate::read::draft::Aside;

/// A head recurs within so many pages, since left and right pages differ.
const NEAR: usize = 2;
/// A gap of so many lines sets a row apart from the text.
const APART: f32 = 1.35;
/// Type that is so much larger than the text's is a heading.
const LARGER: f32 = 1.1;
const LONGEST_HEAD: usize = 120;
/// Rows at one edge, and lines in one row.
const MOST_ROWS: usize = 2;
const MOST_LINES: usize = 4;

/// The measures of a book's running text.
#[derive(Clone, Copy)]
pub(in crate::read) struct Scale {
    /// From one line to the next.
    pub(in crate::read) pitch: f32,
    pub(in crate::read) size: f32,
}

impl Scale {
    pub(in crate::read) fn of(pages: &[Page]) -> Self {
        let steps = pages.iter().flat_map(|page| page.lines.iter().tuple_windows());
        let steps = steps
            .filter_map(|(a, b)| Some(b.depth? - a.depth?).filter(|step| *step > 0.5 * b.size));
        let steps = Vec::from_iter(steps.sorted_by(f32::total_cmp));
        // Notes may outweigh the text, so its size is the largest that much of the book has.
        let lines = pages.iter().flat_map(|page| &page.lines);
        let mut rest = lines.clone().map(|line| line.text.len()).sum::<usize>() * 3 / 10;
        let size = lines.sorted_by(|a, b| b.size.total_cmp(&a.size)).find(|line| {
            rest = rest.saturating_sub(line.text.len());
            rest == 0
        });
        let size = size.map_or(0.0, |line| line.size);
        let usual = steps.iter().filter(|&&step| step >= size).collect_vec();
        Self { pitch: usual.get(usual.len() / 3).map_or(size, |&&step| step), size }
    }
}

/// A line near the top or the bottom.
struct Edge {
    line: usize,
    is_top: bool,
    is_apart: bool,
    /// Whether nothing stands between it and the edge.
    is_outermost: bool,
    depth: f32,
    letters: String,
    /// Those that may be the page's.
    numbers: Vec<i64>,
}

fn edges(page: &Page, scale: Scale) -> Vec<Edge> {
    let has_depths = page.lines.iter().all(|line| line.depth.is_some()) && scale.pitch > 0.0;
    let depth = |at: usize| page.lines[at].depth.filter(|_| has_depths).unwrap_or(at as f32);
    let pitch = if has_depths { scale.pitch } else { 1.0 };
    let order =
        Vec::from_iter((0..page.lines.len()).sorted_by(|&a, &b| depth(a).total_cmp(&depth(b))));
    let mut rows = Vec::from_iter(order.chunk_by(|&a, &b| depth(b) - depth(a) < 0.5 * pitch));
    let mut found = Vec::new();
    for is_top in [true, false] {
        let is_apart = |row: usize| match rows.get(row + 1) {
            Some(next) if has_depths => {
                (depth(next[0]) - depth(rows[row][0])).abs() > APART * pitch
            }
            _ => row == 0,
        };
        let apart = (0..MOST_ROWS.min(rows.len())).rfind(|&row| is_apart(row));
        for &at in
            rows.iter().take(apart.unwrap_or(0) + 1).flat_map(|row| row.iter().take(MOST_LINES))
        {
            let Line { text, size, aside, .. } = &page.lines[at];
            if *size <= LARGER * scale.size
                && text.chars().count() <= LONGEST_HEAD
                && aside.is_none_or(|it| it == Aside::Furniture)
            {
                let letters =
                    String::from_iter(text.chars().filter(|it| it.is_alphabetic())).to_lowercase();
                let is_apart = apart.is_some() || aside.is_some();
                let depth = if has_depths { depth(at) / pitch } else { 0.0 };
                let is_outermost = rows[0].contains(&at);
                found.push(Edge {
                    line: at,
                    is_top,
                    is_apart,
                    is_outermost,
                    depth,
                    letters,
                    numbers: numbers(text),
                });
            }
        }
        rows.reverse();
    }
    found
}

/// The first number of a line that opens or ends with one. A numbered paragraph's has a stop.
fn numbers(text: &str) -> Vec<i64> {
    let number =
        |piece: &str| piece.trim_matches(['[', ']', '(', ')', '-', '–', '—']).parse::<u16>().ok();
    let pieces =
        Vec::from_iter(text.split_whitespace().filter(|it| it.contains(char::is_alphanumeric)));
    let is_short = pieces.len() <= 4;
    let outer =
        pieces.iter().enumerate().filter(|&(at, _)| is_short || at == 0 || at + 1 == pieces.len());
    outer.filter_map(|(_, piece)| number(piece)).map(i64::from).collect()
}

fn is_only_a_number(edge: &Edge, line: &Line) -> bool {
    let is_roman = line.text.len() <= 6 && line.text.chars().all(|sign| "ivxl".contains(sign));
    is_roman || (edge.letters.is_empty() && !edge.numbers.is_empty())
}

/// Also gives the pages their printed numbers.
pub(in crate::read) fn mark_furniture(pages: &mut [Page], scale: Scale) {
    let edges = Vec::from_iter(pages.iter().map(|page| edges(page, scale)));
    let letters = edges.iter().flat_map(|own| own.iter().map(|edge| &edge.letters).unique());
    let pages_with = letters.counts();
    let mut found = Vec::new();
    let mut offsets = vec![None; pages.len()];
    for (at, own) in edges.iter().enumerate() {
        let near =
            (at.saturating_sub(NEAR)..pages.len().min(at + NEAR + 1)).filter(|&other| other != at);
        let near =
            || near.clone().flat_map(|other| edges[other].iter().map(move |edge| (other, edge)));
        for edge in own {
            let line = &pages[at].lines[edge.line];
            let is_number = is_only_a_number(edge, line);
            // Pages that are alike throughout show no head.
            let differs = |other: usize| {
                let wording = |page: usize| {
                    pages[page].lines.iter().map(|line| line.text.replace(char::is_numeric, ""))
                };
                !wording(at).eq(wording(other))
            };
            let recurs = !edge.letters.is_empty()
                && (edge.is_apart || 2 * pages_with[&edge.letters] > pages.len().max(2))
                && near().any(|(other, it)| {
                    (&it.letters, it.is_top) == (&edge.letters, edge.is_top)
                        && (it.depth - edge.depth).abs() < 2.0
                        && differs(other)
                });
            // At the foot, a line that opens with a number is more likely a note.
            let may_count = is_number
                || recurs
                || line.aside.is_some()
                || (edge.is_apart && edge.is_top && edge.is_outermost);
            let counted = edge.numbers.iter().map(|number| number - at as i64).find(|offset| {
                let agrees = |(other, it): (usize, &Edge)| {
                    it.numbers.contains(&(offset + other as i64))
                        && (it.is_apart || it.letters.is_empty() || it.letters == edge.letters)
                };
                let is_lone_foot = pages.len() == 1
                    && *offset == 1
                    && edge.is_apart
                    && edge.is_outermost
                    && !edge.is_top;
                (may_count && near().any(agrees))
                    || (is_lone_foot && edge.letters.chars().count() <= 6)
            });
            offsets[at] = offsets[at].or(counted);
            if recurs || counted.is_some() || (is_number && edge.is_apart) {
                found.push((at, edge));
            }
        }
    }
    // A head that changes with every page stands where the others do.
    let slot = |edge: &Edge| (edge.is_top, (edge.depth * 4.0).round() as i64);
    let mut slots = HashMap::<_, usize>::default();
    found
        .iter()
        .map(|&(at, edge)| (at, slot(edge)))
        .unique()
        .for_each(|(_, slot)| *slots.entry(slot).or_default() += 1);
    let is_in_slot = |edge: &Edge| {
        scale.size > 0.0
            && edge.is_apart
            && slots.get(&slot(edge)).is_some_and(|&count| 2 * count >= pages.len().max(4))
    };
    let all = edges.iter().enumerate().flat_map(|(at, own)| own.iter().map(move |edge| (at, edge)));
    let in_slots = Vec::from_iter(all.filter(|(_, edge)| is_in_slot(edge)));
    for (at, edge) in found.into_iter().chain(in_slots) {
        pages[at].lines[edge.line].aside = Some(Aside::Furniture);
    }
    number(pages, &offsets);
}

/// `offsets` are from a page's place to its number, where that is printed.
fn number(pages: &mut [Page], offsets: &[Option<i64>]) {
    // A few chapters that happen to open on successive pages do not number the book.
    let Some(mut offset) = offsets.iter().flatten().next().copied() else { return };
    if 3 * offsets.iter().flatten().count() < pages.len() {
        return;
    }
    for ((page, own), place) in pages.iter_mut().zip(offsets).zip(0..) {
        offset = own.unwrap_or(offset);
        let counted = Some(place + offset).filter(|&number| number > 0);
        page.printed = page.printed.take().or(counted.map(|number| number.to_string()));
    }
}
