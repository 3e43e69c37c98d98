//! A text and its translation, sentence by sentence.

mod anchors;
mod band;
mod dictionary;
mod equivalents;
mod group;
mod hints;
mod lattice;
mod lexicon;
mod links;
mod outline;
mod result;
mod rounds;
mod sense;
mod side;
mod trial;
mod tuning;
mod wording;

use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, Result, memory, message, setting};
use siglum_encoder::{Similarity, allow_units};
use siglum_text::Text;
use smart_default::SmartDefault;

pub use self::dictionary::Dictionary;
pub use self::result::{Equivalent, Group, Translation};
use self::side::Side;
use crate::texts::Texts;

/// Ten Bibles.
const MOST_UNITS: usize = 300_000;
/// About what the band takes for each unit in the first round, and the lexicon for each byte of text.
const UNIT_BYTES: usize = 8_000;
const TEXT_BYTES: usize = 80;

/// How to [`align_translation`].
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TranslationSettings {
    /// Words that are known to answer to each other. None are needed.
    #[serde(skip)]
    pub dictionary: Dictionary,
    /// The part of the target to align, such as `22:1-24:53`; all of it by default.
    pub range: Option<String>,
    /// Whether each link lists its words that answer to each other, as by default.
    #[default = true]
    pub words: bool,
}

/// Aligns `source` with its translation `target`, in any two languages and scripts.
///
/// The two must keep one order, but either may lack stretches of the other. Plain prose is cut into
/// sentences. Texts that are no translation of each other get no links, and a warning.
///
/// # Errors
/// If a text has no words or over 300,000 units, or the range cites a missing unit.
///
/// ```
/// use siglum_reuse::align_translation;
/// use siglum_text::Text;
///
/// let german = Text::new("de", "Wir verliessen Zermatt um 4 Uhr. Es schneite. Wo war André? Gegen Mittag sahen wir endlich das Matterhorn.");
/// let french = Text::new("fr", "Nous avons quitté Zermatt à 4 heures, il neigeait. Où était André? Vers midi, nous avons enfin vu le Matterhorn.");
/// let found = align_translation(&german, &french, &Default::default())?;
/// let groups: Vec<_> = found.groups.into_iter().map(|group| (group.source_units, group.target_units)).collect();
/// assert_eq!(groups, [(0..2, 0..1), (2..3, 1..2), (3..4, 2..3)]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn align_translation(
    source: &Text,
    target: &Text,
    settings: &TranslationSettings,
) -> Result<Translation> {
    run(source, target, None, settings)
}

/// As [`align_translation`], with the further evidence of a `similarity` that crosses the languages.
///
/// # Errors
/// As [`align_translation`], or if the similarity fails or the texts have over 300,000 units together.
pub fn align_translation_by(
    source: &Text,
    target: &Text,
    similarity: &dyn Similarity,
    settings: &TranslationSettings,
) -> Result<Translation> {
    run(source, target, Some(similarity), settings)
}

fn run(
    source: &Text,
    target: &Text,
    similarity: Option<&dyn Similarity>,
    settings: &TranslationSettings,
) -> Result<Translation> {
    let texts = Texts::new(std::slice::from_ref(source), target)?;
    let rows = texts.rows(settings.range.as_deref())?;
    let (columns, hint) = (texts.columns.len(), "align the texts book by book");
    if let units @ MOST_UNITS.. = columns.max(rows.len()) - 1 {
        let problem = format!(
            "a text has {} units, over the limit of {MOST_UNITS} for a translation",
            units + 1
        );
        return Err(Diagnostic::data(problem).mend(hint));
    }
    let bytes = UNIT_BYTES * (columns + rows.len())
        + TEXT_BYTES * source.body().len().min(target.body().len());
    memory::require(bytes as u64, "aligning this translation", hint)?;
    let units = texts.wording(rows.clone());
    let comparison = similarity
        .map(|similarity| allow_units(units.len()).and_then(|()| similarity.prepare(&units)))
        .transpose()?;
    let is_finite = |unit: usize| {
        comparison.as_ref().is_none_or(|it| it.between(unit, units.len() - 1 - unit).is_finite())
    };
    if !(0..units.len()).all(is_finite) {
        return Err(Diagnostic::data(
            "the similarity gave no finite number for some pair of units",
        ));
    }
    let sides = rayon::join(
        || Side::new(&texts.sources[0], 0..columns),
        || Side::new(&texts.target, rows.clone()),
    )
    .into();
    let (hints, entries_used) = hints::hints(&sides, &settings.dictionary);
    let reading = rounds::read(&sides, &hints, comparison.as_deref());
    let mut found = links::translation(&texts, rows, &sides, &hints, &reading, settings.words);
    if entries_used == 0 && !settings.dictionary.0.is_empty() {
        let problem = message!("no entry of the {} has words of both texts", setting("dictionary"));
        let warning = Diagnostic::new(Kind::Setting, problem)
            .mend("check that its columns are not the wrong way round");
        found.alignment.warnings.push(warning);
    }
    if found.groups.is_empty() {
        let problem = format!(
            "no links: {:?} does not seem to be a translation of {:?}",
            target.id(),
            source.id()
        );
        let hint = match similarity {
            Some(_) => message!(
                "if only passages are translated, or in another order, leave out {}",
                setting("translation")
            ),
            None => message!(
                "if the texts are short or the translation is free, give an {} or a {}",
                setting("encoder"),
                setting("dictionary")
            ),
        };
        found
            .alignment
            .warnings
            .push(Diagnostic::new(Kind::NoResult, problem).mend(hint).about([target.id()]));
    }
    Ok(found)
}
