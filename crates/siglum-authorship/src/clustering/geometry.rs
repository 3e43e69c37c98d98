//! Distances between points, as angles seen from a centre that no author dominates.
//!
//! Only a square of two bytes a pair is kept. Every other figure for two texts is worked out from it
//! when it is needed, which is quicker than to fill fresh memory.

use ndarray::{Array1, Array2, ArrayView2, Axis, Zip};
use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use crate::constants::{REDUNDANCY, SUPPOSED_AUTHORS};
use crate::numeric::sizes;

/// So many rows are multiplied at once.
const STRIP: usize = 256;

/// A figure for every two texts, which is the same both ways.
pub(super) trait Pairwise: Fn(usize, usize) -> f64 + Sync + Copy {}

impl<F: Fn(usize, usize) -> f64 + Sync + Copy> Pairwise for F {}

/// The squared distance between every two points.
pub(super) struct Squares {
    /// A square of their cosines at the origin, as shares of the largest value. The points have their mean
    /// there, so five digits are far finer than their noise.
    cosines: Vec<i16>,
    lengths: Vec<f64>,
}

impl Squares {
    pub(super) fn new(points: ArrayView2<'_, f64>) -> Self {
        let (texts, lengths) =
            (points.nrows(), points.map_axis(Axis(1), |point| point.dot(&point).sqrt()));
        let inverse = lengths.mapv(|length| if length > 0.0 { length.recip() } else { 0.0 });
        let units = Zip::from(points)
            .and_broadcast(inverse.view().insert_axis(Axis(1)))
            .map_collect(|value, inverse| (value * inverse) as f32);
        let mut cosines = vec![0; texts * texts];
        // Handed out in order: a triangle's longest strips come first, so threads finish together.
        cosines.chunks_mut(STRIP * texts).enumerate().par_bridge().for_each(|(strip, cells)| {
            checkpoint();
            let later = units.view().split_at(Axis(0), strip * STRIP).1;
            let products = later.split_at(Axis(0), cells.len() / texts).0.dot(&later.t());
            for (row, products) in cells.chunks_mut(texts).zip(products.rows()) {
                for (cell, product) in row[strip * STRIP..].iter_mut().zip(products) {
                    *cell = (product * f32::from(i16::MAX) + 0.5_f32.copysign(*product)) as i16;
                }
            }
        });
        for block in (0..texts).step_by(STRIP) {
            for text in block + 1..texts {
                (block..text.min(block + STRIP)).for_each(|other| {
                    cosines[text * texts + other] = cosines[other * texts + text]
                });
            }
        }
        Self { cosines, lengths: lengths.to_vec() }
    }

    pub(super) fn texts(&self) -> usize {
        self.lengths.len()
    }

    /// It is exactly 0 for two copies.
    #[inline(always)]
    pub(super) fn get(&self, one: usize, other: usize) -> f64 {
        let (own, others) = (self.lengths[one], self.lengths[other]);
        let short = i32::from(i16::MAX) - i32::from(self.cosines[one * self.texts() + other]);
        (own - others).powi(2) + own * others * (f64::from(short) * (2.0 / f64::from(i16::MAX)))
    }
}

/// One minus the cosine of every two texts.
///
/// The angle is taken at a centre for which the texts of a cluster share their weight. At the plain
/// mean, a prolific author's texts would surround the centre and point every way.
///
/// Some texts are much like many others and much unlike the rest. Their cosines are scaled down,
/// or they would draw strangers together.
pub(super) struct Angles<'a> {
    squares: &'a Squares,
    /// For each text: its squared distance from the centre, and what its products are multiplied by.
    texts: Vec<[f64; 2]>,
}

impl<'a> Angles<'a> {
    pub(super) fn new(squares: &'a Squares, clusters: &[usize]) -> Self {
        checkpoint();
        let sizes = sizes(clusters);
        let weight = |&own: &usize| (1.0 + REDUNDANCY * (sizes[own] - 1) as f64).recip();
        let weights = Array1::from_iter(clusters.iter().map(weight));
        let mut angles = Self::unscaled(squares, &(&weights / weights.sum()));
        let scales = hub_scales(|a, b| angles.cosine(a, b), &weights, clusters);
        angles.texts.iter_mut().zip(scales).for_each(|([_, factor], scale)| *factor *= scale);
        angles
    }

