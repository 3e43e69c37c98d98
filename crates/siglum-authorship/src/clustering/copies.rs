//! Texts that nothing tells apart, which no method may put into two clusters.

use std::cmp::Ordering;

use itertools::iproduct;
use ndarray::ArrayView2;
use siglum_cluster::check_clusters;
use siglum_core::groups::renumber;
use siglum_core::{Diagnostic, Result};

use super::geometry::Pairwise;
use crate::numeric::{best_by, sizes};

/// The texts, in sets with equal rows.
pub(super) struct Copies(pub(super) Vec<Vec<usize>>);

impl Copies {
    /// Finds them, and refuses a number of clusters, `k`, that they cannot fill.
    pub(super) fn among(rows: ArrayView2<'_, f64>, k: Option<usize>) -> Result<Self> {
        let (texts, k) = (rows.nrows(), k.unwrap_or(1));
        check_clusters(k, texts)?;
        let compare = |&a: &usize, &b: &usize| {
            rows.row(a).iter().partial_cmp(rows.row(b)).unwrap_or(Ordering::Equal)
        };
        let mut order = Vec::from_iter(0..texts);
        order.sort_by(compare);
        let sets = Vec::from_iter(order.chunk_by(|a, b| compare(a, b).is_eq()).map(<[_]>::to_vec));
        if k > sets.len() {
            let problem = format!(
                "cannot make {k} clusters of {texts} texts, since some have the same frequencies"
            );
            return Err(Diagnostic::data(problem).mend(format!("ask for at most {}", sets.len())));
        }
        Ok(Self(sets))
    }

    /// Moves each copy to the cluster of its first text. A cluster that this empties takes the set
    /// that is farthest from another text of its own cluster. Numbers them by first appearance.
    pub(super) fn reunite(&self, mut clusters: Vec<usize>, distance: impl Pairwise) -> Vec<usize> {
        let wanted = sizes(&clusters).len();
        for set in &self.0 {
            set.iter().for_each(|&copy| clusters[copy] = clusters[set[0]]);
        }
        for empty in 0..wanted {
            if !clusters.contains(&empty) {
                let mates = iproduct!(&self.0, &self.0)
                    .filter(|(a, b)| a[0] != b[0] && clusters[a[0]] == clusters[b[0]]);
                if let Some((set, _)) = best_by(mates, |(a, b)| distance(a[0], b[0])) {
                    set.iter().for_each(|&copy| clusters[copy] = empty);
                }
            }
        }
        renumber(&clusters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cluster_of_stray_copies_is_filled_again() {
        let rows = ndarray::array![[0.0], [0.0], [1.0], [9.0]];
        let distances = (&rows - &rows.t()).abs();
        let copies = Copies::among(rows.view(), Some(2)).unwrap();
        assert_eq!(copies.reunite(vec![0, 1, 0, 0], |a, b| distances[[a, b]]), [0, 0, 1, 1]);
    }
}
