//! A scholar's view of which passages came from which, read from a table.

use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use siglum_core::intervals::merged;
use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Kind, Result, choice, message, setting};
use siglum_text::{ReadSettings, Row, Table, Text, read_to_string};

use crate::CitedLink;
use crate::decisions::table::{DECISION, kept_rows, references};
use crate::texts::{Catalogue, Texts, catalogue};

const COLUMNS: [&str; 2] = ["target", "source"];
/// What a source cell may say of a passage that is derived from no particular place.
const UNPLACED: [&str; 4] = ["-", "–", "—", "?"];
/// What it may say of one that is not derived.
const UNDERIVED: &str = "none";
/// The most pairs of a target unit and a cited stretch, which take about 300 MB.
const MOST_CITATIONS: usize = 20_000_000;

/// How to read a [`Hypothesis`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HypothesisSettings {
    /// The part of the target that it speaks for, such as `1:1-9:50`; all of it by default.
    pub range: Option<String>,
    /// Columns and the value that a row must have in each, such as `scholar` and `Bovon`.
    pub only: Vec<(String, String)>,
}

/// Which units of a target are derived, and from which passages of its sources.
///
/// The table has the columns `target` and `source`, which may instead be named after the texts,
/// and optionally `source_id`. Units that no row cites are not derived. Of a table of
/// [decisions](crate::Decision), the rows that were kept count.
///
/// ```
/// use siglum_reuse::{Hypothesis, HypothesisSettings};
/// use siglum_text::Text;
///
/// let mark = Text::from_units("Mark", [("1:21", "And they went"), ("1:22", "And they were")])?;
/// let luke = Text::from_units("Luke", [("4:30", "But he"), ("4:31", "And came"), ("4:32", "And they")])?;
/// let table = "target\tsource\nLuke 4:31-32\tMark 1:21–22";
/// let hypothesis = Hypothesis::parse("mine.tsv", table, &[mark], &luke, &HypothesisSettings::default())?;
/// assert_eq!(hypothesis.derived(), [false, true, true]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub(crate) file: PathBuf,
    pub(crate) sources: Catalogue,
    pub(crate) target: Catalogue,
    /// Whether the catalogues hold every unit of the texts, rather than only those cited.
    pub(crate) complete: bool,
    pub(crate) rows: Range<usize>,
    /// For each of `rows` that is derived, its columns as sorted stretches that do not touch.
    pub(crate) origins: Vec<Option<Vec<Range<usize>>>>,
    /// The table's rows that name a source and touch `rows`.
    pub(crate) parallels: Vec<Parallel>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// The columns and the rows that one row of a hypothesis cites.
pub(crate) type Parallel = [Vec<Range<usize>>; 2];

impl Hypothesis {
    /// Reads a table of passages, and finds their units in the texts.
    ///
    /// # Errors
    /// If the file is unreadable, lacks a column, cites a unit that is missing or ambiguous, or
    /// derives nothing.
    pub fn read(
        path: impl AsRef<Path>,
        sources: &[Text],
        target: &Text,
        settings: &HypothesisSettings,
        reading: &ReadSettings,
    ) -> Result<Self> {
        Self::parse(&path, &read_to_string(&path, reading)?, sources, target, settings)
    }