    /// At the centre that `shares` of the texts make. A text at the centre has cosines of 0.
    fn unscaled(squares: &'a Squares, shares: &Array1<f64>) -> Self {
        let to_all = |text: usize| {
            shares.iter().enumerate().map(|(other, share)| share * squares.get(text, other)).sum()
        };
        let to_all = Array1::from_vec(
            (0..shares.len()).into_par_iter().with_min_len(64).map(to_all).collect(),
        );
        let mean: f64 = to_all.dot(shares);
        let text = |to_all: &f64| {
            let square = to_all - mean / 2.0;
            [square, if square > mean * 1e-6 { square.sqrt().recip() } else { 0.0 }]
        };
        Self { squares, texts: to_all.iter().map(text).collect() }
    }

    #[inline(always)]
    fn cosine(&self, one: usize, other: usize) -> f64 {
        let ([own, factor], [others, other_factor]) = (self.texts[one], self.texts[other]);
        (own + others - self.squares.get(one, other)) / 2.0 * (factor * other_factor)
    }

    #[inline(always)]
    pub(super) fn get(&self, one: usize, other: usize) -> f64 {
        if self.squares.get(one, other) > 0.0 {
            (1.0 - self.cosine(one, other)).max(0.0)
        } else {
            0.0
        }
    }

    /// The likeness of every two texts.
    pub(super) fn likeness(&self) -> impl Pairwise {
        |one, other| 1.0 - self.get(one, other)
    }
}

/// What to multiply each text's cosines by, judged by those with texts of other clusters. It goes
/// halfway, in logarithms, to giving every text the same spread.
fn hub_scales(cosine: impl Pairwise, weights: &Array1<f64>, clusters: &[usize]) -> Array1<f64> {
    let with_strangers = |text: usize| {
        let strangers = (0..clusters.len()).filter(|&other| clusters[other] != clusters[text]);
        strangers.fold((0.0, 0.0), |(squares, total), other| {
            (squares + weights[other] * cosine(text, other).powi(2), total + weights[other])
        })
    };
    let (squares, totals): (Vec<f64>, Vec<f64>) =
        (0..clusters.len()).into_par_iter().with_min_len(64).map(with_strangers).unzip();
    let (squares, totals) = (Array1::from(squares), Array1::from(totals));
    if squares.sum() == 0.0 {
        return Array1::ones(clusters.len());
    }
    let usual = squares.sum() / totals.sum();
    let spreads =
        ((squares + SUPPOSED_AUTHORS * usual) / (totals + SUPPOSED_AUTHORS)).sqrt().sqrt();
    spreads.sum() / clusters.len() as f64 / spreads
}

/// For each text (a row), the sum of its `pairs` with the other texts of each of the `clusters`.
pub(super) fn sums_by_cluster(pairs: impl Pairwise, clusters: &[usize]) -> Array2<f32> {
    let mut sums = Array2::zeros((clusters.len(), sizes(clusters).len()));
    let rows = Vec::from_iter(sums.axis_iter_mut(Axis(0)));
    rows.into_par_iter().enumerate().with_min_len(64).for_each(|(text, row)| {
        let mut exact = vec![0.0; row.len()];
        let others = clusters.iter().enumerate().filter(|&(other, _)| other != text);
        others.for_each(|(other, &cluster)| exact[cluster] += pairs(text, other));
        row.into_iter().zip(exact).for_each(|(cell, sum)| *cell = sum as f32);
    });
    sums
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::numeric::unit_rows;
    use crate::testing::{points, seeded};

    #[test]
    fn squares_are_right_across_strips_and_0_for_copies() {
        let points = Array2::from_shape_fn((2 * STRIP + 3, 5), |(text, term)| {
            (text % 97 * (term + 1)) as f64 / 7.0
        });
        let squares = Squares::new(points.view());
        for ((one, other), _) in
            Array2::<u8>::zeros((points.nrows(), points.nrows())).indexed_iter()
        {
            let plain = (&points.row(one) - &points.row(other)).pow2().sum();
            assert!((squares.get(one, other) - plain).abs() <= plain * 0.01, "{one} {other}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn cosines_from_distances_equal_those_of_centred_points(points in points()) {
            let weights = Array1::from_iter((1..=points.nrows()).map(|text| text as f64));
            let shares = &weights / weights.sum();
            let mut centred = &points - &shares.dot(&points);
            unit_rows(&mut centred);
            let squares = Squares::new(points.view());
            let angles = Angles::unscaled(&squares, &shares);
            for ((one, other), plain) in centred.dot(&centred.t()).indexed_iter() {
                prop_assert!((angles.cosine(one, other) - plain).abs() < 1e-2);
            }
        }
    }
}
