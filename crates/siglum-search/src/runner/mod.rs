//! A search from end to end: its texts make a source, a method reads that, and the matches are grouped.

mod concordance;
mod indexed;
mod searcher;

use siglum_core::Result;
use siglum_text::Text;

pub use self::concordance::{check_query, concordance};
pub use self::searcher::Searcher;
use crate::{Search, SearchSettings};

/// Compares every text with every other, unless their metadata field `series` is the same.
///
/// # Errors
/// If there are no texts, a setting is out of range, or the texts are too many for the memory.
///
/// ```
/// use siglum_search::{SearchSettings, search};
/// use siglum_text::Text;
///
/// let notice = "Lost on Tuesday between the harbour and the railway station, a brown leather \
///               satchel holding several letters of no value except to their owner.";
/// let papers = ["Courier", "Gazette", "Herald"].map(|name| Text::new(name, notice));
/// let found = search(&papers, &SearchSettings::default())?;
/// assert_eq!(found.summary(), "3 of 3 texts share 1 passage, in 3 matches.");
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn search(texts: &[Text], settings: &SearchSettings) -> Result<Search> {
    Searcher::new(settings).all(texts)
}

/// Compares every source with every target, unless their metadata field `series` is the same.
///
/// # Errors
/// If a side has no texts, or a setting is out of range.
///
/// ```
/// use siglum_search::{Preset, search_between};
/// use siglum_text::Text;
///
/// let law = [Text::from_units("Lev", [("19.17", "Thou shalt not hate thy brother."),
///                                     ("19.18", "Love thy neighbour as thyself: I am the Lord.")])?];
/// let letter = [Text::new("Gal", "All is fulfilled in one word: love thy neighbour as thyself.")];
/// let found = search_between(&law, &letter, &Preset::Quotations.into())?;
/// assert_eq!(found.matches[0].source.refs, ["19.18"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search_between(
    sources: &[Text],
    targets: &[Text],
    settings: &SearchSettings,
) -> Result<Search> {
    Searcher::new(settings).between(sources, targets)
}

/// Compares the listed pairs, each an index into `sources` and one into `targets`, unless their
/// metadata field `series` is the same. All the texts count towards how rare a word is.
///
/// # Errors
/// If a list is empty, an index is out of range, or a setting is.
///
/// ```
/// use siglum_search::{Preset, search_pairs};
/// use siglum_text::Text;
///
/// let line = "Season of mists and mellow fruitfulness, close bosom-friend of the maturing sun";
/// let (sources, targets) = ([Text::new("a", line), Text::new("b", line)], [Text::new("c", line)]);
/// let found = search_pairs(&sources, &targets, &[(1, 0)], &Preset::Quotations.into())?;
/// assert_eq!((found.matches.len(), found.matches[0].source.id.as_str()), (1, "b"));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn search_pairs(
    sources: &[Text],
    targets: &[Text],
    pairs: &[(usize, usize)],
    settings: &SearchSettings,
) -> Result<Search> {
    Searcher::new(settings).pairs(sources, targets, pairs)
}