    /// As [`Hypothesis::read`], from a string; `path` only names it in errors.
    ///
    /// # Errors
    /// As [`Hypothesis::read`].
    pub fn parse(
        path: impl AsRef<Path>,
        content: &str,
        sources: &[Text],
        target: &Text,
        settings: &HypothesisSettings,
    ) -> Result<Self> {
        let texts = Texts::new(sources, target)?;
        let mut names = COLUMNS.map(str::to_owned);
        if let [source] = sources
            && !source.id().eq_ignore_ascii_case(target.id())
        {
            names[0] += &format!("|{}", target.id().to_lowercase());
            names[1] += &format!("|{}", source.id().to_lowercase());
        }
        let (path, columns) = (path.as_ref(), names.each_ref().map(String::as_str));
        let table = Table::parse(path, content, &columns)?;
        let (sources, target) = (catalogue(&texts.sources), catalogue([&texts.target]));
        let range = settings.range.as_deref().map(|range| target.stretch(range)).transpose()?;
        let is_ours = |row: &Row<'_>| {
            !table.has(DECISION)
                || (row.get("target_id") == target.ids[0]
                    && sources.ids.iter().any(|id| id == row.get("source_id")))
        };
        let (chosen, others): (Vec<_>, Vec<_>) =
            chosen_rows(path, &table, &settings.only)?.into_iter().partition(is_ours);
        let left_out = others.first().map(|first| {
            let problem = format!(
                "{} on other texts, or on these the other way round",
                counted(others.len(), "kept decision")
            );
            first
                .error(format!("it has {problem}"))
                .mend("give those texts as its sources and its target to use them")
        });
        if let Some(error) = left_out.clone().filter(|_| chosen.is_empty()) {
            return Err(error);
        }
        let mut hypothesis = Self::new(path, &chosen, columns, sources, target, range, true)?;
        hypothesis.warnings.extend(left_out.map(|warning| warning.as_kind(Kind::Skipped)));
        Ok(hypothesis)
    }

    /// Reads a table in which each row is one pair of units, cited exactly as the texts cite them.
    /// It needs no texts, and so serves to [`evaluate`](crate::evaluate) but not to train.
    ///
    /// # Errors
    /// If the file is unreadable, lacks a column or has no pairs.
    pub fn read_pairs(
        path: &Path,
        only: &[(String, String)],
        reading: &ReadSettings,
    ) -> Result<Self> {
        let table = Table::read(path, &COLUMNS, reading)?;
        let rows = chosen_rows(path, &table, only)?;
        let cited = |column: &str, id: Option<&str>| -> Vec<String> {
            let rows = rows.iter().filter(|row| id.is_none_or(|id| row.get("source_id") == id));
            rows.flat_map(|row| cells(row, column)).sorted().dedup().collect()
        };
        let ids = rows.iter().map(|row| row.get("source_id")).sorted().dedup();
        let sources = ids.map(|id| (id.to_owned(), cited("source", Some(id)))).collect();
        let target = Catalogue::new(vec![(String::new(), cited("target", None))]);
        Self::new(path, &rows, COLUMNS, Catalogue::new(sources), target, None, false)
    }

    /// For each unit in its range, whether it is derived.
    pub fn derived(&self) -> Vec<bool> {
        self.origins.iter().map(Option::is_some).collect()
    }

    /// The references of the units in its range.
    pub fn references(&self) -> &[String] {
        &self.target.references[self.rows.clone()]
    }

    /// The source unit of a link, if it is one of those known.
    pub(crate) fn column(&self, link: &CitedLink) -> Option<usize> {
        let ids = &self.sources.ids;
        let named = link.source_id.as_ref().and_then(|id| ids.iter().position(|known| known == id));
        let other_source =
            !self.complete && link.source_id.is_some() && named.is_none() && !ids[0].is_empty();
        self.sources.unit(&link.source, named).filter(|_| !other_source)
    }

    pub(crate) fn error(&self, problem: &str) -> Diagnostic {
        Diagnostic::data(problem).in_file(&self.file)
    }

    fn new(
        path: &Path,
        table: &[Row<'_>],
        [target_column, source_column]: [&str; 2],
        sources: Catalogue,
        target: Catalogue,
        range: Option<Range<usize>>,
        complete: bool,
    ) -> Result<Self> {
        let rows = range.clone().unwrap_or(0..target.references.len());
        let (mut origins, mut parallels) = (vec![None::<Vec<_>>; rows.len()], Vec::new());
        let (mut citations, mut spoken_for) = (0_usize, Vec::new());
        for row in table {
            let targets = cited(&target, row, target_column, None)?;
            spoken_for.extend_from_slice(&targets);
            let Some(columns) = sources_of(&sources, row, source_column)? else { continue };
            let in_range = |cited: &Range<usize>| cited.start < rows.end && rows.start < cited.end;
            if !columns.is_empty() && targets.iter().any(in_range) {
                parallels.push([columns.clone(), targets.clone()]);
            }
            for unit in targets.into_iter().flatten().filter(|unit| rows.contains(unit)) {
                citations += columns.len().max(1);
                if citations > MOST_CITATIONS {
                    let problem = format!("it makes over {MOST_CITATIONS} citations");
                    return Err(Diagnostic::data(problem)
                        .in_file(path)
                        .mend("divide its passages"));
                }
                origins[unit - rows.start].get_or_insert_default().extend_from_slice(&columns);
            }
        }
        for stretches in origins.iter_mut().flatten() {
            *stretches = merged(stretches.drain(..));
        }
        if origins.iter().all(Option::is_none) {
            let hint = "add a row, or widen the range";
            return Err(Diagnostic::data("it derives no unit").in_file(path).mend(hint));
        }
        let warning = silence(path, &target.references, spoken_for).filter(|_| range.is_none());
        let warnings = Vec::from_iter(warning);
        Ok(Self {
            file: path.into(),
            sources,
            target,
            complete,
            rows,
            origins,
            parallels,
            warnings,
        })
    }
}

