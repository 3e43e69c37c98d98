//! Checks that several algorithms share.

use std::ops::RangeInclusive;

use ndarray::ArrayView2;
use siglum_distance::{DistanceError, check_rows};

use crate::ClusterError;

/// One minus a cosine can round to just below zero.
const DISTANCES: RangeInclusive<f64> = -1e-9..=1e100;
const MAX_STARTS: f64 = 100_000.0;

/// The number of texts in a usable matrix of distances.
pub(crate) fn check_distances(distances: ArrayView2<'_, f64>) -> Result<usize, ClusterError> {
    let (rows, columns) = distances.dim();
    if rows != columns {
        return Err(ClusterError::NotSquare { rows, columns });
    }
    if rows == 0 {
        return Err(DistanceError::NoRows.into());
    }
    check_rows(rows)?;
    for (row, values) in distances.outer_iter().enumerate() {
        if let Some(column) = values.iter().position(|value| !DISTANCES.contains(value)) {
            return Err(ClusterError::NotADistance { row, column, value: values[column] });
        }
    }
    Ok(rows)
}

pub(crate) fn check_clusters(clusters: usize, texts: usize) -> Result<(), ClusterError> {
    if (1..=texts).contains(&clusters) {
        return Ok(());
    }
    Err(ClusterError::ClusterCount { clusters, texts })
}

pub(crate) fn check_setting(
    name: &'static str,
    value: f64,
    allowed: RangeInclusive<f64>,
) -> Result<(), ClusterError> {
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(ClusterError::Setting { name, value, least: *allowed.start(), most: *allowed.end() })
}

pub(crate) fn check_starts(starts: usize) -> Result<(), ClusterError> {
    check_setting("the number of starts", starts as f64, 1.0..=MAX_STARTS)
}

pub(crate) fn check_same_texts(expected: usize, found: usize) -> Result<(), ClusterError> {
    if expected == found { Ok(()) } else { Err(ClusterError::TextsDiffer { expected, found }) }
}
