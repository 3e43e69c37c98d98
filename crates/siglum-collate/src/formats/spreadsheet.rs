//! Stemmaweb's table: the sigla, and then a row for each place.

use csv::{ReaderBuilder, StringRecord};
use siglum_core::{Diagnostic, Result};
use siglum_text::WordRules;

use super::held::Held;
use crate::witness::Witness;
use crate::{Cell, Collation};

const LACUNA: &str = "#LACUNA#";
const LINES_ABOVE_HEADER: usize = 50;

impl Collation {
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
    let mut count = 0;
    for row in rows {
        for (at, cell) in row.iter().map(unguarded).enumerate().filter(|(_, cell)| !cell.is_empty())
        {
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
            columns.extend(witness.push(cell, rules, true).map(|_| count as u32));
        }
        count += 1;
    }
    placed.retain(|(witness, ..)| !witness.siglum.is_empty());
    Ok(Some(Held::Table(placed, count)))
}
