//! Counts to points, so that texts by one author lie in one direction.

use ndarray::{Array1, Array2, Axis, Zip};
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_core::progress::checkpoint;
use siglum_features::{Feature, Vocabulary};

use super::drift::Drift;
use super::within::{Within, residual};
use super::{Sort, Source, Tally, Yardstick, sort};
use crate::constants::{
    CLIP, FEWEST_TERMS_TO_LEVEL, RANK_OFFSET, RANK_POWER, STEADY_WORDS, SUPPOSED_TEXTS,
};
use crate::numeric::descending;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Space {
    /// Each term's mean share of a text. Empty for a table, whose values are taken as they are.
    rates: Vec<f64>,
    /// The mean and the deviation of each term's [`residual()`].
    means: Vec<f64>,
    deviations: Vec<f64>,
    weights: Vec<f64>,
    pub(crate) drift: Drift,
    evening: Evening,
}

/// The commonest words, each with its mean share of a text and its burstiness.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Habits {
    pub(crate) columns: Vec<usize>,
    pub(crate) rates: Vec<f64>,
    pub(crate) burstiness: Vec<f64>,
}

impl Habits {
    /// Whether what was read from a file suits so many `terms`.
    pub(crate) fn fits(&self, terms: usize) -> bool {
        let Self { columns, rates, burstiness } = self;
        !columns.is_empty()
            && [rates.len(), burstiness.len()] == [columns.len(); 2]
            && columns.iter().all(|&column| column < terms)
            && rates.iter().chain(burstiness).all(|value| (1e-15..1e15).contains(value))
    }
}

/// How the z-scores of a short text are made comparable with those of a long one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Evening {
    /// They are clipped at `clip` times their root mean square, after their mean is taken from each
    /// if they are to be `level`.
    Relative { level: bool, clip: f64 },
    /// They are clipped at the same z-score in every text.
    Fixed { most: f64 },
}

impl Space {
    /// Fits the samples of a `source`, or else the rows of a table, whose `tally` is given.
    pub(crate) fn of(source: Option<Source<'_>>, tally: &Tally) -> Result<Self> {
        source.map_or_else(|| Ok(Self::of_table(tally)), |source| Ok(Self::fit(source, tally)?.0))
    }

    /// Fits the samples of a `source`, whose `tally` is given.
    pub(crate) fn fit(source: Source<'_>, tally: &Tally) -> Result<(Self, Yardstick)> {
        let Source { counts, rows, vocabulary } = source;
        checkpoint();
        let sum = |values: Array2<f64>| values.sum_axis(Axis(0)).insert_axis(Axis(0));
        let mean = |sums: Array2<f64>| sums.remove_axis(Axis(0)) / rows.len() as f64;
        let rates = mean(tally.sum_blocks(|block| sum(block.rates())));
        let kinds = ranked(&rates.to_vec(), vocabulary);
        let by_rank = kinds.concat();
        let within = Within::new(counts, rows, vocabulary)?;
        let yardstick = within.yardstick(words(&kinds[0], vocabulary).take(STEADY_WORDS));

        let mut weights = within.burstiness().mapv(|burstiness| burstiness.sqrt().recip());
        weights *= &rank_weights(&kinds);
        let (departures, noise) = within.into_departures(&rates, &weights);
        let drift = Drift::fit(departures, &by_rank);

        let of = |block: &Tally| residuals(block, &rates.to_vec());
        let means = mean(tally.sum_blocks(|block| sum(of(block))));
        let variances = mean(tally.sum_blocks(|block| sum((of(block) - &means).pow2())));
        let supposed = noise * (1.0 + SUPPOSED_TEXTS / (rows.len() - 1).max(1) as f64);
        let deviations: Array1<f64> = (variances + supposed + 1e-12).sqrt();
        let evening = Evening::Relative { level: rates.len() >= FEWEST_TERMS_TO_LEVEL, clip: CLIP };
        let [rates, means, deviations, weights] =
            [rates, means, deviations, weights].map(|values| values.to_vec());
        Ok((Self { rates, means, deviations, weights, drift, evening }, yardstick))
    }

    /// Fits the rows of a table, which have no parts to show burstiness or drift.
    fn of_table(tally: &Tally) -> Self {
        let values = tally.rates();
        let means = values.sum_axis(Axis(0)) / values.nrows() as f64;
        let (sizes, spreads) = (means.abs(), values.std_axis(Axis(0), 0.0));
        // Rounding gives a constant column a tiny spread, which must not be magnified.
        let varies =
            Zip::from(&spreads).and(&sizes).map_collect(|spread, size| *spread > size * 1e-9);
        let deviation = |(&spread, &varies)| if varies { spread } else { 1.0 };
        Self {
            rates: Vec::new(),
            deviations: spreads.iter().zip(&varies).map(deviation).collect(),
            weights: (rank_weights(&[descending(&sizes.to_vec())]) * varies.mapv(f64::from))
                .to_vec(),
            drift: Drift::none(means.len()),
            evening: Evening::Relative { level: false, clip: CLIP },
            means: means.to_vec(),
        }
    }

    /// The squared length of a point whose z-scores are all 1, before damping.
    pub(crate) fn usual_square(&self) -> f64 {
        self.weights.iter().map(|weight| weight * weight).sum()
    }

