//! What a similarity says for a group: the cosine of its two sides' summed units, against chance.

use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_encoder::Comparison;

use super::band::Band;
use super::group::LARGEST;
use super::side::Side;
use super::tuning::{MEANING, MEANING_FROM, MEANING_WEIGHT};

/// How many units of each text are compared to learn what is chance.
const SAMPLE: usize = 100;
/// The mean and the deviation that are guessed for unrelated units, and how many pairs the guess is worth.
const GUESS: (f32, f32, f32) = (0.25, 0.1, 4.0);

/// The source's units come first in the comparison.
pub(super) struct Sense<'a> {
    comparison: &'a dyn Comparison,
    weights: [Vec<f32>; 2],
    /// For each side, last unit and number of units: the reciprocal of their sum's length.
    scales: [Vec<[f32; LARGEST]>; 2],
    mean: f32,
    deviation: f32,
    /// For each source unit, the first target unit that it may meet, and its weighted excess over chance with each.
    excesses: Vec<(usize, Vec<f32>)>,
}

impl<'a> Sense<'a> {
    pub(super) fn new(sides: &[Side<'_>; 2], comparison: &'a dyn Comparison) -> Self {
        let offsets = [0, sides[0].len()];
        let weights = sides.each_ref().map(|side| {
            Vec::from_iter(
                (0..side.len()).map(|unit| side.letters(unit..unit + 1).powf(MEANING_WEIGHT)),
            )
        });
        let scales = [0, 1].map(|side| {
            let weights = &weights[side];
            let of = |last: usize| {
                let mut square = 0.0;
                std::array::from_fn(|more| {
                    if let Some(added) = last.checked_sub(more) {
                        let shared = |unit: usize| {
                            weights[unit]
                                * comparison
                                    .between(offsets[side] + added, offsets[side] + unit)
                                    .max(0.0)
                        };
                        square += weights[added]
                            * (weights[added] + 2.0 * (added + 1..=last).map(shared).sum::<f32>());
                    }
                    square.sqrt().recip()
                })
            };
            (0..sides[side].len()).into_par_iter().map(of).collect()
        });
        let [rows, columns] = [0, 1].map(|side| {
            (0..sides[side].len())
                .step_by(sides[side].len().div_ceil(SAMPLE))
                .map(move |unit| offsets[side] + unit)
        });
        // Each row's best may be its translation.
        let unrelated = |row| {
            let mut values =
                Vec::from_iter(columns.clone().map(|column| comparison.between(row, column)));
            values.sort_by(f32::total_cmp);
            values.pop();
            values
        };
        let values = Vec::from_iter(rows.flat_map(unrelated));
        let count = values.len() as f32 + GUESS.2;
        let mean = (values.iter().sum::<f32>() + GUESS.2 * GUESS.0) / count;
        let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = ((squares + GUESS.2 * GUESS.1.powi(2)) / count).sqrt();
        Self { comparison, weights, scales, mean, deviation, excesses: Vec::new() }
    }

    pub(super) fn cover(&mut self, band: &Band) {
        let of_unit = |(row, columns): (usize, std::ops::Range<usize>)| {
            checkpoint();
            let excess = |column: usize| {
                let similarity = self.comparison.between(row, self.weights[0].len() + column);
                self.weights[0][row] * self.weights[1][column] * (similarity - self.mean)
            };
            (columns.start, columns.map(excess).collect())
        };
        self.excesses = band.opposite(0).into_par_iter().enumerate().map(of_unit).collect();
    }

    /// For a group in the band that was last covered.
    #[inline]
    pub(super) fn score(&self, end: [usize; 2], shape: [usize; 2]) -> f32 {
        let rows = self.excesses[end[0] - shape[0]..end[0]].iter();
        let excess: f32 =
            rows.flat_map(|(first, row)| &row[end[1] - shape[1] - first..end[1] - first]).sum();
        let [source, target] = [0, 1].map(|side| self.scales[side][end[side] - 1][shape[side] - 1]);
        let size = ((shape[0] + shape[1]) as f32 / 2.0).sqrt();
        MEANING * size * (excess * source * target / self.deviation - MEANING_FROM)
    }

    /// The target unit that is most like a source unit, among all, and how far it stands out.
    pub(super) fn anchors(&self) -> Vec<(usize, usize, f32)> {
        const ROWS: usize = 240;
        const COLUMNS: usize = 2048;
        let [rows, columns] = self.weights.each_ref().map(Vec::len);
        let lengths = [rows, columns];
        let of_rows = |top: usize| {
            let rows = top..rows.min(top + ROWS);
            let mut best = Vec::from_iter(rows.clone().map(|row| (row, 0, f32::MIN)));
            for left in (0..columns).step_by(COLUMNS) {
                checkpoint();
                let (offset, width) = (self.weights[0].len() + left, COLUMNS.min(columns - left));
                let table = self.comparison.table(rows.clone(), offset..offset + width);
                for (best, row) in best.iter_mut().zip(table.chunks(width)) {
                    for (column, &value) in (left..).zip(row).filter(|(_, value)| value.is_finite())
                    {
                        let astray = |column| super::anchors::astray(best.0, column, lengths);
                        if value > best.2 || (value == best.2 && astray(column) < astray(best.1)) {
                            *best = (best.0, column, value);
                        }
                    }
                }
            }
            best.into_iter().map(|(row, column, value)| {
                (row, column, MEANING * ((value - self.mean) / self.deviation - MEANING_FROM))
            })
        };
        (0..rows).into_par_iter().step_by(ROWS).flat_map_iter(of_rows).collect()
    }
}
