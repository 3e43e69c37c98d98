//! Hierarchical clustering.

use kodama::Method;
use ndarray::ArrayView2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_core::progress::checkpoint;
use siglum_distance::require_cells;
use strum::{Display, VariantArray};

use crate::check::check_distances;
use crate::{Node, Tree};

/// How far apart two groups are. The methods and names are those of R's `hclust`.
///
/// ```
/// assert_eq!("ward.D2".parse(), Ok(siglum_cluster::Linkage::WardD2));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Linkage {
    /// Ward's update applied to the distances as they are: stylo's default.
    #[default]
    #[serde(rename = "ward.D")]
    #[strum(to_string = "ward.D")]
    WardD,
    /// Ward's update applied to squared distances: scipy's `ward`.
    #[serde(rename = "ward.D2")]
    #[strum(to_string = "ward.D2")]
    WardD2,
    /// The distance between the nearest members.
    Single,
    /// The distance between the farthest members.
    Complete,
    /// The mean distance between members.
    Average,
}

impl Linkage {
    /// Every linkage.
    pub const ALL: &[Self] = Self::VARIANTS;
}

siglum_core::parsed_by_name!(Linkage, "linkage");

/// Joins the two nearest groups again and again, in time proportional to texts².
///
/// Only the distances above the diagonal count.
///
/// # Errors
/// If `distances` is empty or not a square of distances.
///
/// ```
/// use siglum_cluster::{Linkage, agglomerate};
///
/// let distances = ndarray::array![[0.0, 4.0, 1.0], [4.0, 0.0, 6.0], [1.0, 6.0, 0.0]];
/// let tree = agglomerate(distances.view(), Linkage::Complete)?;
/// assert_eq!(tree.nodes()[tree.root()].height, 6.0);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn agglomerate(distances: ArrayView2<'_, f64>, linkage: Linkage) -> Result<Tree> {
    let texts = check_distances(distances)?;
    require_cells(texts, texts / 2)?;
    Ok(link(texts, |a, b| distances[[a, b]], linkage, |distance| distance))
}

/// As [`agglomerate`] in a quarter of the memory of a matrix, for distances that are worked out as they are
/// needed. It keeps about seven digits of each.
#[doc(hidden)]
pub fn agglomerate_by(
    texts: usize,
    distance: impl Fn(usize, usize) -> f64 + Sync,
    linkage: Linkage,
) -> Tree {
    link(texts, distance, linkage, |distance| distance as f32)
}

fn link<T: kodama::Float + Into<f64> + Default + Send>(
    texts: usize,
    distance: impl Fn(usize, usize) -> f64 + Sync,
    linkage: Linkage,
    stored: impl Fn(f64) -> T + Sync,
) -> Tree {
    checkpoint();
    let method = match linkage {
        Linkage::WardD | Linkage::WardD2 => Method::Ward,
        Linkage::Single => Method::Single,
        Linkage::Complete => Method::Complete,
        Linkage::Average => Method::Average,
    };
    // kodama's Ward squares its input and returns roots, which ward.D has to undo.
    let rooted = linkage == Linkage::WardD;
    let mut upper = vec![T::default(); texts * (texts - 1) / 2];
    let mut rest = &mut upper[..];
    let rows = Vec::from_iter((1..texts).rev().filter_map(|later| rest.split_off_mut(..later)));
    rows.into_par_iter().enumerate().with_min_len(64).for_each(|(text, row)| {
        for (other, cell) in (text + 1..).zip(row) {
            let distance = distance(text, other).max(0.0);
            *cell = stored(if rooted { distance.sqrt() } else { distance });
        }
    });
    let dendrogram = kodama::linkage(&mut upper, texts, method);
    let groups = dendrogram.steps().iter().map(|step| Node {
        children: vec![step.cluster1, step.cluster2],
        height: step.dissimilarity.into().powi(if rooted { 2 } else { 1 }),
        support: None,
    });
    Tree::new(texts, groups)
}
