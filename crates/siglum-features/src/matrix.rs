use ndarray::{Array2, ArrayView2};
use serde::Serialize;

use crate::FeatureError;

/// Finite numbers, with a named row for each text and a named column for each feature.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FeatureMatrix {
    rows: Vec<String>,
    columns: Vec<String>,
    values: Array2<f64>,
}

impl FeatureMatrix {
    /// Names the rows and columns of `values`.
    ///
    /// # Errors
    /// If the names do not fit the shape, or a value is NaN or infinite.
    pub fn new(
        rows: Vec<String>,
        columns: Vec<String>,
        values: Array2<f64>,
    ) -> Result<Self, FeatureError> {
        if values.dim() != (rows.len(), columns.len()) {
            let shape = values.dim();
            return Err(FeatureError::Shape { rows: rows.len(), columns: columns.len(), shape });
        }
        match values.indexed_iter().find(|(_, value)| !value.is_finite()) {
            Some(((row, column), &value)) => Err(FeatureError::NotFinite {
                row: rows[row].clone(),
                column: columns[column].clone(),
                value,
            }),
            None => Ok(Self { rows, columns, values }),
        }
    }

    /// The names of the texts.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// The names of the features.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The numbers.
    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.values.view()
    }

    /// The numbers, without a copy.
    pub fn into_values(self) -> Array2<f64> {
        self.values
    }
}
