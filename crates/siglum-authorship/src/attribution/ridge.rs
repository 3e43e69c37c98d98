//! Ridge regression, solved on whichever side of the matrix is smaller.

use ndarray::{Array2, ArrayView2, Axis, Slice};
use rayon::prelude::*;
use siglum_distance::gram;

use crate::error::Result;

/// The penalty, for points of length 1. Results hardly change from 0.05 to 1.
const PENALTY: f64 = 1.0;

/// For each row of `targets`, which has a value for each of `points`, the weights that predict it.
pub(super) fn ridge(points: ArrayView2<'_, f64>, targets: Array2<f64>) -> Result<Array2<f64>> {
    if points.nrows() <= points.ncols() {
        Ok(solve(gram(points)?, targets).dot(&points))
    } else {
        Ok(solve(gram(points.t())?, targets.dot(&points)))
    }
}

/// Solves `(products + PENALTY · I) x = row` for each of `rows`, by Cholesky's method.
fn solve(products: Array2<f64>, mut rows: Array2<f64>) -> Array2<f64> {
    let mut lower = products;
    let size = lower.nrows();
    for place in 0..size {
        let (done, rest) = lower.view_mut().split_at(Axis(0), place);
        let mut row = rest.index_axis_move(Axis(0), 0);
        substitute(done.view(), row.slice_axis_mut(Axis(0), Slice::from(..place)));
        let known = row.slice_axis(Axis(0), Slice::from(..place));
        row[place] = (row[place] + PENALTY - known.dot(&known)).sqrt();
    }
    Vec::from_iter(rows.rows_mut()).into_par_iter().for_each(|mut row| {
        substitute(lower.view(), row.view_mut());
        for place in (0..size).rev() {
            row[place] /= lower[[place, place]];
            let (value, before) = (row[place], Slice::from(..place));
            let factors = lower.row(place).slice_axis_move(Axis(0), before);
            row.slice_axis_mut(Axis(0), before).scaled_add(-value, &factors);
        }
    });
    rows
}

/// Replaces `values` by the solution of `lower · x = values`.
fn substitute(lower: ArrayView2<'_, f64>, mut values: ndarray::ArrayViewMut1<'_, f64>) {
    for (place, row) in lower.rows().into_iter().enumerate() {
        let before = Slice::from(..place);
        let known = row.slice_axis(Axis(0), before).dot(&values.slice_axis(Axis(0), before));
        values[place] = (values[place] - known) / row[place];
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{points, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_weights_satisfy_the_normal_equations(points in points()) {
            let targets = Array2::from_shape_fn((2, points.nrows()), |(row, text)| ((row + text) % 2) as f64);
            let weights = ridge(points.view(), targets.clone()).unwrap();
            let gradient = (weights.dot(&points.t()) - targets).dot(&points) + PENALTY * &weights;
            prop_assert!(gradient.abs().sum() < 1e-9);
        }
    }
}
