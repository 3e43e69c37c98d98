//! Tables as R's `write.table` lays them out.

use std::fmt::Write;

use ndarray::ArrayView2;
use siglum_features::FeatureMatrix;

use super::{check_names, on_one_line, to_stylo_spelling};
use crate::FormatError;

/// stylo's `table_with_frequencies.txt`: a column for each text and a row for each term.
///
/// Numbers keep every digit, and `don't` becomes stylo's `don^t`.
///
/// ```
/// let values = ndarray::array![[3.25, 0.5]];
/// let terms = vec!["the".to_owned(), "don't".to_owned()];
/// let table = siglum_features::FeatureMatrix::new(vec!["Emma".to_owned()], terms, values)?;
/// assert_eq!(siglum_formats::frequency_table(&table), "\"Emma\"\n\"the\" 3.25\n\"don^t\" 0.5\n");
/// # Ok::<(), siglum_features::FeatureError>(())
/// ```
pub fn frequency_table(table: &FeatureMatrix) -> String {
    let terms: Vec<_> = table.columns().iter().map(|term| to_stylo_spelling(term)).collect();
    r_table(table.values().t(), &terms, table.rows())
}

/// stylo's table of `distances`, with the texts' `names` along both sides.
///
/// # Errors
/// [`FormatError::Names`] unless there is a name for each row and each column.
///
/// ```
/// let distances = ndarray::array![[0.0, 1.5], [1.5, 0.0]];
/// let table = siglum_formats::distance_table(distances.view(), &["a", "b"])?;
/// assert_eq!(table, "\"a\" \"b\"\n\"a\" 0 1.5\n\"b\" 1.5 0\n");
/// # Ok::<(), siglum_formats::FormatError>(())
/// ```
pub fn distance_table(
    distances: ArrayView2<'_, f64>,
    names: &[impl AsRef<str>],
) -> Result<String, FormatError> {
    check_names(names.len(), distances.nrows())?;
    check_names(names.len(), distances.ncols())?;
    Ok(r_table(distances, names, names))
}

fn r_table<S: AsRef<str>>(values: ArrayView2<'_, f64>, side: &[S], top: &[S]) -> String {
    let mut table = top.iter().map(quoted).collect::<Vec<_>>().join(" ");
    for (name, row) in side.iter().zip(values.outer_iter()) {
        table.push('\n');
        table += &quoted(name);
        for value in row {
            // Writing to a string cannot fail.
            let _ = write!(table, " {value}");
        }
    }
    table + "\n"
}

fn quoted(name: impl AsRef<str>) -> String {
    format!("\"{}\"", on_one_line(name.as_ref()).replace('\\', "\\\\").replace('"', "\\\""))
}
