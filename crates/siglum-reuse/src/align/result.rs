//! What [`align`](crate::align) finds.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;
use siglum_core::Diagnostic;

use crate::texts::Texts;
use crate::{Basis, Edit, Parallel};

/// Which units of a target came from which units of its sources.
///
/// A unit's position counts from 0 in [`siglum_text::Text::units_or_sentences`], and a span is a
/// range of bytes in [`siglum_text::Text::content`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alignment {
    /// The sources, in the order given.
    pub sources: Vec<AlignedText>,
    /// The target.
    pub target: AlignedText,
    /// Whether only likely pairs of units were compared, rather than all.
    pub pruned: bool,
    /// The stretches of the target that follow one source, in the target's order.
    pub blocks: Vec<Block>,
    /// One link for each pair of units, in the target's order.
    pub links: Vec<Link>,
    /// What bears on how far to trust the result.
    pub warnings: Vec<Diagnostic>,
}

/// One text of an [`Alignment`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AlignedText {
    /// The text's id.
    pub id: String,
    /// How many units it has; for a target with a range, how many lie in that.
    pub units: usize,
    /// How many of them have a link.
    pub linked: usize,
}

/// A stretch of the target that follows one source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// The source's id.
    pub source_id: String,
    /// The source's place in [`Alignment::sources`].
    pub source_index: usize,
    /// The references of the earliest and the latest source unit that it uses.
    pub source: [String; 2],
    /// The references of its first and last target unit.
    pub target: [String; 2],
    /// The positions of the target units that it covers.
    pub target_units: Range<usize>,
    /// Its part of [`Alignment::links`].
    pub links: Range<usize>,
    /// The target units inside it that share nothing with the source. Like a link's words, this and
    /// the next need [`AlignSettings::words`](crate::AlignSettings::words).
    pub added: Vec<String>,
    /// The source units inside it that the target has nowhere.
    pub dropped: Vec<String>,
}

/// A target unit and a source unit that it came from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The source unit's reference.
    pub source: String,
    /// The target unit's reference.
    pub target: String,
    /// The source's id.
    pub source_id: String,
    /// The source's place in [`Alignment::sources`].
    pub source_index: usize,
    /// The source unit's position in its text.
    pub source_unit: usize,
    /// The target unit's position in its text.
    pub target_unit: usize,
    /// Where the source unit lies.
    pub source_span: Range<usize>,
    /// Where the target unit lies.
    pub target_span: Range<usize>,
    /// The link's place in [`Alignment::blocks`].
    pub block: usize,
    /// What the link rests on.
    pub basis: Basis,
    /// The model's probability that the two units are linked, over all readings of the target.
    pub confidence: f64,
    /// How alike the two units are by themselves, from 0 to 1. In a translation, it is the share of their
    /// words that are known to answer to each other.
    pub similarity: f64,
    /// Why the model made the link. The two links of a unit with two sources share one score.
    pub score: Score,
    /// The words of its units, with spans into the whole texts. Each word of a block is under one
    /// link, so its partner may lie in a neighbouring unit.
    pub words: Vec<Edit>,
}

/// What each feature adds for a link, compared with leaving the target unit underived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The similarity less the model's threshold.
    pub similarity: f64,
    /// The cost of opening a block, or of resuming one after a gap; zero or negative.
    pub block: f64,
    /// The reward for lying near the previous link's source, or the cost of straying from it.
    pub proximity: f64,
    /// The reward for keeping the source's order, or the cost of going back.
    pub order: f64,
}

