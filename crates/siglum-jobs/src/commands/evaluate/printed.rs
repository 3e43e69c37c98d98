//! A result of `align` or `search`, read back from its file.

use std::path::Path;

use serde::Deserialize;
use siglum_core::{Diagnostic, Result, job, message};
use siglum_reuse::{CitedLink, CitedSpan, SpanPair};
use siglum_text::{ReadSettings, Row, Table, read_to_string, runs};

const MOST_LINKS: usize = 10_000_000;
const LARGEST_GROUP: usize = 100;

/// The parts of a printed result that are scored.
#[derive(Deserialize)]
pub(super) struct Printed {
    links: Option<Vec<CitedLink>>,
    matches: Option<Vec<PrintedMatch>>,
}

#[derive(Deserialize)]
struct PrintedMatch {
    source: PrintedSpan,
    target: PrintedSpan,
}

#[derive(Deserialize)]
struct PrintedSpan {
    #[serde(flatten)]
    span: CitedSpan,
    #[serde(default)]
    refs: Vec<String>,
    /// The same as a table has them. They are spelt out only if they are scored.
    #[serde(skip)]
    runs: Option<String>,
}

impl PrintedMatch {
    fn of_row(row: Row<'_>) -> Result<Self> {
        let SpanPair { source, target, .. } = SpanPair::of_row(row)?;
        let side = |span, column| PrintedSpan {
            span,
            refs: Vec::new(),
            runs: Some(row.get(column).to_owned()),
        };
        Ok(Self { source: side(source, "source_refs"), target: side(target, "target_refs") })
    }
}

/// The links of one row of a translation's table.
fn links_of_group(row: Row<'_>) -> Result<Vec<CitedLink>> {
    let [source, target] =
        ["source_refs", "target_refs"].map(|column| runs::parsed(row.get(column)));
    let (source, target) = source
        .zip(target)
        .filter(|(a, b)| a.len() * b.len() <= LARGEST_GROUP)
        .ok_or_else(|| {
        row.error("the row is no group of a translation")
            .mend(message!("score what {} writes", job("align")))
    })?;
    Ok(source
        .iter()
        .flat_map(|from| target.iter().map(move |to| CitedLink::new(from, to, None)))
        .collect())
}

impl PrintedSpan {
    fn refs(self, path: &Path) -> Result<Vec<String>> {
        let Some(cell) = self.runs else { return Ok(self.refs) };
        runs::parsed(&cell).ok_or_else(|| {
            Diagnostic::data(format!("the units of {cell:?} cannot be counted from its ends"))
                .in_file(path)
                .mend(message!("run {} again, and score what it writes", job("search")))
        })
    }
}

impl Printed {
    pub(super) fn read(path: &Path, reading: &ReadSettings) -> Result<Self> {
        let content = read_to_string(path, reading)?;
        let refuse = |problem: String| {
            Diagnostic::data(problem).in_file(path).mend(message!(
                "give the JSON or CSV of {} or {}",
                job("align"),
                job("search")
            ))
        };
        if !content.trim_start().starts_with('{') {
            let sides = ["target|target_start|target_refs", "source|source_start|source_refs"];
            let table =
                Table::parse(path, &content, &sides).map_err(|error| match error.line() {
                    Some(1) => refuse("neither JSON nor a table of target and source".to_owned()),
                    _ => error,
                })?;
            if table.has("source_refs") && !table.has("source_start") {
                return Ok(Self {
                    links: Some(
                        table.rows().map(links_of_group).collect::<Result<Vec<_>>>()?.concat(),
                    ),
                    matches: None,
                });
            }
            if !table.has("source") || !table.has("target") {
                let matches = table.rows().map(PrintedMatch::of_row).collect::<Result<_>>()?;
                return Ok(Self { links: None, matches: Some(matches) });
            }
            let links = table.rows().map(|row| {
                let id = Some(row.get("source_id").to_owned()).filter(|id| !id.is_empty());
                CitedLink::new(row.get("source"), row.get("target"), id)
            });
            return Ok(Self { links: Some(links.collect()), matches: None });
        }
        match serde_json::from_str(&content).map_err(|error| refuse(error.to_string()))? {
            Self { links: None, matches: None } => Err(refuse("no links or matches".to_owned())),
            printed => Ok(printed),
        }
    }

    /// None for a result that has only links.
    pub(super) fn spans(self) -> Option<Vec<SpanPair>> {
        let pair = |found: PrintedMatch| SpanPair::new(found.source.span, found.target.span);
        Some(self.matches?.into_iter().map(pair).collect())
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.matches.is_some()
    }

    /// The links of each match, which stands for every pair of the units that it cites. Those of an
    /// alignment come as one list.
    pub(super) fn links(self, path: &Path) -> Result<Vec<Vec<CitedLink>>> {
        let (mut links, mut count) = (Vec::from_iter(self.links), 0);
        for PrintedMatch { source, target } in self.matches.unwrap_or_default() {
            let id = source.span.id.clone();
            let (source, target) = (source.refs(path)?, target.refs(path)?);
            let pairs = source.len().saturating_mul(target.len());
            if pairs == 0 || pairs > MOST_LINKS.saturating_sub(count) {
                let problem = if pairs == 0 {
                    "cite no units"
                } else {
                    "cover over 10 million pairs of units"
                };
                return Err(Diagnostic::data(format!("the matches {problem}"))
                    .in_file(path)
                    .mend("score them against a gold file of spans"));
            }
            count += pairs;
            let link = |from, to| CitedLink::new(from, to, Some(id.clone()));
            let pairs = source.iter().flat_map(|from| target.iter().map(move |to| (from, to)));
            links.push(pairs.map(|(from, to)| link(from, to)).collect());
        }
        Ok(links)
    }
}
