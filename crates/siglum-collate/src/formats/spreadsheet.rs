//! Stemmaweb's table: the sigla, and then a row for each place.

use csv::{ReaderBuilder, StringRecord};
use siglum_core::{Diagnostic, Result};
use siglum_text::WordRules;

use super::held::Held;
use crate::witness::Witness;
use crate::{Cell, Collation};

const LACUNA: &str = "#LACUNA#";
/// It keeps a spreadsheet from taking a reference such as 1.10 for a number.
const GUARD: &str = "§ ";
const LINES_ABOVE_HEADER: usize = 50;

impl Collation {
    /// The heading of a spreadsheet's column of [references](Self::references).
    pub const REFERENCES: &str = "#REFERENCE#";

    /// The reference of each place as a spreadsheet has it, if the witness `base` has references. Where
    /// that has no word, it is another witness's.
    pub fn references(&self, base: &str) -> Option<Vec<String>> {
        let has_units = |&witness: &usize| !self.witnesses[witness].units.is_empty();
        let base = self.witness(base, "base").ok().filter(has_units)?;
        let order = Vec::from_iter([base].into_iter().chain(self.by_content()));
        let cited = |column: usize| {
            let reference = order.iter().find_map(|&witness| {
                let own = &self.witnesses[witness];
                Some(&own.units[own.unit(self.word(column, witness)?)?].1)
            });
            reference.map_or_else(String::new, |reference| {
                let is_numeric = reference.starts_with(|first: char| first.is_ascii_digit());
                format!("{}{reference}", if is_numeric { GUARD } else { "" })
            })
        };
        Some((0..self.len()).map(cited).collect())
    }

    /// The cells of one place as a spreadsheet has them, in which a lacuna is `#LACUNA#`.
    pub fn row(&self, column: usize) -> Vec<&str> {
        let cell = |witness| match self.cell(column, witness) {
            Cell::Word(word) => word.pointed,
            Cell::Absent => "",
            Cell::Lacuna => LACUNA,
        };
        (0..self.witnesses.len()).map(cell).collect()
    }
}

fn rows(content: &str, separator: u8, quoting: bool) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(quoting);
    builder.from_reader(content.as_bytes()).into_records().flatten()
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn unguarded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// None for a table of texts, which has the column `text`.
pub(super) fn read(content: &str, rules: &WordRules) -> Result<Option<Held>> {
    let cells = |&separator: &u8| {
        rows(content, separator, true)
            .take(LINES_ABOVE_HEADER)
            .map(|row| row.len() - 1)
            .sum::<usize>()
    };
    let separator = b";,\t".iter().copied().max_by_key(cells).unwrap_or(b',');
    // Between tabs a quotation mark may be a word's own, and would then swallow the cells after it.
    let quoting = separator != b'\t'
        || !rows(content, separator, true).any(|row| row.as_slice().contains('\t'));
    let width = rows(content, separator, quoting)
        .take(LINES_ABOVE_HEADER)
        .map(|row| filled(&row))
        .max()
        .unwrap_or(0);
    // A title above the sigla fills fewer cells than they do.
    let mut rows = rows(content, separator, quoting)
        .filter(|row| filled(row) > 0)
        .skip_while(|row| filled(row) < 2 || 2 * filled(row) <= width);
    let Some(header) = rows
        .next()
        .filter(|header| !header.iter().any(|it| it.trim().eq_ignore_ascii_case("text")))
    else {
        return Ok(None);
    };
    let mut placed = Vec::from_iter(
        header.iter().map(|siglum| (Witness::new(unguarded(siglum)), Vec::new(), Vec::new())),
    );
    let cited = header.iter().position(|it| it.trim().eq_ignore_ascii_case(Collation::REFERENCES));
    cited.into_iter().for_each(|at| placed[at].0.siglum.clear());
    let (mut count, mut reference) = (0, String::new());
    for row in rows {
        // A row that the editor has added goes on with the reference above it.
        if let Some(cell) = cited.and_then(|at| row.get(at)).filter(|it| !it.trim().is_empty()) {
            reference = unguarded(cell).trim_start_matches(GUARD).to_owned();
        }
        let cells = row.iter().map(unguarded).enumerate();
        for (at, cell) in cells.filter(|&(at, cell)| !cell.is_empty() && Some(at) != cited) {
            let Some((witness, columns, lacunae)) =
                placed.get_mut(at).filter(|it| !it.0.siglum.is_empty())
            else {
                let line = row.position().map_or(1, |position| position.line() as usize);
                let error = Diagnostic::data(format!(
                    "column {} has {cell:?}, and no siglum above it",
                    at + 1
                ));
                return Err(error
                    .at_line(line)
                    .mend("name its witness, or put a cell that holds the separator in quotes"));
            };
            if cell.eq_ignore_ascii_case(LACUNA) {
                lacunae.push(count);
                continue;
            }
            witness.push(if witness.content.is_empty() { "" } else { " " }, rules, true);
            if witness.units.last().map_or("", |(_, last)| last) != reference {
                witness.units.push((witness.content.len(), reference.clone()));
            }
            columns.extend(witness.push(cell, rules, true).map(|_| count as u32));
        }
        count += 1;
    }
    placed.retain(|(witness, ..)| !witness.siglum.is_empty());
    Ok(Some(Held::Table(placed, count)))
}
