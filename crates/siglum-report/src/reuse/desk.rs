//! What the page's script works with: the passages to decide on, the lines around them, and the rows
//! that would make the page too large unpacked.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use maud::{Markup, html};
use serde::Serialize;
use siglum_core::intervals::merged;
use siglum_reuse::{Decision, Parallel};
use siglum_text::{CharOffsets, Text};

use crate::Report;
use crate::page::{or_blank, row, table};

/// How many lines on either side of a passage are held: the most of these that fit in so many bytes.
const REACHES: [usize; 3] = [12, 4, 1];
const MOST_BYTES: usize = 30_000_000;

/// A link or a match, its row, and its position in the result.
pub(super) struct Item {
    pub(super) parallel: Parallel,
    pub(super) row: usize,
    pub(super) place: usize,
}

#[derive(Serialize)]
struct Desk<'a> {
    texts: Vec<Lines<'a>>,
    /// Each as its row, its position in the result, and for each side its text and its code points.
    items: Vec<[usize; 8]>,
    rows: Vec<(usize, &'a str)>,
}

#[derive(Serialize)]
struct Lines<'a> {
    id: &'a str,
    name: &'a str,
    /// Whether they are the text's own units, and not its sentences.
    has_units: bool,
    /// Each as its position, its first code point, its reference and its wording.
    lines: Vec<(usize, usize, String, &'a str)>,
}

/// `texts` have their names. `rows` have their numbers.
pub(super) fn packed(texts: &[(&Text, &str)], items: &[Item], rows: Vec<(usize, &str)>) -> Markup {
    let mut passages = BTreeMap::<usize, Vec<Range<usize>>>::new();
    for (text, bytes) in items.iter().flat_map(|item| &item.parallel) {
        passages.entry(*text).or_default().push(bytes.clone());
    }
    let units = BTreeMap::from_iter(
        passages.keys().map(|&text| (text, texts[text].0.units_or_sentences())),
    );
    let held = |text: usize, reach: usize| {
        let units = &units[&text];
        let around = passages[&text].iter().map(|bytes| {
            let [first, end] = [bytes.start + 1, bytes.end]
                .map(|byte| units.partition_point(|unit| unit.span.start < byte));
            first.saturating_sub(reach + 1)..units.len().min(end + reach)
        });
        merged(around).into_iter().flatten()
    };
    let size = |reach| {
        units
            .iter()
            .flat_map(|(&text, units)| held(text, reach).map(|unit| units[unit].span.len()))
            .sum::<usize>()
    };
    let reach = REACHES.into_iter().find(|&reach| size(reach) <= MOST_BYTES).unwrap_or(1);
    let offsets =
        BTreeMap::from_iter(passages.keys().map(|&text| (text, CharOffsets::of(texts[text].0))));
    let lines = |number: usize| {
        let (text, name) = texts[number];
        let has_units = !text.units().is_empty();
        let line = |at: usize| {
            let (units, content) = (&units[&number], text.content());
            let (unit, end) = (&units[at], units.get(at + 1).map_or(0, |next| next.span.start));
            // An extract's sentences are not numbered as the whole text's are.
            let reference = if has_units || !text.is_abridged() {
                unit.reference.clone()
            } else {
                String::new()
            };
            let end = if text.is_abridged() { unit.span.end } else { unit.span.end.max(end) };
            (
                at,
                offsets[&number].at(unit.span.start),
                reference,
                content[unit.span.start..end].trim_end(),
            )
        };
        let lines = units.contains_key(&number).then(|| held(number, reach).map(line).collect());
        Lines { id: text.id(), name, has_units, lines: lines.unwrap_or_default() }
    };
    let item = |Item { parallel: [source, target], row, place }: &Item| {
        let [[a, b], [c, d]] = [source, target]
            .map(|(text, bytes)| [bytes.start, bytes.end].map(|byte| offsets[text].at(byte)));
        [*row, *place, source.0, a, b, target.0, c, d]
    };
    let desk = Desk {
        texts: (0..texts.len()).map(lines).collect(),
        items: items.iter().map(item).collect(),
        rows,
    };
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    // Neither can fail, since both write to memory.
    _ = packer.write_all(&serde_json::to_vec(&desk).unwrap_or_default());
    html! { template #desk data-packed=(BASE64_STANDARD.encode(packer.finish().unwrap_or_default())) {} }
}

impl Report {
    /// Shows these `decisions`, which have been [placed](Decision::place), at their links or matches, and
    /// lists those that have none. A table that the page saves has them all.
    #[must_use]
    pub fn with_decisions(mut self, decisions: &[Decision]) -> Self {
        self.add(html! { template #given data-decisions=(serde_json::to_string(decisions).unwrap_or_default()) {} });
        let unfit = Vec::from_iter(
            decisions.iter().filter(|decision| decision.places.is_empty()).map(|it| {
                let [source, target] = [&it.source, &it.target]
                    .map(|side| format!("{} {}: {}", side.id, side.refs, side.text));
                row![or_blank(it.choice), source, target, it.note, reason(it)]
            }),
        );
        if !unfit.is_empty() {
            self.heading("Decisions that no longer fit");
            self.add(table(["Decision", "Source", "Target", "Note", "Why"], unfit));
        }
        self
    }
}

fn reason(decision: &Decision) -> &'static str {
    match decision.fit {
        siglum_reuse::Fit::Unmatched => "This run does not join the two passages.",
        siglum_reuse::Fit::Displaced => "Another decision fits its match as well or better.",
        _ => "A passage was not found.",
    }
}
