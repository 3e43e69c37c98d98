//! One side of a row: its wording, with the words marked and each unit's reference where it starts.

use std::ops::Range;

use maud::{Markup, html};
use siglum_core::wording::cite;
use siglum_reuse::{Edit, EditKind};
use siglum_text::{Text, Unit};

pub(super) struct Side<'a> {
    text: &'a Text,
    units: &'a [Unit],
    /// In order.
    words: Vec<(Range<usize>, Mark)>,
    /// Whether a unit's reference is printed whole, as where no citation stands above it.
    cites_in_full: bool,
    /// The reference with which a citation above the cell begins, and which is not printed again.
    cited_above: Option<&'a String>,
}

#[derive(Clone, Copy, PartialEq)]
struct Mark {
    kind: EditKind,
    is_respelt: bool,
    /// The number that it shares with its partner.
    couple: Option<usize>,
}

impl<'a> Side<'a> {
    /// `side` is 0 for the source of the `edits`, and 1 for the target. They count bytes of the whole texts.
    pub(super) fn new(text: &'a Text, units: &'a [Unit], edits: &[Edit], side: usize) -> Self {
        let word = |(edit, couple): (&Edit, usize)| {
            let mark = Mark { kind: edit.kind, is_respelt: edit.respelt, couple: Some(couple) };
            Some(([&edit.source, &edit.target][side].clone()?, mark))
        };
        let mut words = Vec::from_iter(edits.iter().zip(1..).filter_map(word));
        words.sort_unstable_by_key(|(span, _)| span.start);
        Self { text, units, words, cites_in_full: false, cited_above: None }
    }

    /// Numbers are for a few words in any order, and would clutter a passage.
    pub(super) fn numbered(mut self, is_numbered: bool) -> Self {
        let marks = self.words.iter_mut().map(|(_, mark)| mark);
        marks
            .filter(|mark| !is_numbered && mark.kind != EditKind::Translated)
            .for_each(|mark| mark.couple = None);
        self
    }

    pub(super) fn under(self, cited_above: Option<&'a String>) -> Self {
        Self { cited_above, ..self }
    }

    pub(super) fn citing_in_full(self) -> Self {
        Self { cites_in_full: true, ..self.numbered(false) }
    }

    /// Some `parts` of the text as one cell. It `opens` the passage unless it goes on from a cell above.
    pub(super) fn cell(&self, parts: &[Range<usize>], opens: bool) -> Markup {
        let wording = parts.first().and_then(|part| self.text.content().get(part.clone()));
        html! {
            p dir=(direction(wording.unwrap_or_default())) {
                @for part in parts { (self.part(part.clone(), opens)) @if parts.len() > 1 { " " } }
            }
        }
    }

    fn part(&self, part: Range<usize>, opens: bool) -> Markup {
        let later = &self.units[self.units.partition_point(|unit| unit.span.end <= part.start)..];
        let touched = &later[..later.iter().take_while(|unit| unit.span.start < part.end).count()];
        let start =
            |at: usize| touched.get(at).map_or(part.end, |unit| unit.span.start.max(part.start));
        html! {
            (self.marked(part.start..start(0)))
            @for (at, unit) in touched.iter().enumerate() {
                @if opens || unit.span.start >= part.start { (self.reference(unit, at == 0 && opens && self.is_cited_above(unit))) }
                (self.marked(start(at)..start(at + 1)))
            }
        }
    }

    fn is_cited_above(&self, unit: &Unit) -> bool {
        self.cited_above == Some(&unit.reference)
    }

    /// The reference as it is printed and, for a browser's Find and the page's script, as it is typed.
    fn reference(&self, unit: &Unit, is_unseen: bool) -> Markup {
        let whole = cite(self.text.id(), &[&unit.reference]);
        let numbers = unit.reference.trim_start_matches(|letter: char| !letter.is_numeric());
        let mut levels = numbers.rmatch_indices(['.', ' ']).map(|(at, _)| at + 1);
        let short = levels.nth(1).map_or(numbers, |start| &numbers[start..]);
        let printed = if is_unseen {
            ""
        } else if self.cites_in_full {
            &whole
        } else if short.is_empty() {
            &unit.reference
        } else {
            short
        };
        html! { bdi.ref { (printed) span.typed aria-hidden="true" { (as_typed(&whole)) } } " " }
    }

