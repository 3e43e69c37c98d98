//! Who wrote this text, and what was it taken from?
#![forbid(unsafe_code)]

pub use ndarray;
pub use siglum_features as features;
#[cfg(feature = "report")]
pub use siglum_report as report;
pub use siglum_store as store;
pub use siglum_text as text;
pub use siglum_text::{Corpus, ReadSettings, Text, Warning};
