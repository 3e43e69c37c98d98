use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;

/// Fixed, so that the number of threads cannot change a sum.
const COLUMNS: usize = 160;

/// The product of a matrix of `few` rows and a `large` one, on all threads. It serves Siglum's own
/// crates, and panics if the shapes do not fit.
///
/// ```
/// let (few, large) = (ndarray::array![[1.0, 2.0]], ndarray::Array2::from_shape_fn((2, 400), |(a, b)| (a + b) as f64));
/// assert_eq!(siglum_distance::thin_product(few.view(), large.view()), few.dot(&large));
/// ```
#[doc(hidden)]
pub fn thin_product(few: ArrayView2<'_, f64>, large: ArrayView2<'_, f64>) -> Array2<f64> {
    let mut whole = Array2::zeros((few.nrows(), large.ncols()));
    let slices =
        whole.axis_chunks_iter_mut(Axis(1), COLUMNS).zip(large.axis_chunks_iter(Axis(1), COLUMNS));
    Vec::from_iter(slices)
        .into_par_iter()
        .for_each(|(mut out, slice)| general_mat_mul(1.0, &few, &slice, 0.0, &mut out));
    whole
}
