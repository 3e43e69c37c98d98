//! The pure stages of a search, for runners that spread the work over several machines.
//!
//! | Stage | Works on | Gives |
//! |---|---|---|
//! | [`prepare`] | one text | its [`Words`] |
//! | [`Statistics`] | any texts, then merged | integer counts |
//! | [`weigh`] | one text's words, with the counts | a [`Document`] |
//! | [`fingerprint`] | one document | its [`Posting`]s |
//! | [`join`] | postings, split in any way by [`Posting::hash`] | [`Seed`]s |
//! | [`align`] | a target, its sources and their seeds | matches |
//! | [`group`] | all matches | their order and clusters |
//!
//! Any split of the work gives the same result. What passes between stages implements serde's
//! traits, for transport between processes of one version.

mod align;
mod fingerprint;
mod group;
mod hash;
mod join;
mod prepare;
mod statistics;
#[cfg(test)]
mod testing;
mod weigh;

pub use align::align;
pub use fingerprint::{Posting, fingerprint};
pub use group::group;
pub use join::{Seed, join};
pub use prepare::{Words, prepare};
pub use statistics::Statistics;
pub use weigh::{Document, weigh};

pub(crate) use prepare::series;
