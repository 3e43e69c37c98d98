//! The direction in which each author differs from the others.
//!
//! All the work is on products of samples with pools of samples. So a fold costs nothing for each term,
//! and the same sums serve words and runs of letters.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use siglum_cluster::algebra::solve;

use super::law::usual_share;
use crate::folds::Fold;

/// Some samples by one author, which no fold parts.
pub(super) struct Pool {
    pub(super) author: usize,
    pub(super) words: f64,
    /// Each one's row, and its share of the words.
    pub(super) samples: Vec<(usize, f64)>,
}

/// What is known of the points of some samples.
pub(super) struct Products<'a> {
    pools: &'a [Pool],
    /// A row for each sample and a column for each pool.
    with_pools: Array2<f64>,
    between_pools: Array2<f64>,
    /// Each sample's with itself.
    squares: Array1<f64>,
    /// The penalty of the regression, as a share of a sample's usual square.
    ridge: f64,
}

/// A centre and the authors' axes, each as a weighted sum of the pools.
pub(super) struct Mixes {
    pub(super) centre: Array1<f64>,
    /// A row for each author. Its sum of the pools has length 1, or is 0 for one who is absent.
    pub(super) axes: Array2<f64>,
}

impl Pool {
    /// Of the samples at `rows`. `words` has every sample's.
    pub(super) fn new(author: usize, rows: &[usize], words: &[f64]) -> Self {
        let all: f64 = rows.iter().map(|&row| words[row]).sum();
        Self {
            author,
            words: all,
            samples: rows.iter().map(|&row| (row, words[row] / all)).collect(),
        }
    }
}

/// The mean of the `rows` of each pool's samples, word for word.
pub(super) fn pooled(pools: &[Pool], rows: ArrayView2<'_, f64>) -> Array2<f64> {
    let mut means = Array2::zeros((pools.len(), rows.ncols()));
    for (pool, mut mean) in pools.iter().zip(means.rows_mut()) {
        pool.samples.iter().for_each(|&(row, share)| mean.scaled_add(share, &rows.row(row)));
    }
    means
}

impl<'a> Products<'a> {
    pub(super) fn new(
        pools: &'a [Pool],
        with_pools: Array2<f64>,
        squares: Array1<f64>,
        ridge: f64,
    ) -> Self {
        Self { pools, between_pools: pooled(pools, with_pools.view()), with_pools, squares, ridge }
    }

    /// With larger `pools`, each of which joins some that follow each other here.
    pub(super) fn coarser<'b>(&self, pools: &'b [Pool]) -> Products<'b> {
        let mut with_pools = Array2::zeros((self.squares.len(), pools.len()));
        let mut finer = self.pools.iter().zip(self.with_pools.columns());
        for (pool, mut column) in pools.iter().zip(with_pools.columns_mut()) {
            let mut left = pool.samples.len();
            while left > 0
                && let Some((part, products)) = finer.next()
            {
                column.scaled_add(part.words / pool.words, &products);
                left -= part.samples.len();
            }
        }
        Products::new(pools, with_pools, self.squares.clone(), self.ridge)
    }

    /// Fits the samples at the ascending `rows`.
    ///
    /// An author is the mean of their samples, word for word. Ridge regression turns that away from
    /// what the known texts vary in most, such as period and genre.
    pub(super) fn mixes(&self, rows: &[usize]) -> Mixes {
        let is_kept = |&pool: &usize| rows.binary_search(&self.pools[pool].samples[0].0).is_ok();
        let kept = Vec::from_iter((0..self.pools.len()).filter(is_kept));
        let authors = self.pools.iter().map(|pool| pool.author + 1).max().unwrap_or(0);
        let mut shares = Array2::zeros((authors, kept.len()));
        for (place, &pool) in kept.iter().enumerate() {
            shares[[self.pools[pool].author, place]] = self.pools[pool].words;
        }
        let words = shares.sum_axis(Axis(1));
        shares /= &(&words + f64::MIN_POSITIVE).insert_axis(Axis(1));
        // An author weighs in the centre by their share of their own mean. Then no author's noise
        // draws or repels strangers, whether their words are many or few.
        let weights = words.mapv(usual_share);
        let centre = weights.dot(&shares) / weights.sum();

        let count = kept.len();
        let between =
            Array2::from_shape_fn((count, count), |(a, b)| self.between_pools[[kept[a], kept[b]]]);
        let roots =
            Array1::from_iter(kept.iter().map(|&pool| self.pools[pool].samples.len() as f64))
                .sqrt();
        let (towards, size) = (between.dot(&centre), between.diag().sum() / count as f64);
        let middle = towards.dot(&centre);
        let spread = Array2::from_shape_fn((count, count), |(a, b)| {
            (between[[a, b]] - towards[a] - towards[b] + middle) * roots[a] * roots[b]
        });
        let usual = spread.diag().sum() / count as f64;
        let mut penalised = &spread / (self.ridge * usual);
        penalised.diag_mut().mapv_inplace(|square| square + 1.0);
        // Authors who coincide, but for rounding, have no direction.
        let solved = (usual > 1e-12 + 1e-5 * size).then(|| solve(penalised, shares / &roots));
        let mut axes = solved.flatten().unwrap_or_else(|| Array2::zeros((authors, count)));
        let squares = (axes.dot(&spread) * &axes).sum_axis(Axis(1));
        for (mut axis, square) in axes.rows_mut().into_iter().zip(squares) {
            let is_clear = square > 1e-5 * usual * axis.dot(&axis);
            axis *= &(&roots * if is_clear { square.sqrt().recip() } else { 0.0 });
            let all = axis.sum();
            axis.scaled_add(-all, &centre);
        }

        let pools = self.pools.len();
        let mut all = Mixes { centre: Array1::zeros(pools), axes: Array2::zeros((authors, pools)) };
        for (place, &pool) in kept.iter().enumerate() {
            all.centre[pool] = centre[place];
            all.axes.column_mut(pool).assign(&axes.column(place));
        }
        all
    }

    /// The likeness of the samples that a `fold` holds out (rows) to the authors as it leaves them.
    pub(super) fn held_out(&self, fold: &Fold) -> Array2<f64> {
        let Mixes { centre, axes } = self.mixes(&fold.kept);
        let towards = self.between_pools.dot(&centre);
        let held = self.with_pools.select(Axis(0), &fold.held);
        let squares = self.squares.select(Axis(0), &fold.held) - 2.0 * held.dot(&centre)
            + towards.dot(&centre);
        cosines((held - towards).dot(&axes.t()), &squares)
    }
}

