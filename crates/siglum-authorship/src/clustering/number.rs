//! How many authors there are: groups join while one author is likelier than two.

use itertools::Itertools;
use ndarray::ArrayView2;
use siglum_cluster::{Linkage, Tree, agglomerate_by};
use siglum_core::Result;

use super::cuts::score_cuts;
use super::geometry::Pairwise;
use super::partition::{MOST_SWEEPS, settle};
use crate::constants::{JOINING_LIKENESS, REDUNDANCY, STRENGTH_SPREAD};
use crate::numeric::best_by;
use crate::{Choice, Criterion, KCandidate};

/// The chosen number and its runners-up.
const SHOWN: usize = 5;

/// The best cut of one tree, as stylo's methods choose, for texts of which so many are `distinct`.
pub(super) fn choose_cut(distances: ArrayView2<'_, f64>, tree: &Tree, distinct: usize) -> Choice {
    let mut scored = score_cuts(distances, tree);
    if distinct == 1 {
        scored.iter_mut().for_each(|cut| *cut = KCandidate { k: 1, score: 0.0 });
    }
    scored.retain(|cut| cut.k <= distinct);
    let candidates = leaders(scored);
    Choice { variation: None, criterion: Criterion::Silhouette, candidates, range: None }
}

/// The best few numbers, each with its best score; of equals, the smaller.
pub(super) fn leaders(mut scored: Vec<KCandidate>) -> Vec<KCandidate> {
    scored.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.k.cmp(&b.k)));
    scored.into_iter().unique_by(|candidate| candidate.k).take(SHOWN).collect()
}

/// Sums over pairs of texts, each with a likeness and the likeness usual for one author.
#[derive(Clone, Copy, Debug, Default)]
struct Pairs {
    number: f64,
    likeness: f64,
    usual: f64,
    usual_squared: f64,
    products: f64,
}

impl Pairs {
    fn add(&mut self, likeness: f64, usual: f64) {
        self.number += 1.0;
        self.likeness += likeness;
        self.usual += usual;
        self.usual_squared += usual * usual;
        self.products += likeness * usual;
    }

    /// Up to a factor, the log-ratio of one author's likeness, which is `strength` times the usual
    /// above the `baseline`, against that of strangers and kindred authors.
    fn evidence(self, baseline: f64, strength: f64) -> f64 {
        self.products - baseline * self.usual - JOINING_LIKENESS * strength * self.usual_squared
    }
}

/// The pairs within clusters at each cut of `tree`, from every text alone to all together.
fn pairs_within(distance: impl Pairwise, shares: &[f64], tree: &Tree) -> Vec<Pairs> {
    let roots = Vec::from_iter(shares.iter().map(|share| share.sqrt()));
    let mut members = Vec::from_iter((0..shares.len()).map(|text| vec![text]));
    let (mut within, mut cuts) = (Pairs::default(), vec![Pairs::default()]);
    for node in &tree.nodes()[shares.len()..] {
        let mut joined: Vec<usize> = Vec::new();
        for &child in &node.children {
            for &a in &members[child] {
                joined.iter().for_each(|&b| within.add(1.0 - distance(a, b), roots[a] * roots[b]));
            }
            joined.extend(std::mem::take(&mut members[child]));
        }
        members.push(joined);
        cuts.push(within);
    }
    cuts
}

/// Groups texts that differ more than one author's do. `shares` are the author's usual ones.
pub(super) fn by_evidence(
    distance: impl Pairwise,
    shares: &[f64],
) -> Result<(Vec<usize>, Option<Choice>)> {
    let (tree, texts) = (agglomerate_by(shares.len(), distance, Linkage::WardD), shares.len());
    let cuts = pairs_within(distance, shares, &tree);
    let (all, cuts) = (cuts[texts - 1], &cuts[..(texts - 1).max(1)]);
    let best = |baseline, strength| {
        best_by(0..cuts.len(), |&cut| cuts[cut].evidence(baseline, strength)).unwrap_or(0)
    };
    // Strangers are less alike than 0 when they are few, since they make the centre.
    let (mut baseline, mut strength) = (0.0, 1.0);
    for _ in 0..MOST_SWEEPS {
        let within = cuts[best(baseline, strength)];
        baseline = (all.likeness - within.likeness) / (all.number - within.number).max(1.0);
        if within.number > 0.0 {
            let found = within.evidence(baseline, 0.0) / within.usual_squared;
            // Halfway from the usual, in logarithms. Taken whole, it would lead down to single works.
            strength = found.max(f64::EPSILON).sqrt();
        }
    }
    let scored = cuts.iter().enumerate().map(|(cut, within)| KCandidate {
        k: texts - cut,
        score: within.evidence(baseline, strength) / shares.iter().sum::<f64>(),
    });
    let candidates = leaders(scored.collect());
    let k = candidates[0].k;
    let [fewest, most] = [-0.5, 0.5]
        .map(|errors: f64| texts - best(baseline, strength * (errors * STRENGTH_SPREAD).exp()));
    let roots = Vec::from_iter(shares.iter().map(|share| share.sqrt()));
    let evidence = |one: usize, other: usize| {
        let mut pair = Pairs::default();
        pair.add(1.0 - distance(one, other), roots[one] * roots[other]);
        pair.evidence(baseline, strength)
    };
    let clusters = settle(evidence, tree.cut(k)?, REDUNDANCY);
    let (criterion, range) = (Criterion::Evidence, Some([fewest.min(k), most.max(k)]));
    Ok((clusters, Some(Choice { variation: None, criterion, candidates, range })))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{points, seeded};
    use siglum_cluster::agglomerate;
    use siglum_distance::{Distance, distances};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn each_cut_has_the_evidence_of_its_pairs(points in points()) {
            let (distances, texts) = (distances(points.view(), Distance::Euclidean).unwrap(), points.nrows());
            let shares = Vec::from_iter((1..=texts).map(|text| 1.0 / text as f64));
            let tree = agglomerate(distances.view(), Linkage::Average).unwrap();
            for (cut, within) in pairs_within(|a, b| distances[[a, b]], &shares, &tree).iter().enumerate() {
                let clusters = tree.cut(texts - cut).unwrap();
                let pairs = distances.indexed_iter().filter(|((a, b), _)| a < b && clusters[*a] == clusters[*b]);
                let plain = pairs.map(|((a, b), distance)| {
                    let usual = (shares[a] * shares[b]).sqrt();
                    usual * (1.0 - distance - 0.1 - JOINING_LIKENESS * 2.0 * usual)
                });
                prop_assert!((within.evidence(0.1, 2.0) - plain.sum::<f64>()).abs() < 1e-9);
            }
        }
    }
}
