//! The rows of a finding, made one at a time.

use std::fmt;
use std::io::{self, Write};

use comfy_table::{CellAlignment, presets};
use ndarray::ArrayView2;
use siglum_core::wording::printable;
use siglum_formats::spreadsheet_text;

/// A value in a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// No value.
    Empty,
    /// Words, as they are.
    Text(String),
    /// A whole number.
    Count(usize),
    /// Any other number.
    Number(f64),
}

/// What can stand in a row.
macro_rules! cells {
    ($($type:ty => $cell:ident),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$cell(value.into())
            }
        }
    )*};
}
cells!(String => Text, &String => Text, &str => Text, usize => Count, f64 => Number);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::table::Cell::from($cell)),*] };
}
pub(crate) use row;

/// A row that goes on with `more` cells.
pub(crate) fn and(mut row: Vec<Cell>, more: impl IntoIterator<Item: Into<Cell>>) -> Vec<Cell> {
    row.extend(more.into_iter().map(Into::into));
    row
}

/// The three cells of words in their context, each on one line.
pub(crate) fn in_context(context: &siglum_search::Context) -> [String; 3] {
    [&context.left, &context.found, &context.right]
        .map(|part| Vec::from_iter(part.split_whitespace()).join(" "))
}

/// A table of a [`Finding`](crate::Finding). It is an iterator over its rows, so a large one is never
/// held whole.
pub struct Table<'a> {
    name: &'static str,
    /// Printed above the table for people.
    title: Option<String>,
    columns: Vec<String>,
    /// A column of words that people see aligned to the right.
    flush_right: Option<usize>,
    rows: Box<dyn Iterator<Item = Vec<Cell>> + 'a>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        name: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>> + 'a,
    ) -> Self {
        Self {
            name,
            title: None,
            columns: Vec::new(),
            flush_right: None,
            rows: Box::new(rows.into_iter()),
        }
        .and_columns(columns)
    }

    /// Names further columns.
    pub(crate) fn and_columns(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.columns.extend(names.into_iter().map(Into::into));
        self
    }

    /// Further columns, with their `cells` for each row.
    pub(crate) fn beside(
        self,
        names: [&str; 2],
        cells: impl Iterator<Item = Vec<Cell>> + 'a,
    ) -> Self {
        let rows = Box::new(self.rows.zip(cells).map(|(row, more)| and(row, more)));
        Self { rows, ..self }.and_columns(names)
    }

    /// A row for each of `ids`, with as many of the matrix's columns as `columns` names.
    pub(crate) fn of_matrix(
        name: &'static str,
        ids: impl IntoIterator<Item = &'a String> + 'a,
        columns: impl IntoIterator<Item = impl Into<String>>,
        matrix: ArrayView2<'a, f64>,
    ) -> Self {
        let columns = Vec::from_iter(columns);
        let (rows, width) = (ids.into_iter().zip(matrix.into_outer_iter()), columns.len());
        let rows = rows.map(move |(id, values)| and(row![id], values.iter().copied().take(width)));
        Self::new(name, ["id"], rows).and_columns(columns)
    }

    /// The same less its `last` columns, unless they `apply`.
    pub(crate) fn with_last(mut self, last: usize, apply: bool) -> Self {
        let width = self.columns.len() - if apply { 0 } else { last };
        self.columns.truncate(width);
        let rows = self.rows.map(move |row| row.into_iter().take(width).collect());
        Self { rows: Box::new(rows), ..self }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub(crate) fn flush_right(self, column: &str) -> Self {
        Self { flush_right: self.columns.iter().position(|name| name == column), ..self }
    }

    /// Which of the finding's tables it is, such as `texts` or `links`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The names of its columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Writes it as CSV in which no text is a formula.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(self, out: impl Write) -> io::Result<()> {
        // The CSV writer would hide a closed pipe in an error of its own.
        let plain = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(self.columns.iter().map(|name| spreadsheet_text(name))).map_err(plain)?;
        for row in self.rows {
            csv.write_record(row.iter().map(Cell::for_spreadsheets)).map_err(plain)?;
        }
        csv.flush()
    }

    pub(crate) fn write_for_people(self, out: &mut dyn Write) -> io::Result<()> {
        let rows = Vec::from_iter(self.rows);
        if rows.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        if let Some(title) = &self.title {
            writeln!(out, "{}", printable(title))?;
        }
        let mut table = comfy_table::Table::new();
        table
            .load_preset(presets::NOTHING)
            .set_header(self.columns.iter().map(|name| printable(name)));
        table.set_style(comfy_table::TableComponent::HeaderLines, '-');
        table.add_rows(rows.iter().map(|row| row.iter().map(Cell::for_people)));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.flush_right == Some(index)
                || rows
                    .iter()
                    .any(|row| matches!(row.get(index), Some(Cell::Count(_) | Cell::Number(_))))
            {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}", table.trim_fmt())
    }
}

impl Iterator for Table<'_> {
    type Item = Vec<Cell>;

    fn next(&mut self) -> Option<Vec<Cell>> {
        self.rows.next()
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, columns, .. } = self;
        formatter
            .debug_struct("Table")
            .field("name", name)
            .field("columns", columns)
            .finish_non_exhaustive()
    }
}

impl Cell {
    fn for_people(&self) -> String {
        match self {
            Self::Text(text) => printable(text),
            Self::Number(number) if *number != 0.0 && number.abs() < 5e-4 => {
                format!("{number:.1e}")
            }
            Self::Number(number) => format!("{number:.3}"),
            other => other.for_spreadsheets(),
        }
    }

    fn for_spreadsheets(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => spreadsheet_text(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }
}
