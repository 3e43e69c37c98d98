//! Tables as people and spreadsheets save them.

mod delimited;
mod records;

use std::path::{Path, PathBuf};

use csv::StringRecord;
use foldhash::HashMap;
use siglum_core::{Diagnostic, Message, Result};

pub(super) use self::records::Sheet;
use self::records::{LINES_ABOVE_HEADER, Records, is_header};
use super::lines::with_plain_line_ends;
use super::{decode, unpack};
use crate::{ReadSettings, refusals};

/// A table separated by tabs, commas, semicolons or bars, or a sheet of an XLSX file.
///
/// The header is the first line that has the required columns, in any order and letter case.
/// Titles above it and empty rows are passed over. A column may be asked for under several names,
/// as `"id|ref"`.
///
/// ```
/// let table = siglum_text::Table::parse("verses.csv", "My verses\n\nText;ID\nJesus wept.;11:35\n", &["id"])?;
/// let row = table.rows().next().unwrap();
/// assert_eq!((row.get("id"), row.error("too short").line()), ("11:35", Some(4)));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    path: PathBuf,
    columns: Vec<String>,
    positions: HashMap<String, usize>,
    rows: Records,
}

/// One row of a [`Table`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    line: usize,
    cells: &'a StringRecord,
}

impl Table {
    /// Reads a table that has the `required` columns, named in lower case.
    ///
    /// # Errors
    /// If the file is unreadable, lacks such a header, or has a row wider than the header.
    pub fn read(
        path: impl AsRef<Path>,
        required: &[&str],
        settings: &ReadSettings,
    ) -> Result<Self> {
        let path = path.as_ref();
        let bytes = unpack::unpacked(path, decode::read_bytes(path)?)?;
        #[cfg(feature = "xlsx")]
        if super::names::extension(path).starts_with("xls") && bytes.starts_with(b"PK") {
            let sheets = super::package::xlsx::sheets(path, &bytes)?;
            let first = sheets.into_iter().find(|sheet| sheet.has_header(required));
            return Self::of_records(
                path,
                first.map(|sheet| sheet.rows).unwrap_or_default(),
                required,
            );
        }
        Self::parse(path, &decode::text_of(path, &bytes, settings)?, required)
    }

    /// As [`Table::read`], from a string; `path` only names it in errors.
    ///
    /// # Errors
    /// If there is no such header, or a row is wider than the header.
    pub fn parse(path: impl AsRef<Path>, content: &str, required: &[&str]) -> Result<Self> {
        let path = path.as_ref();
        Self::of_records(
            path,
            delimited::records(path, &with_plain_line_ends(content), required)?,
            required,
        )
    }

    pub(super) fn of_records(path: &Path, records: Records, required: &[&str]) -> Result<Self> {
        let mut records = records.into_iter();
        let header =
            records.by_ref().take(LINES_ABOVE_HEADER).find(|(_, cells)| is_header(cells, required));
        let (header_line, header) = header.ok_or_else(|| no_header(path, required))?;
        let columns = Vec::from_iter(header.iter().map(|name| name.trim().to_lowercase()));
        let mut positions = HashMap::default();
        for (index, name) in columns.iter().enumerate() {
            if *positions.entry(name.clone()).or_insert(index) != index && !name.is_empty() {
                let problem = format!("two columns are called {name:?}");
                return Err(refusals::malformed(path, header_line, problem).mend("rename one"));
            }
        }
        let mut rows = Vec::new();
        for (line, cells) in records {
            let trimmed = || cells.iter().map(str::trim);
            if trimmed().skip(columns.len()).any(|cell| !cell.is_empty()) {
                let problem =
                    format!("the row has {} cells and the header {}", cells.len(), columns.len());
                return Err(refusals::malformed(path, line, problem)
                    .mend("name every column, and put a cell that holds the separator in quotes"));
            }
            let repeats_header = trimmed().zip(&columns).all(|(a, b)| a.eq_ignore_ascii_case(b));
            if !trimmed().all(str::is_empty) && !repeats_header {
                rows.push((line, cells));
            }
        }
        Ok(Self { path: path.to_owned(), columns, positions, rows })
    }

    /// Whether the table has this column.
    pub fn has(&self, column: &str) -> bool {
        self.position(column).is_some()
    }

    pub(super) fn position(&self, column: &str) -> Option<usize> {
        column.split('|').find_map(|name| self.positions.get(name).copied())
    }

    /// The rows below the header.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row { table: self, line: *line, cells })
    }
}

impl<'a> Row<'a> {
    /// The trimmed cell in this column; empty if there is none. It is without the apostrophe that
    /// keeps a spreadsheet from taking it for a formula.
    pub fn get(&self, column: &str) -> &'a str {
        let cell = self.table.position(column).map_or("", |index| self.cell(index));
        let unguarded = cell.strip_prefix('\'').map(str::trim_start);
        unguarded.filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
    }

    /// Its cells, which may be far fewer than the header's, with their columns' names in lower case.
    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = (&'a String, &'a str)> {
        self.table.columns.iter().zip(self.cells.iter().map(str::trim))
    }

    pub(super) fn cell(&self, index: usize) -> &'a str {
        self.cells.get(index).unwrap_or_default().trim()
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// An error that names the file and this line.
    pub fn error(&self, problem: impl Into<Message>) -> Diagnostic {
        self.place(Diagnostic::data(problem))
    }

    /// Puts `error` at this line of the file.
    pub fn place(&self, error: Diagnostic) -> Diagnostic {
        error.in_file(&self.table.path).at_line(self.line)
    }
}

pub(super) fn no_header(path: &Path, required: &[&str]) -> Diagnostic {
    let names: Vec<&str> = required.iter().filter_map(|names| names.split('|').next()).collect();
    let others = required.iter().filter_map(|names| names.split_once('|'));
    let others: String = others
        .map(|(name, others)| format!(" ({name} may be called {})", others.replace('|', ", ")))
        .collect();
    let problem = format!("no header row has the columns {}{others}", names.join(" and "));
    refusals::malformed(path, 1, problem).mend("add one, separated by tabs, commas or semicolons")
}
