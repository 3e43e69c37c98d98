//! How well each text sits in its cluster.

use ndarray::ArrayView2;
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::groups::{renumber, sizes};

use crate::check::{check_distances, check_same_texts};

/// Each text's silhouette, from −1 (misplaced) to 1 (firmly placed).
///
/// With `a` the text's mean distance to the rest of its cluster and `b` that to the nearest other
/// cluster, it is `(b − a) / max(a, b)`. It is 0 for a text alone in its cluster, and for every
/// text if there is only one cluster.
///
/// # Errors
/// If `distances` is not a square of distances with a row for each of `clusters`.
///
/// ```
/// let distances = ndarray::array![[0.0, 1.0, 4.0], [1.0, 0.0, 2.0], [4.0, 2.0, 0.0]];
/// assert_eq!(siglum_cluster::silhouettes(distances.view(), &[0, 0, 1])?, [0.75, 0.5, 0.0]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn silhouettes(distances: ArrayView2<'_, f64>, clusters: &[usize]) -> Result<Vec<f64>> {
    check_same_texts(check_distances(distances)?, clusters.len())?;
    let placed = placings(|a, b| distances[[a, b]], &renumber(clusters));
    Ok(placed.into_iter().map(|(silhouette, _)| silhouette).collect())
}

/// Each text's silhouette and nearest other cluster, for `clusters` that are numbered from 0.
#[doc(hidden)]
pub fn placings(
    distance: impl Fn(usize, usize) -> f64 + Sync,
    clusters: &[usize],
) -> Vec<(f64, Option<usize>)> {
    let sizes = Vec::from_iter(sizes(clusters).into_iter().map(|size| size as f64));
    let place = |(text, &own): (usize, &usize)| {
        let mut totals = vec![0.0; sizes.len()];
        for (other, &cluster) in clusters.iter().enumerate().filter(|&(other, _)| other != text) {
            totals[cluster] += distance(text, other).max(0.0);
        }
        let inside: f64 = totals[own] / (sizes[own] - 1.0);
        let others = (0..sizes.len())
            .filter(|&other| other != own)
            .map(|other| (totals[other] / sizes[other], other));
        match others.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((outside, next)) if sizes[own] > 1.0 && inside != outside => {
                ((outside - inside) / inside.max(outside), Some(next))
            }
            nearest => (0.0, nearest.map(|(_, next)| next)),
        }
    };
    clusters.par_iter().enumerate().with_min_len(64).map(place).collect()
}
