//! From a partition to the full result, whichever method found it.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use siglum_cluster::{MdsSettings, Network, Tree, mds, placings};
use siglum_core::progress::Stage;
use siglum_core::random::stream;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_validity::{Validity, ValiditySettings, validate};

use super::geometry::Pairwise;
use crate::numeric::{Moments, descending, draw, sizes};
use crate::wording::commonest;
use crate::{
    Choice, ClusterFigures, ClusterSettings, ClusteredText, Clustering, DistinctiveTerm,
    StyleGroup, Subject,
};

const FEWEST_TO_CHOOSE_K: usize = 8;
/// The preferred terms shown for a cluster, and the avoided.
const TERMS_SHOWN: usize = 10;
/// Support values come from up to 100 trees, and at least 10, within this many pairs of texts.
const SUPPORT_PAIRS: usize = 100 * 1000 * 1000;

/// What a method found, and from what.
pub(super) struct Finding<'a> {
    pub(crate) texts: Vec<Subject>,
    pub(crate) terms: &'a [String],
    /// A row for each text and a column for each term.
    pub(crate) frequencies: ArrayView2<'a, f64>,
    /// Numbered from 0 in order of first appearance.
    pub(crate) clusters: Vec<usize>,
    pub(crate) choice: Option<Choice>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Finding<'_> {
    /// `grow` gives the dendrogram of the texts at this `distance`, and `regrow` one on some of the terms,
    /// for the support values.
    pub(super) fn describe(
        mut self,
        settings: &ClusterSettings,
        distance: impl Pairwise,
        grow: impl FnOnce() -> Tree + Send,
        regrow: impl Fn(&[usize]) -> Result<Tree> + Sync,
    ) -> Result<Clustering> {
        if self.choice.is_some() && self.texts.len() < FEWEST_TO_CHOOSE_K {
            let message = format!(
                "with fewer than {FEWEST_TO_CHOOSE_K} texts the number of authors is a guess"
            );
            self.warnings
                .push(Diagnostic::new(Kind::Short, message).mend("add texts, or give the number"));
        }
        self.warnings.extend(settings.without_effect());
        let mut network = Network::new(self.texts.len());
        let (mut tree, ((validity, doubts), clusters, texts)) = rayon::join(grow, || {
            network.add_by(distance);
            (self.validity(settings.seed), self.clusters_with_terms(), self.placed_texts(distance))
        });
        self.warnings.extend(doubts);
        let mut figures = None;
        if settings.figures {
            tree = tree.with_support(&self.resampled_trees(settings.seed, regrow)?)?;
            let distances = Array2::from_shape_fn([texts.len(); 2], |(a, b)| distance(a, b));
            figures = Some(ClusterFigures {
                map: mds(distances.view(), &MdsSettings::default())?,
                distances,
            });
        }
        Ok(Clustering {
            method: settings.method,
            k: clusters.len(),
            choice: self.choice,
            texts,
            clusters,
            validity,
            tree,
            edges: network.edges(),
            figures,
            feature: None,
            terms_used: self.terms.len(),
            warnings: self.warnings,
        })
    }

    fn placed_texts(&self, distance: impl Pairwise) -> Vec<ClusteredText> {
        let sizes = sizes(&self.clusters);
        let place =
            |((text, &own), (firmness, next)): ((&Subject, &usize), (f64, Option<usize>))| {
                ClusteredText {
                    text: text.clone(),
                    cluster: own + 1,
                    firmness: (sizes[own] > 1 && next.is_some()).then_some(firmness),
                    next_cluster: next.map(|next| next + 1),
                }
            };
        self.texts
            .iter()
            .zip(&self.clusters)
            .zip(placings(distance, &self.clusters))
            .map(place)
            .collect()
    }

    fn validity(&self, seed: u64) -> (Option<Validity>, Vec<Diagnostic>) {
        let labelled = self.texts.iter().zip(&self.clusters);
        let (labels, clusters): (Vec<&str>, Vec<usize>) =
            labelled.filter_map(|(text, &cluster)| Some((text.label.as_deref()?, cluster))).unzip();
        if labels.len() < 2 {
            return (None, Vec::new());
        }
        let unlabelled = self.texts.iter().filter(|text| text.label.is_none());
        let mut warnings = Vec::from_iter(
            Diagnostic::new(
                Kind::Labels,
                "without a label, so left out of the comparison with the labels",
            )
            .naming(unlabelled.map(|text| text.id.clone()).collect()),
        );
        warnings.extend(unequal_classes(&labels));
        let mut settings = ValiditySettings::default();
        settings.seed = seed;
        // It fails only if the groups are too many to match.
        let found = validate(&labels, &clusters, &settings)
            .map_err(|error| warnings.push(error.as_kind(Kind::Limit)));
        (found.ok(), warnings)
    }

    fn clusters_with_terms(&self) -> Vec<StyleGroup> {
        let mut members = vec![Vec::new(); sizes(&self.clusters).len()];
        (0..).zip(&self.clusters).for_each(|(text, &cluster)| members[cluster].push(text));
        let all = self.moments(0..self.texts.len());
        let cluster = |(place, members): (usize, &Vec<usize>)| {
            let inside = self.moments(members.iter().copied());
            let scores: Vec<f64> =
                inside.iter().zip(&all).map(|(&inside, &all)| contrast(inside, all)).collect();
            let term = |&term: &usize| DistinctiveTerm {
                term: self.terms[term].clone(),
                inside: inside[term].mean(),
                outside: all[term].without(inside[term]).mean(),
                score: scores[term],
            };
            let order = descending(&scores);
            let preferred = order.iter().take(TERMS_SHOWN).filter(|&&term| scores[term] > 0.0);
            let avoided = order.iter().rev().take(TERMS_SHOWN).filter(|&&term| scores[term] < 0.0);
            StyleGroup {
                number: place + 1,
                size: members.len(),
                preferred: preferred.map(term).collect(),
                avoided: avoided.map(term).collect(),
            }
        };
        members.par_iter().enumerate().map(cluster).collect()
    }

    /// Those of each term's frequencies in `texts`.
    fn moments(&self, texts: impl Iterator<Item = usize>) -> Vec<Moments> {
        let mut moments = vec![Moments::default(); self.terms.len()];
        for text in texts {
            moments
                .iter_mut()
                .zip(self.frequencies.row(text))
                .for_each(|(term, &value)| term.add(value));
        }
        moments
    }

    /// Trees that each rest on a random half of the terms.
    fn resampled_trees(
        &self,
        seed: u64,
        regrow: impl Fn(&[usize]) -> Result<Tree> + Sync,
    ) -> Result<Vec<Tree>> {
        let trials = (SUPPORT_PAIRS / self.texts.len().pow(2)).clamp(10, 100);
        let stage = Stage::new("growing trees", trials);
        let tree = |trial| regrow(&draw(&mut stream(seed, trial as u64), self.terms.len(), 0.5));
        // Large matrices are made one at a time, to bound the memory.
        let together = if trials < 100 { trials } else { 1 };
        (0..trials)
            .into_par_iter()
            .with_min_len(together)
            .map(|trial| stage.step(|| tree(trial)))
            .collect()
    }
}

/// Aaronson's figures suppose that every author has as many texts.
fn unequal_classes(labels: &[&str]) -> Option<Diagnostic> {
    let classes = commonest(labels.iter().copied());
    let (most, fewest) = (classes.first()?.1, classes.last()?.1);
    (most > 2 * fewest + 1).then(|| {
        let message = format!(
            "the labels have from {fewest} to {most} texts each, so accuracy and p_bound overstate \
             the agreement"
        );
        Diagnostic::new(Kind::Labels, message).mend("read ari and p_permutation")
    })
}

/// How far a term's mean in a cluster is from that of the other texts, over the spread on both sides.
///
/// The spread inside keeps out a name that fills one of the cluster's texts. A share of the overall
/// spread keeps the ratio finite.
fn contrast(inside: Moments, all: Moments) -> f64 {
    let outside = all.without(inside);
    // Rounding gives a constant column a spread of about 1e-8 of its value.
    if outside.count == 0.0 || all.deviation() <= all.mean().abs() * 1e-6 {
        return 0.0;
    }
    let spread = inside.deviation() + outside.deviation() + all.deviation() / inside.count;
    (inside.mean() - outside.mean()) / spread
}
