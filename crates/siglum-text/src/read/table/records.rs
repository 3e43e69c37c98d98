//! Rows of cells, among which a header is yet to be found.

use csv::StringRecord;

pub(super) const LINES_ABOVE_HEADER: usize = 50;

/// Rows, each with its line.
pub(super) type Records = Vec<(usize, StringRecord)>;

/// One table of a workbook.
pub(in crate::read) struct Sheet {
    pub(in crate::read) name: String,
    pub(in crate::read) rows: Records,
}

impl Sheet {
    pub(in crate::read) fn has_header(&self, required: &[&str]) -> bool {
        self.rows.iter().take(LINES_ABOVE_HEADER).any(|(_, cells)| is_header(cells, required))
    }
}

pub(super) fn is_header(cells: &StringRecord, required: &[&str]) -> bool {
    let has = |name: &str| cells.iter().any(|cell| cell.trim().to_lowercase() == name);
    !cells.is_empty() && required.iter().all(|names| names.split('|').any(has))
}