    fn marked(&self, part: Range<usize>) -> Markup {
        let wording = |bytes: Range<usize>| self.text.content().get(bytes).unwrap_or_default();
        let [first, last] = [part.start, part.end]
            .map(|at| self.words.partition_point(|(span, _)| span.start < at));
        // A path leaves unshared words out, and a mark must not run over them.
        let adjoin = |a: &(Range<usize>, Mark), b: &(Range<usize>, Mark)| {
            a.1 == b.1 && !wording(a.0.end..b.0.start).contains(char::is_alphanumeric)
        };
        let mut end = part.start;
        let runs = Vec::from_iter(self.words[first..last].chunk_by(adjoin).map(|run| {
            let (start, before) = (
                run[0].0.start,
                std::mem::replace(&mut end, run[run.len() - 1].0.end.min(part.end)),
            );
            (wording(before..start), wording(start..end), run[0].1)
        }));
        html! {
            @for (between, run, Mark { kind, is_respelt, couple }) in runs {
                (between)
                @let class = is_respelt.then_some("respelt");
                @match kind {
                    EditKind::Kept => { b class=[class] data-couple=[couple] { (run) } },
                    EditKind::Changed => { u data-couple=[couple] { (run) } },
                    EditKind::Moved => { i class=[class] data-couple=[couple] { (run) } },
                    EditKind::Translated => { b data-with=[couple] { (run) } },
                    _ => { (run) },
                }
            }
            (wording(end..part.end))
        }
    }
}

/// Offsets in two `passages` at which to start new cells, so that long ones stay level. A cell starts
/// at a shared word, if possible after punctuation or a line end in the `target`.
pub(super) fn cuts(target: &Text, passages: &[Range<usize>; 2], edits: &[Edit]) -> Vec<[usize; 2]> {
    const WORDS: usize = 45;
    let (mut cuts, mut last) = (vec![passages.clone().map(|span| span.start)], 0);
    for (index, edit) in edits.iter().enumerate().take(edits.len().saturating_sub(WORDS / 2)) {
        let (EditKind::Kept, Some(from), Some(to)) = (edit.kind, &edit.source, &edit.target) else {
            continue;
        };
        let before = &target.content()[..to.start];
        let after_pause =
            ["\n", ". ", "; ", ": ", "? ", "。"].iter().any(|pause| before.ends_with(pause));
        if index - last >= if after_pause { WORDS } else { 2 * WORDS } {
            cuts.push([from.start, to.start]);
            last = index;
        }
    }
    cuts.push(passages.clone().map(|span| span.end));
    cuts
}

/// `Luke 11:9` for `Luke.11.9`.
fn as_typed(citation: &str) -> String {
    let letters = Vec::from_iter(citation.chars());
    let last_stop = letters.iter().rposition(|&letter| letter == '.');
    let follows_number = |at: usize| at > 0 && letters[at - 1].is_numeric();
    let typed = |(at, &letter): (usize, &char)| match letter {
        '.' if !letters.get(at + 1).is_some_and(|next| next.is_numeric()) => letter,
        '.' if !follows_number(at) => ' ',
        '.' if Some(at) == last_stop => ':',
        _ => letter,
    };
    letters.iter().enumerate().map(typed).collect()
}

/// That of the first letter. A browser could tell it too, but not for the citation above.
pub(crate) fn direction(wording: &str) -> &'static str {
    match wording.chars().find(|letter| letter.is_alphabetic()) {
        Some(
            '\u{590}'..='\u{8FF}'
            | '\u{FB1D}'..='\u{FDFF}'
            | '\u{FE70}'..='\u{FEFF}'
            | '\u{10800}'..='\u{10FFF}',
        ) => "rtl",
        _ => "ltr",
    }
}
