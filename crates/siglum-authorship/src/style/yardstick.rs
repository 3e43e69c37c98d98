//! An absolute measure of how much texts differ. Z-scores cannot give one: they make one author's
//! works look as far apart as many authors'.

use std::collections::BTreeMap;

use ndarray::Array2;

use crate::numeric::Moments;

/// How much an author's rate for a common term varies from work to work, as a share of the rate,
/// beyond what it does within a work.
const BETWEEN_WORKS: f64 = 0.1;
/// Keeps a term that does not vary at all from deciding the mean.
const LEAST_RATIO: f64 = 0.01;

pub(crate) struct Yardstick {
    /// The place of each column's text.
    pub(super) places: Vec<usize>,
    /// By common term and text.
    pub(super) rates: Array2<f64>,
    /// The variance of each rate, judged from the text's parts.
    pub(super) noise: Array2<f64>,
}

impl Yardstick {
    /// Texts whose variation is below this could all be by one author.
    pub(crate) const ONE_AUTHOR: f64 = 1.8;

    /// How much the commonest terms vary between the texts that are `included`, as a multiple of
    /// what one author's would: the geometric mean over terms of a ratio of variances.
    pub(crate) fn variation(&self, included: impl Fn(usize) -> bool) -> f64 {
        let texts: Vec<usize> =
            (0..self.places.len()).filter(|&text| included(self.places[text])).collect();
        if texts.len() < 2 { 0.0 } else { self.log_variation(&texts).exp() }
    }

    /// The same within `clusters`, each weighing by its texts beyond the first.
    pub(crate) fn variation_within(&self, clusters: &[usize]) -> f64 {
        let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (text, &place) in self.places.iter().enumerate() {
            members.entry(clusters[place]).or_default().push(text);
        }
        let shared = members.values().filter(|texts| texts.len() > 1);
        let logs = shared
            .flat_map(|texts| std::iter::repeat_n(self.log_variation(texts), texts.len() - 1));
        Moments::from_iter(logs).mean().exp()
    }

    fn log_variation(&self, texts: &[usize]) -> f64 {
        let log_ratio = |term: usize| {
            let of = |values: &Array2<f64>| {
                Moments::from_iter(texts.iter().map(|&text| values[[term, text]]))
            };
            let rates = of(&self.rates);
            let found = rates.variance() * rates.count / (rates.count - 1.0);
            let expected = of(&self.noise).mean() + (BETWEEN_WORKS * rates.mean()).powi(2);
            (expected > 0.0).then(|| (found / expected).max(LEAST_RATIO).ln())
        };
        Moments::from_iter((0..self.rates.nrows()).filter_map(log_ratio)).mean()
    }
}
