//! stylo's consensus network.

use std::collections::BTreeMap;

use ndarray::ArrayView2;
use rayon::prelude::*;
use serde::Serialize;
use siglum_core::Result;

use crate::check::{check_distances, check_same_texts};

/// What a text gives its nearest, second and third neighbours.
const POINTS: [u64; 3] = [3, 2, 1];

/// An undirected link between two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// The earlier text.
    pub source: usize,
    /// The later text.
    pub target: usize,
    /// The points that the two gave each other.
    pub weight: u64,
}

/// Links between texts that keep turning up as near neighbours.
///
/// In each matrix added, every text gives 3, 2 and 1 points to its three nearest neighbours.
///
/// ```
/// let mut network = siglum_cluster::Network::new(3);
/// network.add(ndarray::array![[0.0, 1.0, 5.0], [1.0, 0.0, 4.0], [5.0, 4.0, 0.0]].view())?;
/// let weights: Vec<_> = network.edges().iter().map(|edge| edge.weight).collect();
/// assert_eq!(weights, [6, 4, 5]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    texts: usize,
    weights: BTreeMap<(usize, usize), u64>,
}

impl Network {
    /// A network of `texts` texts with no links yet.
    pub fn new(texts: usize) -> Self {
        Self { texts, weights: BTreeMap::new() }
    }

    /// Adds the points from one matrix. Of equally near texts, the earlier counts as nearer.
    ///
    /// # Errors
    /// If `distances` is not a square of distances between this network's texts.
    pub fn add(&mut self, distances: ArrayView2<'_, f64>) -> Result<()> {
        check_same_texts(self.texts, check_distances(distances)?)?;
        self.add_by(|a, b| distances[[a, b]]);
        Ok(())
    }

    /// The same, for distances that are worked out as they are needed.
    #[doc(hidden)]
    pub fn add_by(&mut self, distance: impl Fn(usize, usize) -> f64 + Sync) {
        let nearest = |text: usize| {
            let mut nearest: Vec<(usize, f64)> = Vec::with_capacity(POINTS.len() + 1);
            for other in (0..self.texts).filter(|&other| other != text) {
                let distance = distance(text, other);
                if nearest.get(POINTS.len() - 1).is_none_or(|&(_, last)| distance < last) {
                    let rank = nearest.partition_point(|&(_, nearer)| nearer <= distance);
                    nearest.insert(rank, (other, distance));
                    nearest.truncate(POINTS.len());
                }
            }
            nearest
        };
        let all: Vec<_> = (0..self.texts).into_par_iter().with_min_len(64).map(nearest).collect();
        for (text, nearest) in all.into_iter().enumerate() {
            for ((other, _), points) in nearest.into_iter().zip(POINTS) {
                *self.weights.entry((text.min(other), text.max(other))).or_default() += points;
            }
        }
    }

    /// Each linked pair once, in order of source and then target.
    pub fn edges(&self) -> Vec<Edge> {
        let edges = self.weights.iter();
        edges.map(|(&(source, target), &weight)| Edge { source, target, weight }).collect()
    }
}
