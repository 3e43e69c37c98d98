//! Partitions that are improved by moving one text at a time.

use siglum_core::progress::checkpoint;

use super::geometry::{Pairwise, sums_by_cluster};
use crate::numeric::{best_by, sizes};

/// Reached only by large corpora with no structure, where further moves mean nothing.
pub(super) const MOST_SWEEPS: usize = 50;

/// What a cluster is worth, if the `pairs` of its `size` texts have this sum. Each text after the
/// first repeats a share of what the others say: all of it in K-means.
fn worth(pairs: f64, size: f64, redundancy: f64) -> f64 {
    if size > 1.0 { pairs / (1.0 + (size - 1.0) * redundancy) } else { 0.0 }
}

/// Moves single texts while that raises the clusters' total worth. `pairs` has what speaks for
/// joining each two texts. No cluster is emptied.
pub(super) fn settle(
    pairs: impl Pairwise,
    mut clusters: Vec<usize>,
    redundancy: f64,
) -> Vec<usize> {
    let mut totals = sums_by_cluster(pairs, &clusters);
    let mut sizes = Vec::from_iter(sizes(&clusters).into_iter().map(|size| size as f64));
    let mut within = vec![0.0; sizes.len()];
    (0..)
        .zip(&clusters)
        .for_each(|(text, &own)| within[own] += f64::from(totals[[text, own]]) / 2.0);
    for _ in 0..MOST_SWEEPS {
        checkpoint();
        let mut moved = false;
        for (text, own) in clusters.iter_mut().enumerate() {
            let sign = |cluster: usize| if cluster == *own { -1.0 } else { 1.0 };
            let adds = |&at: &usize| {
                let changed = within[at] + sign(at) * f64::from(totals[[text, at]]);
                let before = worth(within[at], sizes[at], redundancy);
                sign(at) * (worth(changed, sizes[at] + sign(at), redundancy) - before)
            };
            let best = best_by(0..sizes.len(), adds);
            if let Some(to) = best.filter(|to| sizes[*own] > 1.0 && adds(to) > adds(own) + 1e-7) {
                for at in [*own, to] {
                    within[at] += sign(at) * f64::from(totals[[text, at]]);
                    sizes[at] += sign(at);
                }
                for (other, mut row) in
                    totals.rows_mut().into_iter().enumerate().filter(|row| row.0 != text)
                {
                    let pair = pairs(text, other) as f32;
                    (row[*own], row[to]) = (row[*own] - pair, row[to] + pair);
                }
                (*own, moved) = (to, true);
            }
        }
        if !moved {
            break;
        }
    }
    clusters
}

/// The total worth of `clusters` in K-means.
pub(super) fn total_worth(pairs: impl Pairwise, clusters: &[usize]) -> f64 {
    let (totals, sizes) = (sums_by_cluster(pairs, clusters), sizes(clusters));
    (0..)
        .zip(clusters)
        .map(|(text, &own)| worth(f64::from(totals[[text, own]]) / 2.0, sizes[own] as f64, 1.0))
        .sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{points, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_single_move_improves_a_settled_partition(points in points(), redundancy in 0.0..1.0) {
            let (mut pairs, texts) = (points.dot(&points.t()), points.nrows());
            pairs.diag_mut().fill(0.0);
            let total = |clusters: &[usize]| -> f64 {
                let of = |(cluster, &size): (usize, &usize)| {
                    let own = pairs.indexed_iter().filter(|((a, b), _)| a < b && [clusters[*a], clusters[*b]] == [cluster; 2]);
                    worth(own.map(|(_, value)| value).sum(), size as f64, redundancy)
                };
                sizes(clusters).iter().enumerate().map(of).sum()
            };
            let settled = settle(|a, b| pairs[[a, b]], (0..texts).map(|text| text % 3).collect(), redundancy);
            prop_assert!(!sizes(&settled).contains(&0));
            for text in (0..texts).filter(|&text| sizes(&settled)[settled[text]] > 1) {
                for to in 0..3 {
                    let mut moved = settled.clone();
                    moved[text] = to;
                    prop_assert!(total(&moved) <= total(&settled) + 1e-3);
                }
            }
        }
    }
}
