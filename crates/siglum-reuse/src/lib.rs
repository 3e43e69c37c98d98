//! Which unit of a text came from where.
#![forbid(unsafe_code)]

mod alignment;
mod collate;
#[cfg(test)]
mod testing;
mod weighting;

pub use alignment::{AlignedText, Alignment, Block, Link, Score};
pub use collate::{Edit, EditKind, collate};
pub use weighting::idf;
