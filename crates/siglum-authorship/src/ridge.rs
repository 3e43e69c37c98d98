//! Ridge regression, solved on whichever side of the matrix is smaller.

use ndarray::{Array2, ArrayView2};
use siglum_cluster::algebra;
use siglum_core::Result;
use siglum_distance::gram;

/// For each row of `targets`, which has a value for each of `points`, the weights that predict it.
/// The penalty is 1, which suits points of length 1.
pub(crate) fn ridge(points: ArrayView2<'_, f64>, targets: Array2<f64>) -> Result<Array2<f64>> {
    let is_wide = points.nrows() <= points.ncols();
    let mut products = gram(if is_wide { points } else { points.reversed_axes() })?;
    products.diag_mut().mapv_inplace(|product| product + 1.0);
    let solved = algebra::solve(products, if is_wide { targets } else { targets.dot(&points) })
        .expect("finite products with a penalty are positive definite");
    Ok(if is_wide { solved.dot(&points) } else { solved })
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
            let gradient = (weights.dot(&points.t()) - targets).dot(&points) + &weights;
            prop_assert!(gradient.abs().sum() < 1e-9);
        }
    }
}
