//! A matrix with a row for each text, as a sheet.

use std::iter::once;

use siglum::ndarray::ArrayView2;

use crate::sheet::{Cell, Sheet};

/// As many of the matrix's columns as `columns` names.
pub(crate) fn matrix_sheet(
    ids: &[String],
    columns: &[String],
    matrix: ArrayView2<'_, f64>,
) -> Sheet {
    let rows = ids.iter().zip(matrix.outer_iter()).map(|(id, row)| {
        once(Cell::from(id))
            .chain(row.iter().take(columns.len()).map(|&value| value.into()))
            .collect()
    });
    Sheet::new(once("id").chain(columns.iter().map(String::as_str)), rows)
}
