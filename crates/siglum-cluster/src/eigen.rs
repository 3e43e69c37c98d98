//! The largest eigenvalues of a symmetric matrix, by a restarted block Krylov method.
//!
//! A map needs two or three axes of a matrix with thousands of rows, where a full decomposition
//! would take minutes. Working on a block of vectors also finds eigenvalues that repeat.

use ndarray::{Array1, Array2, ArrayView2, Axis, Slice, Zip};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::partition::stream;

/// Vectors carried beyond those wanted, which speeds up close eigenvalues.
const SPARE: usize = 6;
/// The blocks in the basis at which it restarts, and those that it keeps.
const BLOCKS: usize = 6;
const BLOCKS_KEPT: usize = 2;
/// The residual, relative to the largest eigenvalue, at which a vector is accepted.
const TOLERANCE: f64 = 1e-12;
/// Reached only if eigenvalues nearly tie, and then any mix of their vectors serves as well.
const MAX_RESTARTS: usize = 60;
const MAX_SWEEPS: usize = 50;

/// Eigenvalues from the largest down, and a unit row for each.
pub(crate) struct Eigen {
    pub(crate) values: Vec<f64>,
    pub(crate) vectors: Array2<f64>,
}

/// The `wanted` largest eigenvalues of the `size`-square matrix that `multiply` applies to rows.
pub(crate) fn leading(
    size: usize,
    wanted: usize,
    multiply: impl Fn(ArrayView2<'_, f64>) -> Array2<f64>,
) -> Eigen {
    let block = (wanted + SPARE).min(size);
    let capacity = (BLOCKS * block).min(size);
    let kept = (BLOCKS_KEPT * block).min(capacity);
    let (mut basis, mut images) =
        (Array2::zeros((capacity, size)), Array2::zeros((capacity, size)));
    let (mut filled, mut rng) = (0, stream(0, 0));
    // Zero directions are replaced by random ones.
    let mut directions = Array2::zeros((block, size));
    let mut restarts = 0;
    loop {
        while filled < capacity {
            let added = filled..capacity.min(filled + block);
            for (place, direction) in added.clone().zip(directions.outer_iter()) {
                let unit = orthonormal(direction.to_owned(), rows_of(&basis, ..place), &mut rng);
                basis.row_mut(place).assign(&unit);
            }
            directions = multiply(rows_of(&basis, added.clone()));
            images.slice_axis_mut(Axis(0), Slice::from(added.clone())).assign(&directions);
            filled = added.end;
        }
        let Eigen { mut values, vectors: mixes } = jacobi(basis.dot(&images.t()));
        let scale = values.iter().fold(0.0_f64, |scale, value| scale.max(value.abs()));
        for rows in [&mut basis, &mut images] {
            let best = rows_of(&mixes, ..kept).dot(&*rows);
            rows.slice_axis_mut(Axis(0), Slice::from(..kept)).assign(&best);
        }
        directions = rows_of(&images, ..block).to_owned();
        for (place, mut residual) in directions.outer_iter_mut().enumerate() {
            residual.scaled_add(-values[place], &basis.row(place));
        }
        let mut residuals = directions.outer_iter().take(wanted).map(|row| row.dot(&row).sqrt());
        let converged = residuals.all(|residual| residual <= TOLERANCE * scale);
        if converged || capacity == size || restarts == MAX_RESTARTS {
            values.truncate(wanted);
            return Eigen { values, vectors: rows_of(&basis, ..wanted).to_owned() };
        }
        (filled, restarts) = (kept, restarts + 1);
    }
}

/// The unit part of `vector` at right angles to `basis`, or a random one if it has no such part.
fn orthonormal(
    mut vector: Array1<f64>,
    basis: ArrayView2<'_, f64>,
    rng: &mut ChaCha8Rng,
) -> Array1<f64> {
    loop {
        // The second round removes what rounding left in the first, and shows if that was all.
        let mut length = 0.0;
        for _ in 0..2 {
            for unit in basis.outer_iter() {
                let along = unit.dot(&vector);
                vector.scaled_add(-along, &unit);
            }
            length = vector.dot(&vector).sqrt();
            vector /= length;
        }
        if length > 0.5 && length < 2.0 {
            return vector;
        }
        vector.mapv_inplace(|_| rng.random::<f64>() - 0.5);
    }
}

/// Every eigenvalue of a small symmetric matrix, by Jacobi's rotations.
fn jacobi(nearly_symmetric: Array2<f64>) -> Eigen {
    let size = nearly_symmetric.nrows();
    let mut matrix = (&nearly_symmetric + &nearly_symmetric.t()) / 2.0;
    let mut vectors = Array2::eye(size);
    let negligible = matrix.fold(0.0_f64, |most, cell| most.max(cell.abs())) * f64::EPSILON;
    for _ in 0..MAX_SWEEPS {
        let mut settled = true;
        for (p, q) in (0..size).flat_map(|p| (p + 1..size).map(move |q| (p, q))) {
            if matrix[[p, q]].abs() <= negligible {
                continue;
            }
            settled = false;
            let ratio = (matrix[[q, q]] - matrix[[p, p]]) / (2.0 * matrix[[p, q]]);
            let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
            let cosine = (tangent * tangent + 1.0).sqrt().recip();
            let angle = (cosine, tangent * cosine);
            rotate(&mut vectors, Axis(0), (p, q), angle);
            rotate(&mut matrix, Axis(0), (p, q), angle);
            rotate(&mut matrix, Axis(1), (p, q), angle);
            (matrix[[p, q]], matrix[[q, p]]) = (0.0, 0.0);
        }
        if settled {
            break;
        }
    }
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| matrix[[b, b]].total_cmp(&matrix[[a, a]]));
    let values = order.iter().map(|&place| matrix[[place, place]]).collect();
    Eigen { values, vectors: vectors.select(Axis(0), &order) }
}

/// Rotates two rows, or two columns, in their plane.
fn rotate(
    matrix: &mut Array2<f64>,
    axis: Axis,
    (p, q): (usize, usize),
    (cosine, sine): (f64, f64),
) {
    let (before, after) = matrix.view_mut().split_at(axis, q);
    Zip::from(before.index_axis_move(axis, p)).and(after.index_axis_move(axis, 0)).for_each(
        |a, b| {
            (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
        },
    );
}

fn rows_of(matrix: &Array2<f64>, range: impl Into<Slice>) -> ArrayView2<'_, f64> {
    matrix.slice_axis(Axis(0), range.into())
}
