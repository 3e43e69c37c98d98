//! The directions in which a text drifts from part to part.
//!
//! Dialogue against narrative, "he" against "she", past against present: such things move many
//! common words at once, inside a work and between works alike, and say little of the author.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, Array3, ArrayView1, Axis, Slice};
use serde::{Deserialize, Serialize};
use siglum_cluster::algebra::{orthonormal, solve, thin_product};

use crate::constants::DRIFT_DIRECTIONS;

/// Rounds of subspace iteration. Only the strong directions matter, and they settle at once.
const ROUNDS: usize = 3;

/// Rows `B` such that `I − BᵀB = m (C + m I)⁻¹`, for `C` the scatter of the parts along its
/// leading directions and `m` the variance of one part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Drift(Array2<f64>);

impl Drift {
    /// `departures` are by text, part and term.
    pub(super) fn fit(mut departures: Array3<f64>, by_rank: &[usize]) -> Self {
        let (texts, parts, terms) = departures.dim();
        departures.merge_axes(Axis(0), Axis(1));
        let departures = departures.index_axis_move(Axis(0), 0);
        let energy: f64 = departures.rows().into_iter().map(|part| part.dot(&part)).sum();
        // Texts that do not drift at all still need a floor, to be left undamped.
        let floor = (energy / (texts * (parts - 1)) as f64).max(1e-100);

        // Starting from the commonest terms needs no seed, and ignores the order of the texts.
        let count = DRIFT_DIRECTIONS.min(texts).min(terms);
        let mut mixes = departures.t().select(Axis(0), &by_rank[..count]);
        let mut directions = thin_product(orthonormal(mixes.view()).view(), departures.view());
        for _ in 1..ROUNDS {
            mixes = thin_product(directions.view(), departures.t());
            directions = thin_product(orthonormal(mixes.view()).view(), departures.view());
        }

        // Orthonormal rows of [Q, √m I] begin with L⁻¹Q, where L Lᵀ = Q Qᵀ + m I.
        let mut widened = Array2::zeros((count, terms + count));
        widened.slice_axis_mut(Axis(1), Slice::from(..terms)).assign(&directions);
        widened.slice_axis_mut(Axis(1), Slice::from(terms..)).diag_mut().fill(floor.sqrt());
        Self(orthonormal(widened.view()).slice_axis(Axis(1), Slice::from(..terms)).to_owned())
    }

    /// Damps nothing.
    pub(super) fn none(terms: usize) -> Self {
        Self(Array2::zeros((0, terms)))
    }

    /// The row that [`Self::damp`] turns into `row`: (I − BᵀB)⁻¹ = I + Bᵀ(I − BBᵀ)⁻¹B.
    pub(crate) fn undamp(&self, row: ArrayView1<'_, f64>) -> Array1<f64> {
        let inner = Array2::eye(self.0.nrows()) - self.0.dot(&self.0.t());
        match solve(inner, self.0.dot(&row).insert_axis(Axis(0))) {
            Some(along) => along.row(0).dot(&self.0) + row,
            None => row.to_owned(),
        }
    }

    /// Shrinks `rows` along the directions in which texts drift. The map is linear and symmetric.
    pub(crate) fn damp(&self, mut rows: Array2<f64>) -> Array2<f64> {
        let along = rows.dot(&self.0.t());
        general_mat_mul(-1.0, &along, &self.0, 1.0, &mut rows);
        rows
    }

    pub(super) fn fits(&self, terms: usize) -> bool {
        self.0.ncols() == terms && self.0.iter().all(|value| value.abs() <= 2.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        /// With as many directions as terms nothing is left out, so the plain formula must hold.
        #[test]
        fn damping_inverts_the_scatter(values in prop::collection::vec(-1.0..1.0, 6 * 3 * 4)) {
            let departures = Array3::from_shape_vec((6, 3, 4), values.clone()).unwrap();
            let parts = Array2::from_shape_vec((18, 4), values).unwrap();
            let floor = parts.pow2().sum() / 12.0;
            let scatter: Array2<f64> = parts.t().dot(&parts) / floor + Array2::<f64>::eye(4);
            let drift = Drift::fit(departures, &[0, 1, 2, 3]);
            let product = drift.damp(scatter.clone());
            prop_assert!((drift.undamp(product.row(0)) - scatter.row(0)).abs().sum() < 1e-9);
            prop_assert!((product - Array2::<f64>::eye(4)).abs().sum() < 1e-9);
        }
    }
}
