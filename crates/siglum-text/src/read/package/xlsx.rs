//! The rows of a workbook's sheets.

use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;
use siglum_core::Result;

use super::archive::{Archive, damaged};
use crate::read::guard::guarded;
use crate::read::table::Sheet;
use crate::read::unpack::LARGEST_FILE;
use crate::refusals;

/// A cell takes this much even when it is empty.
const CELL: u64 = size_of::<usize>() as u64;
const WIDEST: usize = 1 << 14;

/// Those that are shown.
pub(in crate::read) fn sheets(path: &Path, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let size = Archive::open(path, bytes)?.check(|name| !name.contains("/media/"))?;
    refusals::require_room(path, size)?;
    guarded(path, "XLSX", || {
        let fault = |cause| damaged(path, cause);
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(fault)?;
        // Many cells may share one long string, so that they outgrow their file.
        let (mut sheets, mut held, mut allowed) = (Vec::new(), 0, 2 * size);
        for sheet in book.sheets_metadata().to_vec() {
            if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
                continue;
            }
            let mut rows: Vec<(usize, StringRecord)> = Vec::new();
            let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(fault)?;
            while let Some(cell) = cells.next_cell().map_err(fault)? {
                let (row, column) = cell.get_position();
                let (line, column, text) =
                    (row as usize + 1, column as usize, shown(cell.get_value()));
                if text.is_empty() {
                    continue;
                }
                if rows.last().is_none_or(|(last, _)| *last != line) {
                    rows.push((line, StringRecord::new()));
                }
                let Some((_, row)) = rows.last_mut() else { continue };
                let empty = column.checked_sub(row.len()).filter(|_| column < WIDEST);
                let empty = empty.ok_or_else(|| damaged(path, "its cells are out of order"))?;
                held += text.len() as u64 + CELL * (empty as u64 + 1);
                if held > LARGEST_FILE {
                    return Err(refusals::too_large(path, "unpacks to", LARGEST_FILE));
                } else if held > allowed {
                    allowed = 2 * held;
                    refusals::require_room(path, held)?;
                }
                row.extend(std::iter::repeat_n("", empty).chain([&*text]));
            }
            sheets.push(Sheet { name: sheet.name, rows });
        }
        Ok(sheets)
    })
}

/// As a CSV file would have it, with dates in ISO 8601.
fn shown(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(when) if when.is_datetime() => match when.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        value => calamine::Data::from(value.clone()).to_string(),
    }
}
