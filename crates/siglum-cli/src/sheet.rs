//! Rows of a result, as a table for people or as CSV.

use std::io::{self, Write};

use comfy_table::{CellAlignment, presets};
use siglum::formats::spreadsheet_text;

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Text(String),
    Count(usize),
    /// Rounded for people, whole in CSV.
    Number(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Text(String::new()), Into::into)
    }
}

/// A row of anything that can be a [`Cell`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::sheet::Cell::from($cell)),*] };
}
pub(crate) use row;

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// Printed above the table for people.
    title: Option<String>,
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub(crate) fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { title: None, header, rows: rows.into_iter().collect() }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub(crate) fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        if let Some(title) = &self.title {
            writeln!(out, "{}", printable(title))?;
        }
        let mut table = comfy_table::Table::new();
        table
            .load_preset(presets::NOTHING)
            .set_header(self.header.iter().map(|name| printable(name)));
        table.set_style(comfy_table::TableComponent::HeaderLines, '-');
        table.add_rows(self.rows.iter().map(|row| row.iter().map(Cell::for_people)));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self
                .rows
                .iter()
                .any(|row| matches!(row.get(index), Some(Cell::Count(_) | Cell::Number(_))))
            {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}", table.trim_fmt())
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // In memory first, because the CSV writer would hide a closed pipe in its own error.
        let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        csv.write_record(self.header.iter().map(|name| spreadsheet_text(name)))?;
        for row in &self.rows {
            csv.write_record(row.iter().map(Cell::for_spreadsheets))?;
        }
        csv.flush()?;
        out.write_all(csv.get_ref())
    }
}

impl Cell {
    fn for_people(&self) -> String {
        match self {
            Self::Text(text) => printable(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number) if *number != 0.0 && number.abs() < 5e-4 => {
                format!("{number:.1e}")
            }
            Self::Number(number) => format!("{number:.3}"),
        }
    }

    fn for_spreadsheets(&self) -> String {
        match self {
            Self::Text(text) => spreadsheet_text(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// `text` without the control characters that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