fn chosen_rows<'a>(
    path: &Path,
    table: &'a Table,
    only: &[(String, String)],
) -> Result<Vec<Row<'a>>> {
    let mut rows = kept_rows(table)?;
    if rows.is_empty() && table.has(DECISION) {
        return Err(Diagnostic::data("it keeps no parallel")
            .in_file(path)
            .mend("keep some in the report"));
    }
    for (column, value) in only {
        let (name, wanted) = (column.to_lowercase(), value.to_lowercase());
        rows.retain(|row| row.get(&name).to_lowercase() == wanted);
        if rows.is_empty() {
            let problem = format!("it has no row left whose {column:?} is {value:?}");
            return Err(Diagnostic::data(problem).in_file(path).mend("check both"));
        }
    }
    let scholars = rows.iter().map(|row| row.get("scholar")).filter(|name| !name.is_empty());
    if let Some((first, second)) = scholars.sorted().dedup().next_tuple() {
        let hint = message!("choose one, as with {}", choice("only", format!("scholar={first}")));
        let problem = format!("it holds the views of both {first} and {second}");
        return Err(Diagnostic::data(problem).in_file(path).mend(hint));
    }
    Ok(rows)
}

/// A table for part of a text, read without its range, would call all the rest underived.
fn silence(path: &Path, references: &[String], cited: Vec<Range<usize>>) -> Option<Diagnostic> {
    let cited = merged(cited);
    let (first, last) = (cited.first()?.start, cited.last()?.end - 1);
    let outside = references.len() - (last + 1 - first);
    let problem = format!(
        "it cites only {} to {}, so the {outside} units outside count as not derived",
        references[first], references[last]
    );
    let hint = message!("if it does not speak for them, give {}", setting("range"));
    let warning = Diagnostic::new(Kind::Labels, problem).in_file(path).mend(hint);
    (2 * outside > references.len()).then_some(warning)
}

/// The row's columns, or `None` if it says that its passage is not derived.
fn sources_of(sources: &Catalogue, row: &Row, column: &str) -> Result<Option<Vec<Range<usize>>>> {
    match row.get(column) {
        cell if cell.eq_ignore_ascii_case(UNDERIVED) => return Ok(None),
        cell if UNPLACED.contains(&cell) => return Ok(Some(Vec::new())),
        _ => {}
    }
    let (id, ids) = (row.get("source_id"), &sources.ids);
    let only = ids.iter().position(|known| known == id);
    let only = only.or_else(|| ids.iter().position(|known| known.eq_ignore_ascii_case(id)));
    if only.is_none() && !id.is_empty() {
        let hint = format!("use one of {}", ids.join(", "));
        return Err(row.error(format!("no source is called {id:?}")).mend(hint));
    }
    cited(sources, row, column, only).map(Some)
}

/// What a cell cites. That of a decision lists its units.
fn cells(row: &Row<'_>, column: &str) -> Vec<String> {
    if row.get(DECISION).is_empty() {
        vec![row.get(column).to_owned()]
    } else {
        references(row.get(column))
    }
}

fn cited(
    catalogue: &Catalogue,
    row: &Row<'_>,
    column: &str,
    only: Option<usize>,
) -> Result<Vec<Range<usize>>> {
    let mut stretches = Vec::new();
    for cell in cells(row, column).iter().filter(|cell| !cell.is_empty()) {
        stretches.extend(catalogue.resolve(cell, only).map_err(|error| row.place(error))?);
    }
    if stretches.is_empty() {
        return Err(row.error("a cell is empty").mend(
            "cite a passage, or as its source write none (not derived) or - (derived from no \
             particular place)",
        ));
    }
    Ok(stretches)
}
