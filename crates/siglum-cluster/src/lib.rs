//! Grouping and mapping the rows of a matrix, one row a text.
//!
//! | From | To | With |
//! |---|---|---|
//! | Features | Clusters | [`kmeans()`] |
//! | Features | A map | [`pca`] |
//! | Distances | A [`Tree`] | [`agglomerate()`] |
//! | Distances | Clusters | [`kmedoids()`], [`Tree::cut`] |
//! | Distances | A map | [`mds`] |
//! | Distances and clusters | How well each text fits | [`silhouettes`] |
//! | Several trees | What they agree on | [`consensus()`], [`Tree::with_support`] |
//! | Several distance matrices | Who is near whom | [`Network`] |
//!
//! Distances are square, symmetric matrices. Clusters are numbered from 0 in order of first
//! appearance. The same input and seed give the same result on any number of threads.
//!
//! ```
//! use siglum_cluster::{Linkage, agglomerate, agglomerate_by};
//! use siglum_distance::{Distance, distances};
//!
//! let rows = ndarray::array![[5.0, 1.0], [1.0, 4.0], [5.2, 1.1], [1.1, 4.3]];
//! let tree = agglomerate(distances(rows.view(), Distance::Delta)?.view(), Linkage::WardD)?;
//! assert_eq!(tree.cut(2)?, [0, 1, 0, 1]);
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod agglomerate;
#[doc(hidden)]
pub mod algebra;
mod check;
mod consensus;
mod eigen;
mod kmeans;
mod kmedoids;
mod network;
mod partition;
mod projection;
mod silhouette;
mod tree;

pub use agglomerate::{Linkage, agglomerate, agglomerate_by};
pub use check::check_clusters;
pub use consensus::consensus;
pub use kmeans::{KMeans, KMeansSettings, KMeansStart, kmeans};
pub use kmedoids::{KMedoids, KMedoidsSettings, kmedoids};
pub use network::{Edge, Network};
pub use projection::{MdsSettings, PcaSettings, Projection, mds, pca};
pub use silhouette::{placings, silhouettes};
pub use tree::{Node, Tree};
