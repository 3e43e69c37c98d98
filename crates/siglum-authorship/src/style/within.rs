//! How terms vary from part to part of one text, where the author is the same throughout.

use ndarray::{Array1, Array2, Array3, Axis, Slice, Zip};
use rayon::prelude::*;
use siglum_core::Result;
use siglum_features::{Counts, Vocabulary};

use super::Yardstick;
use crate::constants::{LEAST_BURSTINESS, MOST_TEXTS};
use crate::numeric::{Moments, median};

pub(super) struct Within {
    /// By text, part and term.
    counts: Array3<f64>,
    /// By text and part.
    lengths: Array2<f64>,
}

impl Within {
    pub(super) fn new(counts: &Counts, rows: &[usize], vocabulary: &Vocabulary) -> Result<Self> {
        let texts = rows.len().min(MOST_TEXTS);
        let studied: Vec<_> = (0..texts).map(|text| rows[text * rows.len() / texts]).collect();
        let totals =
            Array1::from_iter(studied.iter().map(|&row| counts.samples()[row].total as f64));
        let mut counts = vocabulary.part_counts(counts, &studied)?;
        let mut lengths = counts.sum_axis(Axis(2));
        // Where a length is in words, there are more terms than that.
        lengths *= &(totals / lengths.sum_axis(Axis(1))).insert_axis(Axis(1));
        counts.slice_axis_inplace(Axis(2), Slice::from(..-1));
        Ok(Self { counts, lengths })
    }

    /// Each term's variance between the parts of a text, over what chance alone would give.
    pub(super) fn burstiness(&self) -> Array1<f64> {
        let (_, parts, terms) = self.counts.dim();
        let (mut squares, mut occurrences) = (Array1::zeros(terms), Array1::zeros(terms));
        for (text, lengths) in self.counts.outer_iter().zip(self.lengths.outer_iter()) {
            let (whole, length) = (text.sum_axis(Axis(0)), lengths.sum());
            for (part, share) in text.outer_iter().zip(&lengths / length) {
                Zip::from(&mut squares).and(part).and(&whole).for_each(
                    |sum: &mut f64, count, whole| {
                        *sum += (count - whole * share).powi(2);
                    },
                );
            }
            occurrences += &whole;
        }
        let by_chance = occurrences * (1.0 - 1.0 / parts as f64);
        (squares / by_chance.mapv(|variance: f64| variance.max(0.5)))
            .mapv(|ratio| ratio.max(LEAST_BURSTINESS))
    }

    /// How the `terms` vary between the texts, against how unsure each text's rate is.
    pub(super) fn yardstick(&self, terms: impl Iterator<Item = usize>) -> Yardstick {
        let of_word = |term| {
            let (mut rates, mut noise) = (Moments::default(), Moments::default());
            let counts = self.counts.index_axis(Axis(2), term);
            for (counts, lengths) in counts.rows().into_iter().zip(self.lengths.rows()) {
                let parts =
                    counts.iter().zip(lengths).map(|(count, length)| count / length.max(1.0));
                rates.add(counts.sum() / lengths.sum());
                noise.add(Moments::from_iter(parts).variance() / (lengths.len() - 1) as f64);
            }
            (rates, noise.mean())
        };
        Yardstick::new(terms.map(of_word), median(&self.lengths.sum_axis(Axis(1))))
    }

    /// How each part departs from its own text, with each term scaled to its weight; and each
    /// term's variance in a whole text, as judged from those departures.
    pub(super) fn into_departures(
        mut self,
        rates: &Array1<f64>,
        weights: &Array1<f64>,
    ) -> (Array3<f64>, Array1<f64>) {
        let texts: Vec<_> = self.counts.outer_iter_mut().zip(self.lengths.outer_iter()).collect();
        let squares: Vec<Array1<f64>> = (texts.into_par_iter())
            .map(|(mut text, lengths)| {
                for (part, &length) in text.outer_iter_mut().zip(lengths) {
                    Zip::from(part)
                        .and(rates)
                        .for_each(|cell, &rate| *cell = residual(*cell, length, rate));
                }
                let mean = text.sum_axis(Axis(0)) / lengths.len() as f64;
                text -= &mean;
                (&text * &text).sum_axis(Axis(0))
            })
            .collect();
        let total = squares.iter().fold(Array1::zeros(rates.len()), |total, text| total + text);
        let deviations: Array1<f64> = (total / self.lengths.len() as f64).sqrt();
        self.counts *= &(weights / (&deviations + 1e-9));
        (self.counts, deviations.pow2() / (self.lengths.ncols() - 1) as f64)
    }
}

/// Freeman and Tukey's residual of a `count` in a text of this `length`, scaled as a rate.
///
/// Roots even out the variances of common and rare terms. Unlike the plain root of a rate, this
/// one has nearly the same mean in short texts as in long ones.
pub(super) fn residual(count: f64, length: f64, rate: f64) -> f64 {
    let observed = count.sqrt() + (count + 1.0).sqrt();
    (observed - (4.0 * length * rate + 1.0).sqrt()) * length.max(1.0).sqrt().recip()
}
