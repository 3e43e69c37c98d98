//! What is done with words. A method reads them from any source, and knows nothing else of it.

pub(crate) mod allusions;
pub(crate) mod concordance;
pub mod group;
mod inflection;
pub(crate) mod meaning;
pub mod passages;
pub(crate) mod phrases;

use siglum_core::Result;

use self::passages::Passages;
use crate::outcome::Findings;
use crate::source::Source;
use crate::{Preset, SearchSettings};

/// The `synonyms` are folded.
pub(crate) fn find(
    source: impl Source,
    synonyms: &[[String; 2]],
    settings: &SearchSettings,
) -> Result<Findings> {
    match settings.preset {
        Preset::Allusions => allusions::find(source, synonyms, settings),
        Preset::Passages | Preset::Quotations => source.places(&Passages(settings)),
    }
}