/// Divides each row of `products` with unit axes by the root of its point's square.
pub(super) fn cosines(products: Array2<f64>, squares: &Array1<f64>) -> Array2<f64> {
    let inverse = squares.mapv(|square| if square > 1e-9 { square.sqrt().recip() } else { 0.0 });
    products * inverse.insert_axis(Axis(1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::constants::RIDGE;
    use crate::numeric::unit_rows;
    use crate::ridge::ridge;
    use crate::testing::{points, seeded};

    /// The first text is one author's, and the rest another's, so many `together`.
    fn pools(texts: usize, together: usize) -> Vec<Pool> {
        let (rows, words) =
            (Vec::from_iter(0..texts), Vec::from_iter((1..=texts).map(|text| text as f64)));
        let rest = rows[1..].chunks(together).map(|rows| Pool::new(1, rows, &words));
        [Pool::new(0, &[0], &words)].into_iter().chain(rest).collect()
    }

    fn products<'a>(pools: &'a [Pool], points: &Array2<f64>) -> Products<'a> {
        let with_pools = points.dot(&pooled(pools, points.view()).t());
        Products::new(pools, with_pools, points.pow2().sum_axis(Axis(1)), RIDGE)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn products_give_the_cosines_that_the_points_do(points in points()) {
            let (last, pools) = (points.nrows() - 1, pools(points.nrows(), 1));
            let fold = Fold { kept: (0..last).collect(), held: vec![last] };
            let words = ndarray::array![1.0, (2..=last).sum::<usize>() as f64];
            let shares = Array2::from_shape_fn((2, last), |(author, text)| {
                f64::from(text.min(1) == author) * (text + 1) as f64 / words[author]
            });
            let (kept, weights) = (points.select(Axis(0), &fold.kept), words.mapv(usual_share));
            let centre = weights.dot(&shares).dot(&kept) / weights.sum();
            let spread = kept - &centre;
            let usual = spread.pow2().sum() / last as f64;
            let mut axes = ridge((spread / (RIDGE * usual).sqrt()).view(), shares).unwrap();
            let mut held = points.select(Axis(0), &fold.held) - &centre;
            unit_rows(&mut axes);
            unit_rows(&mut held);
            prop_assert!((products(&pools, &points).held_out(&fold) - held.dot(&axes.t())).abs().sum() < 1e-6);
        }

        #[test]
        fn coarser_products_are_those_with_the_larger_pools(points in points()) {
            let [fine, coarse] = [2, 4].map(|together| pools(points.nrows(), together));
            let found = products(&fine, &points).coarser(&coarse).with_pools;
            prop_assert!((found - products(&coarse, &points).with_pools).abs().sum() < 1e-9);
        }
    }
}
