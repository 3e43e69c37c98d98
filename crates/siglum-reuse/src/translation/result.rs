//! What [`align_translation`](crate::align_translation) finds.

use std::ops::Range;

use serde::Serialize;
use siglum_core::wording::counted;

use crate::Alignment;

/// A text aligned with its translation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Translation {
    /// It has a link for each pair of units in a group.
    #[serde(flatten)]
    pub alignment: Alignment,
    /// The positions of the target units that were aligned: all, unless there was a range.
    pub target_units: Range<usize>,
    /// The units that answer to each other, in order.
    pub groups: Vec<Group>,
    /// The words that were found to answer to each other more than once, the commonest first.
    pub lexicon: Vec<Equivalent>,
}

impl Translation {
    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        let (source, target) = (&self.alignment.sources[0], &self.alignment.target);
        if self.groups.is_empty() {
            return format!("No unit of {} translates {}.", target.id, source.id);
        }
        let [to, from] = [target, source].map(|text| {
            format!("{} of {} of {}", text.linked, counted(text.units, "unit"), text.id)
        });
        format!("{to} and {from} answer to each other, in {}.", counted(self.groups.len(), "group"))
    }
}

/// One or more units in a row, and those that translate them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The positions of its units in the source.
    pub source_units: Range<usize>,
    /// The positions of its units in the target.
    pub target_units: Range<usize>,
    /// The probability that exactly these units make a group. That of each link is at least as high.
    pub confidence: f64,
}

/// A word of the source, and one that translates it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equivalent {
    /// The source's word, as it is first written.
    pub source: String,
    /// The target's word.
    pub target: String,
    /// How often they answer to each other.
    pub count: usize,
    /// What share that is of the places of the source's word.
    pub share: f64,
}
