//! A second likeness for short texts, from their runs of letters.
//!
//! A short text has few of any list of terms. It has a thousand runs, but they also follow its subject,
//! which is why they count for less as texts grow.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::progress::checkpoint;
use siglum_features::Runs;

use super::pools::{Mixes, Pool, Products, cosines};
use crate::constants::{LETTERS_WORTH, TELLING_SHARE};
use crate::numeric::totals;
use crate::roster::Roster;

/// The places of so many runs, and one for all others, fit in 16 bits.
const MOST_RUNS: usize = i16::MAX as usize;
/// So many sums stay in the processor's registers.
const LANES: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Letters {
    /// Their share in a likeness.
    share: f64,
    /// Whether capitals count.
    pub(super) is_cased: bool,
    /// Longer samples are thinned to so many words, or an author of long texts would stand apart by that.
    length: f64,
    hashes: Vec<u32>,
    weights: Vec<f32>,
    centre: Vec<f32>,
    /// A row for each author. Only its direction matters, so a byte a run is enough.
    axes: Array2<i8>,
}

/// The place and value of each run in a sample. Its length is 1 at most.
pub(super) type Point = Vec<(u16, f32)>;

impl Letters {
    /// Weighs the runs that two of the known `samples` have, whose authors in the `roster` are yet to be
    /// learnt. `words` is the usual length of a sample.
    pub(super) fn new(samples: &[&Runs], words: f64, roster: &Roster) -> Self {
        let authors = roster.authors.len();
        let powers = Array2::from_shape_fn((samples.len(), 2), |(row, power)| {
            (samples[row].words as f64).powi(power as i32 + 1)
        });
        let by_author = totals(powers.view(), &roster.author_of);
        let shortest =
            by_author.rows().into_iter().map(|sums| sums[1] / sums[0]).fold(f64::MAX, f64::min);
        // For each run: its samples, its occurrences, and the ordered pairs of those within a sample.
        let mut usage = vec![[0_f32; 3]; Runs::HASHES];
        let (mut all, mut squares) = (0.0, 0.0);
        for sample in samples {
            let mut length = 0.0;
            for (hash, count) in sample.iter() {
                let ([having, total, pairs], count) = (&mut usage[hash], f32::from(count));
                (*having, *total, *pairs) =
                    (*having + 1.0, *total + count, *pairs + count * (count - 1.0));
                length += count;
            }
            (all, squares) = (all + length, squares + length * length);
        }
        let mut hashes =
            Vec::from_iter((0..Runs::HASHES as u32).filter(|&hash| usage[hash as usize][0] > 1.0));
        hashes.sort_by_key(|&hash| std::cmp::Reverse(usage[hash as usize][0] as u32));
        hashes.truncate(MOST_RUNS);
        let weight = |&hash: &u32| {
            let [having, total, pairs] = usage[hash as usize];
            let rarity = ((1 + samples.len()) as f32 / (1.0 + having)).ln() + 1.0;
            // A run that comes in bursts belongs to a name or a subject.
            let burstiness = 1.0 + (pairs - (total / all).powi(2) * squares) / (total + 1.0);
            rarity / burstiness.max(1.0)
        };
        Self {
            share: LETTERS_WORTH / (LETTERS_WORTH + words),
            length: shortest,
            is_cased: samples.iter().any(|sample| sample.capitals.is_some()),
            weights: hashes.iter().map(weight).collect(),
            centre: vec![0.0; hashes.len()],
            axes: Array2::zeros((authors, hashes.len())),
            hashes,
        }
    }

    pub(super) fn points(&self, samples: &[&Runs]) -> Vec<Point> {
        let mut place_of = vec![u16::MAX; Runs::HASHES];
        (0..).zip(&self.hashes).for_each(|(place, &hash)| place_of[hash as usize] = place);
        let point = |sample: &&Runs| {
            let most = sample.iter().map(|(_, count)| count).max().unwrap_or(0);
            // Thinning takes time, and a little too many words do no harm.
            let chance =
                Some(self.length / sample.words as f64).filter(|&kept| kept < 1.0 - TELLING_SHARE);
            let moments = thinned(most, chance.unwrap_or(1.0) as f32);
            let (mut point, mut square) = (Point::with_capacity(sample.iter().len()), 0.0);
            point.extend(sample.iter().filter_map(|(hash, count)| {
                let (place, [mean, squared]) = (place_of[hash], moments[usize::from(count)]);
                let weight = self.weights.get(usize::from(place))?;
                square += weight * weight * squared;
                Some((place, weight * mean))
            }));
            let inverse = square.sqrt().recip();
            point.iter_mut().for_each(|(_, value)| *value *= inverse);
            point
        };
        samples.par_iter().map(point).collect()
    }

