//! The cells of a table of decisions.

use std::collections::BTreeMap;

use serde::Serialize;
use siglum_core::Result;
use siglum_text::{Row, Table, runs};

pub(crate) const DECISION: &str = "decision";
/// It stands before a reference that a spreadsheet would take for a number or a date.
const GUARD: char = '§';
const OWN: [&str; 13] = [
    DECISION,
    "note",
    "fit",
    "source_id",
    "source",
    "source_start",
    "source_end",
    "source_text",
    "target_id",
    "target",
    "target_start",
    "target_end",
    "target_text",
];

/// Whether a parallel is a true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Choice {
    /// It is.
    Keep,
    /// It is not.
    Reject,
}

/// One side of a [`Decision`](crate::Decision). Its wording, its references or its offsets are enough to find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Quoted {
    /// The text's id.
    pub id: String,
    /// The references of its units, as a table cites them.
    pub refs: String,
    /// Its first code point.
    pub start: Option<usize>,
    /// The code point after its last.
    pub end: Option<usize>,
    /// Its wording, in which ` […] ` may stand for the middle.
    pub text: String,
}

impl Quoted {
    pub(super) fn of_row(row: &Row<'_>, side: &str) -> Result<Self> {
        let cell = |part: &str| row.get(&format!("{side}{part}"));
        let offset = |part: &str| match cell(part) {
            "" => Ok(None),
            // pandas writes a column with a gap as fractions.
            number => number.trim_end_matches(".0").parse().map(Some).map_err(|_| {
                row.error(format!("{side}{part} is {number:?}"))
                    .mend("give a whole number, or leave it empty")
            }),
        };
        let [id, refs, text] = ["_id", "", "_text"].map(|part| cell(part).to_owned());
        let quoted = Self { id, refs, start: offset("_start")?, end: offset("_end")?, text };
        if quoted.refs.is_empty()
            && quoted.text.is_empty()
            && quoted.start.and(quoted.end).is_none()
        {
            return Err(row
                .error(format!("the row does not say where its {side} is"))
                .mend(format!("give a reference as {side}")));
        }
        Ok(quoted)
    }

    /// As when it was typed, and not saved by a report.
    pub(super) fn only_cites(&self) -> bool {
        self.text.is_empty() && self.start.is_none()
    }
}

pub(super) fn choice(row: &Row<'_>) -> Result<Option<Choice>> {
    match row.get(DECISION).to_lowercase().as_str() {
        "" => Ok(None),
        "keep" | "kept" | "yes" => Ok(Some(Choice::Keep)),
        "reject" | "rejected" | "no" => Ok(Some(Choice::Reject)),
        other => Err(row
            .error(format!("the decision is {other:?}"))
            .mend("write keep or reject, or leave it empty")),
    }
}

pub(super) fn others(row: &Row<'_>) -> BTreeMap<String, String> {
    let names = row
        .cells()
        .map(|(name, _)| name)
        .filter(|name| !name.is_empty() && !OWN.contains(&name.as_str()));
    names.map(|name| (name.clone(), row.get(name).to_owned())).collect()
}

/// All the rows of a table of right answers or, if it is one of decisions, those that were kept.
pub(crate) fn kept_rows(table: &Table) -> Result<Vec<Row<'_>>> {
    let mut kept = Vec::new();
    for row in table.rows() {
        if !table.has(DECISION) || choice(&row)? == Some(Choice::Keep) {
            kept.push(row);
        }
    }
    Ok(kept)
}

/// The references in a `cell`, one by one if they can be counted through.
pub(crate) fn references(cell: &str) -> Vec<String> {
    let cell = cell.trim_start_matches(GUARD).trim_start();
    runs::parsed(cell).unwrap_or_else(|| vec![cell.to_owned()])
}
