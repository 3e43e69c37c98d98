//! How many authors there are.

use ndarray::ArrayView2;
use siglum_cluster::{Linkage, Tree, agglomerate};

use super::adaptive::{ROUNDS, all_alone, divide, largest_is_one_author};
use super::cuts::score_cuts;
use super::geometry::angles;
use super::partition::totals;
use crate::error::Result;
use crate::numeric::{Moments, best_by, sizes};
use crate::style::Yardstick;
use crate::{Choice, Criterion, KCandidate};

/// Texts that could all be by one author are split only at a gap of `GAP + GAP_ALLOWANCE / texts` standard deviations. K-means
/// finds one of 3 to 4 in any author's texts, and a wider one among few texts.
const GAP: f64 = 5.0;
const GAP_ALLOWANCE: f64 = 15.0;
/// The most clusters tried on such texts, and the fewest texts that give a cluster a spread.
const MOST_CLOSE_AUTHORS: usize = 5;
const FEWEST_MEMBERS: usize = 3;
/// The search also starts from clusters of so many texts on average.
const PROLIFIC_STARTS: [usize; 2] = [2, 4];
/// Clusters that vary this much within are periods or genres, however good their silhouette.
const SEVERAL_AUTHORS: f64 = 2.4;
/// The chosen number and its runners-up.
const SHOWN: usize = 5;

/// The choice of the adaptive method, given `squared` distances.
pub(super) fn choose(
    squared: ArrayView2<'_, f64>,
    yardstick: &Yardstick,
    seed: u64,
) -> Result<Choice> {
    let variation = yardstick.variation(|_| true);
    let (criterion, scored) = if variation < Yardstick::ONE_AUTHOR {
        (Criterion::Gap, by_gap(squared, yardstick, seed)?)
    } else {
        (Criterion::Silhouette, by_silhouette(squared, yardstick)?)
    };
    Ok(Choice { variation: Some(variation), criterion, candidates: leaders(scored) })
}

/// The best cut of one tree, as stylo's methods choose.
pub(super) fn choose_cut(distances: ArrayView2<'_, f64>, tree: &Tree) -> Choice {
    let candidates = leaders(score_cuts(distances, tree));
    Choice { variation: None, criterion: Criterion::Silhouette, candidates }
}

/// The best few numbers, each with its best score; of equals, the smaller.
fn leaders(mut scored: Vec<KCandidate>) -> Vec<KCandidate> {
    scored.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.k.cmp(&b.k)));
    let mut seen = std::collections::HashSet::new();
    scored.into_iter().filter(|candidate| seen.insert(candidate.k)).take(SHOWN).collect()
}

/// Lets the centre and the best cut settle together, from the plain mean and from centres at which
/// the closest texts share their weight.
fn by_silhouette(squared: ArrayView2<'_, f64>, yardstick: &Yardstick) -> Result<Vec<KCandidate>> {
    let settle = |mut clusters: Vec<usize>| -> Result<_> {
        let mut scored = Vec::new();
        for _ in 0..ROUNDS {
            (clusters, scored) = best_cut(angles(squared, &clusters).view(), yardstick)?;
        }
        Ok((clusters, scored))
    };
    let texts = squared.nrows();
    let (_, mut all) = settle(all_alone(texts))?;
    let tree = agglomerate(squared, Linkage::Average)?;
    for share in PROLIFIC_STARTS {
        let (clusters, scored) = settle(tree.cut(texts.div_ceil(share))?)?;
        if largest_is_one_author(&clusters, yardstick) {
            all.extend(scored);
        }
    }
    Ok(all)
}

/// The best cut of Ward's tree or the average one, and the scores of all their cuts.
fn best_cut(
    distances: ArrayView2<'_, f64>,
    yardstick: &Yardstick,
) -> Result<(Vec<usize>, Vec<KCandidate>)> {
    let mut trees = Vec::new();
    for linkage in [Linkage::WardD, Linkage::Average] {
        let tree = agglomerate(distances, linkage)?;
        let mut scored = Vec::new();
        for cut in score_cuts(distances, &tree) {
            if yardstick.variation_within(&tree.cut(cut.k)?) < SEVERAL_AUTHORS {
                scored.push(cut);
            }
        }
        trees.push((scored, tree));
    }
    let cuts = trees.iter().flat_map(|(scored, tree)| scored.iter().map(move |cut| (cut, tree)));
    let clusters = match best_by(cuts, |(cut, _)| cut.score) {
        Some((cut, tree)) => tree.cut(cut.k)?,
        None => all_alone(distances.nrows()),
    };
    Ok((clusters, trees.into_iter().flat_map(|(scored, _)| scored).collect()))
}

fn by_gap(
    squared: ArrayView2<'_, f64>,
    yardstick: &Yardstick,
    seed: u64,
) -> Result<Vec<KCandidate>> {
    let texts = squared.nrows();
    let distances = angles(squared, &all_alone(texts));
    let mut scored = vec![KCandidate { k: 1, score: GAP + GAP_ALLOWANCE / texts as f64 }];
    for k in 2..=MOST_CLOSE_AUTHORS.min(texts / FEWEST_MEMBERS) {
        let score = narrowest_gap(distances.view(), &divide(squared, yardstick, k, seed)?);
        scored.push(KCandidate { k, score });
    }
    Ok(scored)
}

/// For two clusters, each member leans to one by the difference of its mean distances to them.
/// Their gap is the difference of their mean leanings, over the spread of leanings within them.
fn narrowest_gap(distances: ArrayView2<'_, f64>, clusters: &[usize]) -> f64 {
    let (sizes, totals) = (sizes(clusters), totals(distances, clusters));
    if sizes.iter().any(|&size| size < FEWEST_MEMBERS) {
        return 0.0;
    }
    let leanings = |own: usize, other: usize| -> Moments {
        let members = (0..clusters.len()).filter(|&text| clusters[text] == own);
        let mean = |cluster: usize, text, count: usize| totals[[cluster, text]] / count as f64;
        members
            .map(|text| mean(other, text, sizes[other]) - mean(own, text, sizes[own] - 1))
            .collect()
    };
    let gap = |(first, second)| {
        let (first, second) = (leanings(first, second), leanings(second, first));
        let spread = ((first.variance() + second.variance()) / 2.0).sqrt();
        (first.mean() + second.mean()) / spread.max(1e-6)
    };
    let pairs = (0..sizes.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs.map(gap).fold(f64::INFINITY, f64::min)
}
