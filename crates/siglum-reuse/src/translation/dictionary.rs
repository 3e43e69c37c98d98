//! Words that the user knows to answer to each other.

use std::path::Path;

use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_text::{ReadSettings, Table};

/// Words or phrases of a source's language, each with one of its translations.
///
/// ```
/// let dictionary = siglum_reuse::Dictionary::from_iter([("Hütte", "cabane"), ("Hütte", "refuge")]);
/// assert_ne!(dictionary, Default::default());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dictionary(pub(super) Vec<[String; 2]>);

impl Dictionary {
    /// Reads a table with the columns `source` and `target`, such as a learnt lexicon.
    ///
    /// # Errors
    /// If the file is unreadable, lacks those columns, or has a row with only one of them.
    pub fn read(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<Self> {
        let table = Table::read(path, &["source", "target"], settings)?;
        let entries = table.rows().map(|row| match (row.get("source"), row.get("target")) {
            ("", _) | (_, "") => {
                Err(row.error("the row lacks a word").mend("give both, or delete the row"))
            }
            entry => Ok(entry),
        });
        entries.collect()
    }
}

impl<S: Into<String>, T: Into<String>> FromIterator<(S, T)> for Dictionary {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(source, target)| [source.into(), target.into()]).collect())
    }
}
