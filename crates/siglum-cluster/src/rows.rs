//! Matrices in JSON: a list of rows, each a list of numbers.

use ndarray::Array2;
use serde::Serializer;

pub(crate) fn serialize<S: Serializer>(matrix: &Array2<f64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(matrix.outer_iter().map(|row| row.to_vec()))
}

pub(crate) fn optional<S: Serializer>(
    matrix: &Option<Array2<f64>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match matrix {
        Some(matrix) => serialize(matrix, to),
        None => to.serialize_none(),
    }
}
