//! What a finding of reuse rests on.

use serde::Serialize;

/// What a link or a match rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// The words that the two passages share.
    Wording,
    /// A [`Similarity`](crate::Similarity), without which it would not have been found.
    Meaning,
    /// The places of two passages in a text and its translation.
    Translation,
}
