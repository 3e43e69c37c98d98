//! A concordance of texts in memory, or of a saved index.

use rayon::prelude::*;
use siglum_core::progress::Stage;
use siglum_core::{Result, message, setting};
use siglum_text::Text;

use super::searcher::BYTES_PREPARED;
use crate::methods::concordance::{Query, find};
use crate::refusals::{nothing_to_search, require_room, require_rules};
use crate::source::{Catalogue, Loaded};
use crate::words::prepare::{Extra, prepare_with};
use crate::{Concordance, ConcordanceSettings, Index, Role};

/// Finds every place of a word or phrase. Words are compared as [`Folding::Loose`](siglum_text::Folding)
/// gives them, across punctuation and the ends of lines.
///
/// | In the query | Stands for |
/// |---|---|
/// | `amic*`, `am?cus` | A word in which `*` is any letters, and `?` or `_` is one |
/// | `ensis\|gladius` | Either word |
/// | `lemma:fero` | Any word that was given this lemma |
/// | `~amicus` | This word, and those that the texts suggest are its inflections |
/// | `arma NEAR/3 virum` | The first words, with the second within so many on either side; 5 by default |
///
/// # Errors
/// If the query is malformed or asks for a lemma that no text has any of, there are no texts or they
/// have different word rules, or a setting is out of range.
///
/// ```
/// use siglum_search::concordance;
/// use siglum_text::Text;
///
/// let aeneid = Text::from_units("Aen", [("1.1", "Arma virumque cano, Troiae qui primus ab oris")])?;
/// let found = concordance("uirum* NEAR arma", &[aeneid], &Default::default())?;
/// assert_eq!((found.total, &*found.hits[0].refs[0]), (1, "1.1"));
/// assert_eq!(found.hits[0].context.found, "Arma virumque");
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn concordance(
    query: &str,
    texts: &[Text],
    settings: &ConcordanceSettings,
) -> Result<Concordance> {
    settings.validate()?;
    let rules = texts.first().ok_or_else(|| nothing_to_search("texts"))?.word_rules();
    let query = Query::parse(query, rules)?;
    texts.iter().try_for_each(|text| require_rules(text, rules))?;
    let needs = Vec::from_iter(texts.iter().map(|text| (text, BYTES_PREPARED)));
    require_room(
        &needs,
        "a concordance of these texts",
        message!("save them as an {}", setting("index")),
    )?;
    let stage = Stage::new("indexing", texts.len());
    let prepare = |(number, text)| {
        stage.step(|| prepare_with(text, number as u32, Role::Source, 0, Extra::Written))
    };
    let words: Vec<_> = texts.par_iter().enumerate().map(prepare).collect();
    let words = words.into_iter().collect::<Result<Vec<_>>>()?;
    find(&Loaded { texts: texts.iter().collect(), words: &words }, query, settings)
}

impl Index {
    /// Gives what [`concordance`] would for the texts that it searches.
    ///
    /// # Errors
    /// As that function, or if a part of the index that is read is damaged.
    pub fn concordance(&self, query: &str, settings: &ConcordanceSettings) -> Result<Concordance> {
        settings.validate()?;
        let query = Query::parse(query, self.word_rules())?;
        let mut found = find(&Catalogue::for_a_glance(self, &Default::default()), query, settings)?;
        found.warnings.extend_from_slice(self.warnings());
        Ok(found)
    }
}

/// Checks a query before any text is read.
#[doc(hidden)]
pub fn check_query(query: &str, rules: &siglum_text::WordRules) -> Result<()> {
    Query::parse(query, rules).map(drop)
}
