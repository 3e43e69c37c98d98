//! A text beside its translation, and the lexicon that they teach.

use siglum_core::Result;
use siglum_reuse::Translation;
use siglum_text::Text;

use super::network::percentage;
use crate::Report;
use crate::page::row;

const MOST_WORDS: usize = 300;

impl Report {
    /// The dot plot and synopsis of a `source` and its translation, and the commonest words of the lexicon.
    ///
    /// # Errors
    /// If the texts are not those that were aligned.
    pub fn translation(found: &Translation, source: &Text, target: &Text) -> Result<Self> {
        let report = Self::new("translation", found.summary(), &found.alignment.warnings);
        let mut report =
            report.with_alignment(&found.alignment, std::slice::from_ref(source), target)?;
        if !found.lexicon.is_empty() {
            report.heading("Lexicon");
            let (shown, all) = (found.lexicon.len().min(MOST_WORDS), found.lexicon.len());
            report.note(&format!("These are the commonest {shown} of the {all} pairs of words that answer to each other more than once."));
            let rows = found.lexicon[..shown]
                .iter()
                .map(|it| row![&it.source, &it.target, it.count, percentage(it.share)]);
            report.table(["Source", "Translation", "#Times", "#Share of the source's word"], rows);
        }
        Ok(report)
    }
}
