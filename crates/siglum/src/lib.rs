//! Who wrote this text, and what was it taken from?
#![forbid(unsafe_code)]

pub use ndarray;
pub use siglum_cluster as cluster;
pub use siglum_distance as distance;
pub use siglum_features as features;
pub use siglum_formats as formats;
#[cfg(feature = "report")]
pub use siglum_report as report;
pub use siglum_store as store;
pub use siglum_text as text;
pub use siglum_text::{Corpus, ReadSettings, Text, Warning};
pub use siglum_validity as validity;
