//! The mean silhouette of a dendrogram's cuts, in one pass from the leaves up.

use ndarray::{Array1, ArrayView2, CowArray, Ix1};
use siglum_cluster::Tree;

use crate::KCandidate;

/// Every number of clusters up to this is scored. Above it the numbers scored are 1/50 apart, which
/// keeps the time proportional to texts².
const EVERY_UP_TO: usize = 100;

struct Group<'a> {
    members: Vec<usize>,
    /// The sum of the distances from the members to each text.
    totals: CowArray<'a, f64, Ix1>,
}

/// Scores the cuts of `tree` down to two clusters. A text alone scores 0, and every text alone
/// is no grouping unless there are only two.
pub(super) fn score_cuts(distances: ArrayView2<'_, f64>, tree: &Tree) -> Vec<KCandidate> {
    let texts = tree.leaf_count();
    let leaf = |text| Some(Group { members: vec![text], totals: distances.row(text).into() });
    let mut groups: Vec<Option<Group<'_>>> = (0..texts).map(leaf).collect();

    let (mut scored, mut next) = (Vec::new(), (texts - 1).max(2));
    for (joined, node) in tree.nodes()[texts..].iter().enumerate() {
        let k = texts - joined;
        if k <= next {
            let score = silhouette(&groups, texts);
            scored.push(KCandidate { k, score });
            next = if k > EVERY_UP_TO { k - k / 50 } else { k - 1 };
        }
        let mut parent = Group { members: Vec::new(), totals: Array1::zeros(texts).into() };
        for child in node.children.iter().filter_map(|&child| groups[child].take()) {
            parent.members.extend(child.members);
            parent.totals += &child.totals;
        }
        groups.push(Some(parent));
    }
    scored
}

fn silhouette(groups: &[Option<Group<'_>>], texts: usize) -> f64 {
    let (mut inside, mut outside) = (vec![None; texts], Array1::from_elem(texts, f64::INFINITY));
    for Group { members, totals } in groups.iter().flatten() {
        let share = (members.len() as f64).recip();
        let kept: Vec<f64> = members.iter().map(|&text| outside[text]).collect();
        outside.zip_mut_with(totals, |nearest, total| *nearest = nearest.min(total * share));
        for (&text, before) in members.iter().zip(kept) {
            outside[text] = before;
            inside[text] = (members.len() > 1).then(|| totals[text] / (members.len() - 1) as f64);
        }
    }
    let of_text = |(inside, outside): (Option<f64>, f64)| match inside {
        None => 0.0,
        Some(inside) if inside == outside => 0.0,
        Some(inside) => (outside - inside) / inside.max(outside),
    };
    inside.into_iter().zip(outside).map(of_text).sum::<f64>() / texts as f64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_cluster::{Linkage, agglomerate, silhouettes};

    use super::*;
    use crate::testing::{points, seeded};
    use siglum_distance::{Distance, distances};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn each_cut_scores_as_it_would_alone(points in points()) {
            let distances = distances(points.view(), Distance::Euclidean).unwrap();
            let tree = agglomerate(distances.view(), Linkage::Average).unwrap();
            let scored = score_cuts(distances.view(), &tree);
            prop_assert_eq!(scored.len(), points.nrows() - 2);
            for KCandidate { k, score } in scored {
                let clusters = tree.cut(k).unwrap();
                let total: f64 = silhouettes(distances.view(), &clusters).unwrap().iter().sum();
                let plain = total / clusters.len() as f64;
                prop_assert!((score - plain).abs() < 1e-6);
            }
        }
    }
}
