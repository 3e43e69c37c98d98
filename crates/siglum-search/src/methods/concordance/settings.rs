use serde::{Deserialize, Serialize};
use siglum_core::{Result, require};
use smart_default::SmartDefault;

/// How many places are listed, in which order, and with how much of their context.
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConcordanceSettings {
    /// The order of all the places, of which the first are listed.
    pub sort: HitOrder,
    /// The most that are listed. Every place is counted, whatever this is.
    #[default(1000)]
    pub max_hits: usize,
    /// The words that are quoted on either side.
    #[default(6)]
    pub context: usize,
    /// A further field of the metadata to count by.
    pub group_by: Option<String>,
}

/// An order of places. Where it leaves a tie, the texts' ids and then the places in them decide.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HitOrder {
    /// By the text's id.
    #[default]
    Text,
    /// By the work's date, with the undated last.
    Date,
    /// By the three words before, the nearest first.
    Left,
    /// By the three words after.
    Right,
    /// By the words that were found, and then the three after.
    Form,
}

impl ConcordanceSettings {
    /// Checks everything that needs no texts.
    ///
    /// # Errors
    /// If the context is too long.
    pub fn validate(&self) -> Result<()> {
        require(self.context <= 1000, "context", self.context, "at most 1,000 words")
    }
}

siglum_core::parsed_by_name!(HitOrder, "order");