    /// For the `points` of the samples in some `pools`.
    pub(super) fn products<'a>(&self, pools: &'a [Pool], points: &[&Point]) -> Products<'a> {
        let with_pools = times(points, self.hashes.len(), pools.len(), |pool, add| {
            for &(row, share) in &pools[pool].samples {
                points[row].iter().for_each(|&(run, value)| add(run.into(), share as f32 * value));
            }
        });
        Products::new(pools, with_pools, points.iter().map(|point| square(point)).collect(), 1.0)
    }

    /// The centre and then each axis of the `mixes`, as rows with a column for each run.
    pub(super) fn unmix(&self, pools: &[Pool], points: &[&Point], mixes: &Mixes) -> Array2<f32> {
        let mut table = Array2::zeros((self.hashes.len(), 1 + mixes.axes.nrows()));
        let (width, cells) = (table.ncols(), table.as_slice_mut().unwrap_or_default());
        for (place, pool) in pools.iter().enumerate() {
            let parts = [mixes.centre[place]].into_iter().chain(mixes.axes.column(place).to_vec());
            let parts = Vec::from_iter(parts.map(|part| part as f32));
            for &(row, share) in &pool.samples {
                for &(run, value) in points[row] {
                    let sums = cells[usize::from(run) * width..].iter_mut().zip(&parts);
                    sums.for_each(|(sum, part)| *sum += part * (share as f32 * value));
                }
            }
        }
        table.reversed_axes()
    }

    /// Takes in what [`Self::unmix`] gave for a panel of these `authors`, one of so many `panels`.
    pub(super) fn learn(&mut self, authors: &[usize], rows: ArrayView2<'_, f32>, panels: usize) {
        self.centre.iter_mut().zip(rows.row(0)).for_each(|(sum, own)| *sum += own / panels as f32);
        for (&author, axis) in authors.iter().zip(rows.rows().into_iter().skip(1)) {
            let scale =
                127.0 / axis.fold(f32::MIN_POSITIVE.sqrt(), |most, value| most.max(value.abs()));
            self.axes.row_mut(author).assign(&axis.mapv(|value| (value * scale).round() as i8));
        }
    }

    /// The cosine of each of the `samples` (a row) with each author (a column).
    pub(super) fn likeness(&self, samples: &[&Runs]) -> Array2<f64> {
        let (points, authors) = (self.points(samples), self.axes.nrows());
        let centre = Point::from_iter((0..).zip(self.centre.iter().copied()));
        let all = Vec::from_iter([&centre].into_iter().chain(&points));
        let products = times(&all, self.hashes.len(), authors + 1, |column, add| {
            let row =
                if column < authors { unit(self.axes.row(column)) } else { self.centre.clone() };
            row.into_iter().enumerate().for_each(|(run, value)| add(run, value));
        });
        let (of_centre, of_points) = products.view().split_at(Axis(0), 1);
        let squares = points.iter().zip(of_points.column(authors)).map(|(point, towards)| {
            f64::from(!point.is_empty()) * (square(point) - 2.0 * towards + of_centre[[0, authors]])
        });
        let centred = (&of_points - &of_centre).slice_axis_move(Axis(1), (..authors).into());
        cosines(centred, &Array1::from_iter(squares))
    }

    /// One likeness from that of the `terms` and that of the `letters`, which scatters half as far.
    pub(super) fn blend(&self, terms: Array2<f64>, letters: Array2<f64>) -> Array2<f64> {
        terms * (1.0 - self.share) + letters * (2.0 * self.share)
    }

    /// Whether what was read from a file is whole, for so many `authors`.
    pub(super) fn fits(&self, authors: usize) -> bool {
        let runs = self.hashes.len();
        runs <= MOST_RUNS
            && (self.weights.len(), self.centre.len(), self.axes.dim())
                == (runs, runs, (authors, runs))
            && (0.0..=1.0).contains(&self.share)
            && self.length >= 1.0
            && self.hashes.iter().all(|&hash| (hash as usize) < Runs::HASHES)
            && self.weights.iter().all(|weight| (1e-6..1e3).contains(weight))
            && self.centre.iter().all(|value| value.abs() <= 2.0)
    }
}

