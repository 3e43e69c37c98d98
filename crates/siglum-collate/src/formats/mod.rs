//! Other programs' files, in and out.

mod collatex;
mod dot;
mod held;
mod latex;
mod line;
mod nexus;
mod spreadsheet;
mod tei;

use std::path::Path;

use siglum_core::Result;
use siglum_text::{ReadSettings, WordRules, read_to_string};

use self::held::Held;
use crate::{CollateSettings, Collation};

impl Collation {
    /// Reads one file that holds all the witnesses; none if it is no such file.
    ///
    /// A table stays as it is, whether it is a spreadsheet with a column for each witness or CollateX's
    /// output. The witnesses in CollateX's input, or in TEI with an apparatus, are aligned.
    ///
    /// # Errors
    /// If the file is unreadable or malformed, or as for [`collate`](crate::collate).
    pub fn read(
        path: impl AsRef<Path>,
        reading: &ReadSettings,
        settings: &CollateSettings,
    ) -> Result<Option<Self>> {
        let (path, rules) = (path.as_ref(), WordRules::read(reading)?);
        let read = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv" | "tsv" | "tab") => spreadsheet::read,
            Some("json") => collatex::read,
            Some("xml" | "tei") => tei::read,
            _ => return Ok(None),
        };
        let table = |held| match held {
            Held::Witnesses(witnesses) => Self::aligning(witnesses, &rules, settings),
            Held::Table(placed, columns) => Self::given(placed, columns, &rules, settings),
        };
        let held = read(&read_to_string(path, reading)?, &rules);
        held.and_then(|held| held.map(table).transpose()).map_err(|error| error.in_file(path))
    }
}