    /// The variance of the cosine of two points whose terms vary independently.
    pub(crate) fn chance(&self) -> f64 {
        let (squares, fourths) =
            (self.usual_square(), self.weights.iter().map(|weight| weight.powi(4)));
        if squares > 0.0 { fourths.sum::<f64>() / squares.powi(2) } else { 1.0 }
    }

    /// The less bursty of the commonest words.
    pub(crate) fn steady_words(&self, vocabulary: &Vocabulary) -> Vec<usize> {
        let (mut common, burstiness) = self.commonest(vocabulary, 2 * STEADY_WORDS);
        common.sort_by(|&a, &b| burstiness[a].total_cmp(&burstiness[b]));
        common.truncate(STEADY_WORDS);
        common
    }

    /// None if no term is a word that occurs.
    pub(crate) fn habits(&self, vocabulary: &Vocabulary) -> Option<Habits> {
        let (mut columns, burstiness) = self.commonest(vocabulary, STEADY_WORDS);
        columns.retain(|&column| self.rates[column] > 0.0);
        let of = |values: &[f64]| columns.iter().map(|&column| values[column]).collect();
        let (rates, burstiness) = (of(&self.rates), of(&burstiness.to_vec()));
        (!columns.is_empty()).then_some(Habits { columns, rates, burstiness })
    }

    /// So many words, and the burstiness of every term.
    fn commonest(&self, vocabulary: &Vocabulary, count: usize) -> (Vec<usize>, Array1<f64>) {
        let kinds = ranked(&self.rates, vocabulary);
        let burstiness = (rank_weights(&kinds) / ndarray::aview1(&self.weights)).pow2();
        (words(&kinds[0], vocabulary).take(count).collect(), burstiness)
    }

    /// Each sample's point.
    pub(crate) fn points(&self, tally: &Tally) -> Array2<f64> {
        self.drift.damp(self.standardise(tally))
    }

    /// Each sample's clipped and weighted z-scores.
    pub(crate) fn standardise(&self, tally: &Tally) -> Array2<f64> {
        let mut scores =
            if self.rates.is_empty() { tally.rates() } else { residuals(tally, &self.rates) };
        for mut row in scores.rows_mut() {
            Zip::from(&mut row)
                .and(&self.means)
                .and(&self.deviations)
                .for_each(|score, mean, deviation| *score = (*score - mean) / deviation);
            let terms = row.len() as f64;
            let most = match self.evening {
                Evening::Relative { level, clip } => {
                    if level {
                        row -= row.sum() / terms;
                    }
                    clip * (row.dot(&row) / terms).sqrt()
                }
                Evening::Fixed { most } => most,
            };
            Zip::from(row).and(&self.weights).for_each(|score, weight| {
                *score = score.min(most).max(-most) * weight;
            });
        }
        scores
    }

    /// Whether a space that was read from a file can be applied to so many `terms`.
    pub(crate) fn fits(&self, terms: usize) -> bool {
        let all = |values: &[f64], least: f64, most: f64| {
            values.len() == terms && values.iter().all(|value| (least..=most).contains(value))
        };
        let (Evening::Relative { clip, .. } | Evening::Fixed { most: clip }) = self.evening;
        all(&self.rates, 0.0, 1e9)
            && all(&self.means, -1e5, 1e5)
            && all(&self.deviations, 1e-12, 1e5)
            && all(&self.weights, 0.0, 10.0)
            && (0.0..=100.0).contains(&clip)
            && self.drift.fits(terms)
    }
}

/// Those of `terms` that are single words.
fn words(terms: &[usize], vocabulary: &Vocabulary) -> impl Iterator<Item = usize> {
    terms.iter().copied().filter(|&term| sort(vocabulary, term) == Sort::Word)
}

/// The columns of each kind of term, from the one with the highest of the `rates` down.
fn ranked(rates: &[f64], vocabulary: &Vocabulary) -> Vec<Vec<usize>> {
    let (by_rank, terms, kinds) =
        (descending(rates), vocabulary.terms(), vocabulary.feature().kinds());
    let own = |kind: &Feature| {
        let prefix = if kinds.len() > 1 { format!("{kind}=") } else { String::new() };
        Vec::from_iter(by_rank.iter().copied().filter(|&term| terms[term].starts_with(&prefix)))
    };
    kinds.iter().map(own).collect()
}

/// Each of the `kinds` is ranked by itself, so that one with commoner terms does not outweigh the rest.
fn rank_weights(kinds: &[Vec<usize>]) -> Array1<f64> {
    let mut weights = Array1::zeros(kinds.iter().map(Vec::len).sum::<usize>());
    for (rank, &term) in kinds.iter().flat_map(|by_rank| by_rank.iter().enumerate()) {
        weights[term] = (rank as f64 + RANK_OFFSET).powf(-RANK_POWER);
    }
    weights
}

fn residuals(tally: &Tally, rates: &[f64]) -> Array2<f64> {
    let mut residuals = tally.counts.clone();
    for (row, &length) in residuals.rows_mut().into_iter().zip(&tally.lengths) {
        Zip::from(row).and(rates).for_each(|cell, &rate| *cell = residual(*cell, length, rate));
    }
    residuals
}
