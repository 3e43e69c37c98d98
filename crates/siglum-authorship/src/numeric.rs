//! Small sums and orderings that several jobs share.

use itertools::Itertools;
use ndarray::{Array2, ArrayView1, ArrayView2, ArrayViewMut1, Axis};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
pub(crate) use siglum_core::groups::sizes;

/// A random `share` of `0..count`, in order, and at least one.
pub(crate) fn draw(random: &mut ChaCha8Rng, count: usize, share: f64) -> Vec<usize> {
    let wanted = ((count as f64 * share).round() as usize).max(1).min(count);
    let mut drawn = rand::seq::index::sample(random, count, wanted).into_vec();
    drawn.sort_unstable();
    drawn
}

/// The places of `values` from the largest down; ties keep their order.
pub(crate) fn descending(values: &[f64]) -> Vec<usize> {
    (0..values.len()).sorted_by(|&a, &b| values[b].total_cmp(&values[a])).collect()
}

/// The first `count` of [`descending`], without sorting the rest.
pub(crate) fn leading(values: ArrayView1<'_, f64>, count: usize) -> Vec<usize> {
    let order = |&a: &usize, &b: &usize| values[b].total_cmp(&values[a]).then(a.cmp(&b));
    (0..values.len()).k_smallest_by(count, order).collect()
}

/// The first of the `items` with the highest `score`.
pub(crate) fn best_by<T>(
    items: impl IntoIterator<Item = T>,
    score: impl Fn(&T) -> f64,
) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

/// The middle one of the `values`, or 0 of none.
pub(crate) fn median<'a>(values: impl IntoIterator<Item = &'a f64>) -> f64 {
    let sorted = Vec::from_iter(values.into_iter().copied().sorted_by(f64::total_cmp));
    sorted.get(sorted.len() / 2).copied().unwrap_or(0.0)
}

/// The sum of the `rows` of each of their `groups`.
pub(crate) fn totals(rows: ArrayView2<'_, f64>, groups: &[usize]) -> Array2<f64> {
    let mut totals = Array2::zeros((sizes(groups).len(), rows.ncols()));
    for (row, &group) in rows.rows().into_iter().zip(groups) {
        totals.row_mut(group).scaled_add(1.0, &row);
    }
    totals
}

/// The chosen `columns` of `matrix`, stored row by row.
pub(crate) fn columns_of(matrix: ArrayView2<'_, f64>, columns: &[usize]) -> Array2<f64> {
    Array2::from_shape_fn((matrix.nrows(), columns.len()), |(row, at)| matrix[[row, columns[at]]])
}

/// Gives each row and its number to `work`, on all threads.
pub(crate) fn each_row(
    matrix: &mut Array2<f64>,
    work: impl Fn(usize, ArrayViewMut1<'_, f64>) + Sync,
) {
    let rows = Vec::from_iter(matrix.rows_mut());
    rows.into_par_iter().enumerate().with_min_len(64).for_each(|(number, row)| work(number, row));
}

/// Scales each row to length 1. A row of zeros stays as it is.
pub(crate) fn unit_rows(matrix: &mut Array2<f64>) {
    for mut row in matrix.axis_iter_mut(Axis(0)) {
        let length = row.dot(&row).sqrt();
        if length > 0.0 {
            row /= length;
        }
    }
}

/// Whether a `matrix` that was read from a file has this `shape`, and no wild value.
pub(crate) fn is_sound(matrix: ArrayView2<'_, f64>, shape: (usize, usize)) -> bool {
    matrix.dim() == shape && matrix.iter().all(|value| value.abs() <= 1e9)
}

/// Enough sums for a mean and a variance. Those of no values are 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    /// The moments of the values that are not in `part`.
    pub(crate) fn without(self, part: Self) -> Self {
        let (count, sum) = (self.count - part.count, self.sum - part.sum);
        Self { count, sum, squares: self.squares - part.squares }
    }

    pub(crate) fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    pub(crate) fn variance(self) -> f64 {
        (self.squares / self.count.max(1.0) - self.mean().powi(2)).max(0.0)
    }

    pub(crate) fn deviation(self) -> f64 {
        self.variance().sqrt()
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}
