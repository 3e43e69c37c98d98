//! Reused spans scored against gold spans, by the measures of PAN (Potthast and others, 2010).

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use siglum_core::intervals::merged;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::{ReadSettings, Row, Table};

use super::ranking::Ranking;
use crate::decisions::table::kept_rows;

const COLUMNS: [[&str; 3]; 2] =
    [["source_id", "source_start", "source_end"], ["target_id", "target_start", "target_end"]];

/// A stretch of a named text. Any unit will do, so long as found and gold spans share it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CitedSpan {
    /// The text's id.
    pub id: String,
    /// The first offset.
    pub start: usize,
    /// The offset after the last.
    pub end: usize,
}

/// A span of a target and the span of a source that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpanPair {
    /// The source's span.
    pub source: CitedSpan,
    /// The target's span.
    pub target: CitedSpan,
}

/// How well found spans fit gold spans.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpanEvaluation {
    /// How many pairs were found.
    pub found: usize,
    /// How many gold pairs there are.
    pub gold: usize,
    /// The mean share of a found pair's characters that lie in gold pairs.
    pub precision: f64,
    /// The mean share of a gold pair's characters that were found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f: f64,
    /// The mean number of pieces in which a detected gold pair was found; 1 is best.
    pub granularity: f64,
    /// `f / log2(1 + granularity)`.
    pub plagdet: f64,
    /// How soon the found pairs reach each gold one.
    #[doc(hidden)]
    #[serde(skip)]
    pub ranking: Ranking,
    /// What bears on how far to trust the figures.
    pub warnings: Vec<Diagnostic>,
}

impl SpanEvaluation {
    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        let Self { found, gold, plagdet, .. } = self;
        format!("Against {gold} gold pairs of spans, the {found} found score plagdet {plagdet:.3}.")
    }
}

impl CitedSpan {
    /// These offsets of the text `id`.
    pub fn new(id: impl Into<String>, offsets: Range<usize>) -> Self {
        Self { id: id.into(), start: offsets.start, end: offsets.end }
    }

    fn shared(&self, other: &Self) -> Range<usize> {
        self.start.max(other.start)..self.end.min(other.end)
    }
}

impl SpanPair {
    /// The pair of these spans.
    pub fn new(source: CitedSpan, target: CitedSpan) -> Self {
        Self { source, target }
    }

    /// Reads a table with the columns `source_id`, `source_start`, `source_end`, `target_id`,
    /// `target_start` and `target_end`. Of a table of decisions it reads the rows that were kept.
    ///
    /// # Errors
    /// If the file is unreadable, lacks a column, or has an offset that is not a whole number or a
    /// span that ends before it starts.
    pub fn read(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<Vec<Self>> {
        let table = Table::read(path, COLUMNS.as_flattened(), settings)?;
        kept_rows(&table)?.into_iter().map(Self::of_row).collect()
    }

    /// One row of such a table.
    #[doc(hidden)]
    pub fn of_row(row: Row<'_>) -> Result<Self> {
        let offset = |column| {
            let cell = row.get(column);
            cell.parse()
                .map_err(|_| row.error(format!("{column} is {cell:?}")).mend("give a whole number"))
        };
        let [source, target] = COLUMNS.map(|[id, start, end]| match offset(start)?..offset(end)? {
            offsets if offsets.is_empty() => {
                Err(row.error(format!("{end} must be greater than {start}")))
            }
            offsets => Ok(CitedSpan::new(row.get(id), offsets)),
        });
        Ok(Self::new(source?, target?))
    }
}

/// Scores found pairs of spans against gold ones. Two pairs meet if they overlap on both sides.
///
/// # Errors
/// If a span is empty.
///
/// ```
/// use siglum_reuse::{CitedSpan, SpanPair, evaluate_spans};
///
/// let pair = |end| SpanPair::new(CitedSpan::new("s", 0..end), CitedSpan::new("t", 0..end));
/// let evaluation = evaluate_spans(&[pair(50)], &[pair(100)])?;
/// assert_eq!((evaluation.precision, evaluation.recall), (1.0, 0.5));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn evaluate_spans(found: &[SpanPair], gold: &[SpanPair]) -> Result<SpanEvaluation> {
    let mut spans = found.iter().chain(gold).flat_map(|pair| [&pair.source, &pair.target]);
    if let Some(CitedSpan { id, start, end }) = spans.find(|span| span.end <= span.start).cloned() {
        let problem = format!("a span of {id:?} runs from {start} to {end}");
        return Err(Diagnostic::data(problem).mend("its end must be after its start"));
    }
    let (of_found, of_gold) = (coverage(found, gold), coverage(gold, found));
    // An empty sum is -0, which would be printed with its sign.
    let mean = |sum: f64, count: usize| if sum > 0.0 { sum / count as f64 } else { 0.0 };
    let [precision, recall] =
        [&of_found, &of_gold].map(|pairs| mean(pairs.iter().map(|pair| pair.0).sum(), pairs.len()));
    let f = if precision > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 };
    let detected = of_gold.iter().filter(|pair| pair.1 > 0).count();
    let granularity = mean(of_gold.iter().map(|pair| pair.1 as f64).sum(), detected).max(1.0);
    let warning = (detected == 0).then(|| {
        Diagnostic::new(Kind::NoResult, "no found pair meets a gold pair")
            .mend("check that both use the same ids and offsets")
    });
    Ok(SpanEvaluation {
        found: found.len(),
        gold: gold.len(),
        precision,
        recall,
        f,
        granularity,
        plagdet: f / (1.0 + granularity).log2(),
        ranking: Ranking { ranks: of_gold.iter().map(|pair| pair.2).collect() },
        warnings: warning.into_iter().collect(),
    })
}

/// For each of `pairs`, the share of it that `others` cover, how many of them meet it, and the
/// place from 1 of the first that does.
fn coverage(pairs: &[SpanPair], others: &[SpanPair]) -> Vec<(f64, usize, Option<usize>)> {
    let by_texts = (1..).zip(others).into_group_map_by(|(_, it)| (&it.source.id, &it.target.id));
    let covered = |pair: &SpanPair| {
        let others = by_texts.get(&(&pair.source.id, &pair.target.id)).into_iter().flatten();
        let shared = others.map(|&(rank, it)| {
            (rank, pair.source.shared(&it.source), pair.target.shared(&it.target))
        });
        let (ranks, source, target): (Vec<usize>, Vec<_>, Vec<_>) =
            shared.filter(|(_, source, target)| !source.is_empty() && !target.is_empty()).collect();
        let (source, target) = (merged(source), merged(target));
        let covered: f64 = source.iter().chain(&target).map(|stretch| stretch.len() as f64).sum();
        let length = |span: &CitedSpan| (span.end - span.start) as f64;
        (
            covered / (length(&pair.source) + length(&pair.target)),
            ranks.len(),
            ranks.first().copied(),
        )
    };
    pairs.iter().map(covered).collect()
}
