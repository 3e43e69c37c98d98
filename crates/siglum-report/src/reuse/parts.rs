//! What is printed of a match, and which of its words answer to which.

use std::ops::Range;

use maud::{Markup, html};
use siglum_reuse::{Edit, EditKind};
use siglum_search::{Agreement, Match, Span, Step};
use siglum_text::Text;

use super::marked::{Side, cuts};

/// Bytes of one passage that are printed.
const LONGEST_PASSAGE: usize = 60_000;
/// A match of so few words is printed with its units, if they have at most so many bytes.
const FEW_WORDS: usize = 6;
const LONGEST_SETTING: usize = 600;

/// Stretches of the source and the target that are printed side by side.
pub(super) struct Part<'a> {
    texts: [&'a Text; 2],
    spans: [Range<usize>; 2],
    found: &'a Match,
}

/// The whole match or, where its pieces lie far apart, each of them.
pub(super) fn parts<'a>(found: &'a Match, texts: [&'a Text; 2]) -> Vec<Part<'a>> {
    let part = |spans| Part { texts, spans, found };
    if found.excerpts().iter().any(|excerpts| excerpts.len() > 1) {
        found
            .pieces
            .iter()
            .map(|piece| part([piece.source.range(), piece.target.range()]))
            .collect()
    } else if is_short(found) {
        vec![part([in_setting(&found.source, texts[0]), in_setting(&found.target, texts[1])])]
    } else {
        vec![part([found.source.range(), found.target.range()])]
    }
}

/// For a short match: what each word is worth.
pub(super) fn worths(found: &Match, texts: [&Text; 2]) -> Option<Markup> {
    let words = |step: &Step| {
        Some([
            texts[0].content().get(step.source.clone())?,
            texts[1].content().get(step.target.clone())?,
        ])
    };
    let steps = found.path.iter().filter_map(|step| Some((words(step)?, step.bits)));
    is_short(found).then(|| html! {
        @for (at, ([source, target], bits)) in steps.enumerate() {
            @if at > 0 { "; " }
            bdi { (source) } @if source != target { " → " bdi { (target) } } (format!(": {bits:.1} bits"))
        }
    })
}

fn is_short(found: &Match) -> bool {
    (1..=FEW_WORDS).contains(&found.path.iter().map(|step| step.words).sum())
}

fn in_setting(span: &Span, text: &Text) -> Range<usize> {
    // By place and not by number, since an abridged text lacks some.
    let later = &text.units()[text.units().partition_point(|unit| unit.span.end <= span.start)..];
    let touched = later.iter().take_while(|unit| unit.span.start < span.end);
    let units = touched.filter(|unit| span.refs.contains(&unit.reference));
    let whole = units
        .fold(span.range(), |all, unit| all.start.min(unit.span.start)..all.end.max(unit.span.end));
    if whole.len() <= LONGEST_SETTING { whole } else { span.range() }
}

impl Part<'_> {
    fn printed(&self) -> [Range<usize>; 2] {
        [0, 1].map(|side| {
            let Range { start, end } = self.spans[side];
            start
                ..self.texts[side]
                    .content()
                    .floor_char_boundary(end.min(start + LONGEST_PASSAGE))
                    .max(start)
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.printed().iter().map(Range::len).sum()
    }

    /// Those of the words that are printed, in the target's order.
    fn edits(&self) -> Vec<Edit> {
        let (printed, path) = (self.printed(), &self.found.path);
        let inside = |side: usize, word: Range<usize>| {
            (printed[side].start <= word.start && word.end <= printed[side].end)
                .then_some((self.texts[side].content(), word))
        };
        let later = &path[path.partition_point(|step| step.target.end <= printed[1].start)..];
        let edits =
            later.iter().take_while(|step| step.target.start < printed[1].end).flat_map(|step| {
                let kind = match step.agreement {
                    Agreement::Same if step.moved => EditKind::Moved,
                    Agreement::Same => EditKind::Kept,
                    _ => EditKind::Changed,
                };
                let words = step.word_pairs(self.texts[0], self.texts[1]);
                words.filter_map(move |(from, to)| {
                    Some(Edit::between(kind, inside(0, from)?, inside(1, to)?))
                })
            });
        edits.collect()
    }

    pub(super) fn side_by_side(&self) -> Markup {
        let (printed, edits) = (self.printed(), self.edits());
        let is_numbered = is_short(self.found) && self.found.path.len() > 1;
        let sides = [0, 1].map(|side| {
            Side::new(self.texts[side], self.texts[side].units(), &edits, side)
                .numbered(is_numbered)
                .under([&self.found.source, &self.found.target][side].refs.first())
        });
        let left_out = [0, 1].map(|side| {
            self.texts[side]
                .content()
                .get(printed[side].end..self.spans[side].end)
                .unwrap_or_default()
                .chars()
                .count()
        });
        html! {
            @for (at, cut) in cuts(self.texts[1], &printed, &edits).windows(2).enumerate() {
                @for side in 0..2 { (sides[side].cell(std::slice::from_ref(&(cut[0][side]..cut[1][side])), at == 0)) }
            }
            @if left_out != [0, 0] { @for count in left_out { p.cite { "[and " (count) " more characters]" } } }
        }
    }
}