fn square(point: &Point) -> f64 {
    point.iter().map(|&(_, value)| f64::from(value * value)).sum()
}

/// For each count up to `most`, the mean and the mean square of one more than its logarithm, if each
/// occurrence were kept with this `chance`.
fn thinned(most: u8, chance: f32) -> Vec<[f32; 2]> {
    let damped = Vec::from_iter((0..=most).map(|count| (1.0 + f32::from(count).ln()).max(0.0)));
    if chance == 1.0 {
        return damped.iter().map(|value| [*value, value * value]).collect();
    }
    let mut binomial = vec![1.0_f64];
    let mut next = || {
        let moment = |power| {
            binomial
                .iter()
                .zip(&damped)
                .map(|(odds, value)| odds * f64::from(value.powi(power)))
                .sum::<f64>() as f32
        };
        let (moments, mut below) = ([1, 2].map(moment), 0.0);
        binomial.push(0.0);
        for odds in &mut binomial {
            (*odds, below) = (*odds + f64::from(chance) * (below - *odds), *odds);
        }
        moments
    };
    damped.iter().map(|_| next()).collect()
}

fn unit(axis: ArrayView1<'_, i8>) -> Vec<f32> {
    let square: i64 = axis.iter().map(|&value| i64::from(value).pow(2)).sum();
    let inverse = (square.max(1) as f32).sqrt().recip();
    axis.iter().map(|&value| f32::from(value) * inverse).collect()
}

/// The product of each of the `points` (a row) with each of so many `columns` of so many `runs`. `fill`
/// gives a column's values, as sums that it passes to its second argument with their runs.
fn times(
    points: &[&Point],
    runs: usize,
    columns: usize,
    fill: impl Fn(usize, &mut dyn FnMut(usize, f32)) + Sync,
) -> Array2<f64> {
    let mut products = Array2::zeros((points.len(), columns));
    let blocks = Vec::from_iter(products.axis_chunks_iter_mut(Axis(1), LANES));
    blocks.into_par_iter().enumerate().for_each(|(number, mut block)| {
        checkpoint();
        let mut table = vec![[0_f32; LANES]; runs];
        for column in (number * LANES..).take(block.ncols()) {
            fill(column, &mut |run, value| table[run][column % LANES] += value);
        }
        Vec::from_iter(block.rows_mut()).into_par_iter().zip(points).for_each(|(row, point)| {
            let mut sums = [0_f32; LANES];
            for &(run, value) in *point {
                sums.iter_mut()
                    .zip(&table[usize::from(run)])
                    .for_each(|(sum, cell)| *sum += cell * value);
            }
            row.into_iter().zip(sums).for_each(|(cell, sum)| *cell = sum.into());
        });
    });
    products
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{points, seeded};

    #[test]
    fn thinning_gives_the_binomial_means() {
        let (two, half) = (1.0 + 2_f32.ln(), thinned(2, 0.5));
        assert_eq!(half[..2], [[0.0; 2], [0.5; 2]]);
        assert!(
            (half[2][0] - 0.5 - two / 4.0).abs() + (half[2][1] - 0.5 - two * two / 4.0).abs()
                < 1e-6
        );
        assert_eq!(thinned(2, 1.0)[2], [two, two * two]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn sparse_products_are_the_dense_ones(dense in points(), columns in 1..70_usize) {
            let cell = |(run, column): (usize, usize)| ((run * 7 + column) % 5) as f64;
            let sparse = |row: ArrayView1<'_, f64>| Point::from_iter((0..).zip(row.mapv(|value| value as f32)));
            let sparse = Vec::from_iter(dense.rows().into_iter().map(sparse));
            let found = times(&Vec::from_iter(&sparse), dense.ncols(), columns, |column, add| {
                (0..dense.ncols()).for_each(|run| add(run, cell((run, column)) as f32));
            });
            let plain = dense.dot(&Array2::from_shape_fn((dense.ncols(), columns), cell));
            prop_assert!((found - plain).iter().all(|error| error.abs() < 1e-3));
        }
    }
}
