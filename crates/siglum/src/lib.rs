#![doc = include_str!("tutorial.md")]
#![forbid(unsafe_code)]

mod files;

pub use files::{align_files, attribute_files, cluster_files, search_files};
pub use ndarray;
pub use siglum_authorship as authorship;
pub use siglum_cluster as cluster;
pub use siglum_collate as collate;
pub use siglum_core::{Diagnostic, Diagnostic as Error, Kind, Message, Part, store};
#[cfg(feature = "datasets")]
pub use siglum_datasets as datasets;
pub use siglum_distance as distance;
pub use siglum_encoder as encoder;
pub use siglum_features as features;
pub use siglum_formats as formats;
#[cfg(feature = "jobs")]
pub use siglum_jobs as jobs;
#[cfg(feature = "link-grammar")]
pub use siglum_link_grammar as link_grammar;
#[cfg(feature = "report")]
pub use siglum_report as report;
pub use siglum_reuse as reuse;
pub use siglum_search as search;
pub use siglum_text as text;
pub use siglum_text::{Corpus, ReadSettings, Text};
pub use siglum_validity as validity;
