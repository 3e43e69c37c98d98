use siglum_text::TextError;

/// Why texts could not become a matrix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FeatureError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("the text {id:?} is empty, with no words to count; remove it or check its file")]
    EmptyText { id: String },
    #[error("{rows} row names and {columns} column names do not fit a matrix of {shape:?}")]
    Shape { rows: usize, columns: usize, shape: (usize, usize) },
    #[error("the value for {column:?} in {row:?} is {value}; every value must be a finite number")]
    NotFinite { row: String, column: String, value: f64 },
}
