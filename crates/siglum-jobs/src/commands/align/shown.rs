//! The tables of an alignment.

use siglum_core::Result;
use siglum_report::Report;
use siglum_reuse::{Alignment, Basis, EditKind, Link};
use siglum_text::CharOffsets;

use crate::commands::sides;
use crate::finding::{Context, Json, Present, holds_result, recount};
use crate::table::{and, row};
use crate::{Cell, Table};

impl Present for Alignment {
    holds_result!();

    fn summary(&self) -> String {
        let pruning = if self.pruned { " Only likely pairs were compared." } else { "" };
        self.summary() + pruning
    }

    fn tables<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let more = [
            "score_similarity",
            "score_block",
            "score_proximity",
            "score_order",
            "target_text",
            "source_text",
        ];
        let (sources, target) = sides::split(&context.texts);
        let cells = move |link: &Link| {
            let target = &target.content()[link.target_span.clone()];
            let source = &sources[link.source_index].content()[link.source_span.clone()];
            let score = link.score;
            row![score.similarity, score.block, score.proximity, score.order, target, source]
        };
        vec![links_table(self, &more, cells), blocks_table(self)]
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let links = links_table(self, &[], |_| Vec::new());
        vec![blocks_table(self), links.titled("Links, and what became of their words")]
    }

    fn in_code_points(&self, context: &Context) -> Option<Json<'_>> {
        let mut counted = self.clone();
        count_code_points(&mut counted, context);
        Some(Box::new(counted))
    }

    fn report(&self, context: &Context) -> Result<Report> {
        let (sources, target) = sides::split(&context.texts);
        Report::alignment(self, sources, target)
    }
}

pub(super) fn count_code_points(found: &mut Alignment, context: &Context) {
    let offsets = Vec::from_iter(context.texts.iter().map(|text| CharOffsets::new(text.content())));
    for link in &mut found.links {
        let words = link.words.iter_mut().flat_map(|edit| &mut edit.source);
        recount(&offsets[link.source_index], words.chain([&mut link.source_span]));
        let words = link.words.iter_mut().flat_map(|edit| &mut edit.target);
        recount(&offsets[offsets.len() - 1], words.chain([&mut link.target_span]));
    }
}

pub(super) fn blocks_table(found: &Alignment) -> Table<'_> {
    // With spaces, since references may hold dashes.
    let passage = |[first, last]: &[String; 2]| {
        if first == last { first.clone() } else { format!("{first} - {last}") }
    };
    let blocks = found.blocks.iter().enumerate().map(move |(index, block)| {
        row![
            index,
            passage(&block.target),
            passage(&block.source),
            &block.source_id,
            block.links.len()
        ]
    });
    Table::new("blocks", ["block", "target", "source", "source_id", "links"], blocks)
        .titled("Blocks")
}

/// The links, with `more` columns before the last, whose `cells` are made for each.
fn links_table<'a>(
    found: &'a Alignment,
    more: &[&str],
    cells: impl Fn(&Link) -> Vec<Cell> + 'a,
) -> Table<'a> {
    use EditKind::{Added, Changed, Dropped, Kept, Moved};
    let rows = found.links.iter().map(move |link| {
        let Link { target, source, source_id, words, .. } = link;
        let edits =
            || (!words.is_empty() && link.basis != Basis::Translation).then(|| words.iter());
        let count = |kind| Some(edits()?.filter(|edit| edit.kind == kind).count());
        let respelt = edits().map(|edits| edits.filter(|edit| edit.respelt).count());
        let own = row![target, source, source_id, link.block, link.confidence, link.similarity];
        let counted = and(own, [Kept, Changed, Moved, Added, Dropped].map(count));
        and(and(counted, cells(link)), row![respelt, link.basis.to_string()])
    });
    Table::new(
        "links",
        ["target", "source", "source_id", "block", "confidence", "similarity"],
        rows,
    )
    .and_columns(["kept", "changed", "moved", "added", "dropped"])
    .and_columns(more.iter().copied().chain(["respelt", "basis"]))
    .with_last(1, !more.is_empty() || found.links.iter().any(|link| link.basis == Basis::Meaning))
}