impl Alignment {
    /// Whether its links are those of a translation. It serves Siglum's own crates.
    #[doc(hidden)]
    pub fn is_translation(&self) -> bool {
        self.links.first().is_some_and(|link| link.basis == Basis::Translation)
    }

    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        let AlignedText { id, units, linked } = &self.target;
        let mut drawn_on = vec![0; self.sources.len()];
        for links in self.links.chunk_by(|a, b| a.target_unit == b.target_unit) {
            drawn_on[links[0].source_index] += 1;
        }
        let sources = match &self.sources[..] {
            [source] => source.id.clone(),
            sources if *linked == 0 || sources.len() > 5 => {
                format!("the {} sources", sources.len())
            }
            sources => {
                let named = sources.iter().zip(drawn_on);
                named.map(|(source, units)| format!("{} ({units})", source.id)).join(" or ")
            }
        };
        let count = format!("{linked} of the {units} units of {id}");
        let sentence = match (linked, self.blocks.len()) {
            (0, _) => format!("No unit of {id} is linked to {sources}."),
            (1, _) => format!("{count} is linked to {sources}."),
            (_, 1) => format!("{count} are linked to {sources}, in one block."),
            (_, blocks) => format!("{count} are linked to {sources}, in {blocks} blocks."),
        };
        match self.links.iter().filter(|link| link.basis == Basis::Meaning).count() {
            0 => sentence,
            count => format!(
                "{sentence} Links that rest on meaning, not wording: {count} of {}.",
                self.links.len()
            ),
        }
    }
}

impl Link {
    /// Its two passages, among so many `sources` and then the target.
    pub fn parallel(&self, sources: usize) -> Parallel {
        [(self.source_index, self.source_span.clone()), (sources, self.target_span.clone())]
    }

    /// A link for which nothing speaks yet.
    pub(crate) fn between(texts: &Texts<'_>, column: usize, row: usize) -> Self {
        let source_index = texts.columns.source(column);
        let (source, source_unit) =
            (&texts.sources[source_index], column - texts.columns.of(source_index).start);
        let (from, to) = (&source.units[source_unit], &texts.target.units[row]);
        Self {
            source: from.reference.clone(),
            target: to.reference.clone(),
            source_id: source.text.id().to_owned(),
            source_index,
            source_unit,
            target_unit: row,
            source_span: from.span.clone(),
            target_span: to.span.clone(),
            block: 0,
            basis: Basis::Wording,
            confidence: 0.0,
            similarity: 0.0,
            score: Score::default(),
            words: Vec::new(),
        }
    }
}

impl Score {
    /// The sum over the features.
    pub fn total(&self) -> f64 {
        self.similarity + self.block + self.proximity + self.order
    }
}

pub(crate) fn summarise(
    texts: &Texts<'_>,
    rows: usize,
    links: Vec<Link>,
    pruned: bool,
) -> Alignment {
    let mut blocks: Vec<Block> = Vec::new();
    for run in links.chunk_by(|a, b| a.block == b.block) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let ends = run.iter().minmax_by_key(|link| link.source_unit).into_option();
        let (earliest, latest) = ends.unwrap_or((first, last));
        let start = blocks.last().map_or(0, |block| block.links.end);
        blocks.push(Block {
            source_id: first.source_id.clone(),
            source_index: first.source_index,
            source: [earliest.source.clone(), latest.source.clone()],
            target: [first.target.clone(), last.target.clone()],
            target_units: first.target_unit..last.target_unit + 1,
            links: start..start + run.len(),
            added: Vec::new(),
            dropped: Vec::new(),
        });
    }
    let used = links.iter().map(|link| (link.source_index, link.source_unit)).sorted().dedup();
    let used = used.counts_by(|(source, _)| source);
    let sources = texts.sources.iter().enumerate().map(|(index, source)| AlignedText {
        id: source.text.id().to_owned(),
        units: source.units.len(),
        linked: used.get(&index).copied().unwrap_or(0),
    });
    let target = AlignedText {
        id: texts.target.text.id().to_owned(),
        units: rows,
        linked: links.chunk_by(|a, b| a.target_unit == b.target_unit).count(),
    };
    Alignment { sources: sources.collect(), target, pruned, blocks, links, warnings: Vec::new() }
}
