//! Attribution from a user's own table of figures.

use siglum_core::Result;
use siglum_features::FeatureMatrix;

use super::bench::Bench;
use super::threshold::calibrate;
use crate::doubts::Doubt;
use crate::known_table::KnownTable;
use crate::peak::Peak;
use crate::{Attribution, AttributionSettings, CrossValidation, CrossValidationSettings};

/// As [`attribute`](crate::attribute), from finished tables: stylo's frequencies, or any figures of
/// your own. A known row's author is what precedes the first `_` of its name. Columns are matched by
/// name, and all are used unless the settings say how many.
///
/// A table does not say how long its texts were, so they should be of like length.
///
/// # Errors
/// As [`attribute`](crate::attribute), or if `questioned` lacks one of the columns.
///
/// ```
/// use ndarray::array;
/// use siglum_features::FeatureMatrix;
///
/// let names = |all: &str| Vec::from_iter(all.split(' ').map(String::from));
/// let figures = array![[9.0, 1.0], [8.0, 2.0], [2.0, 7.0], [1.0, 9.0]];
/// let known = FeatureMatrix::new(names("Ann_1 Ann_2 Bob_1 Bob_2"), names("elision caesura"), figures)?;
/// let poem = FeatureMatrix::new(names("poem"), names("caesura elision"), array![[8.0, 2.0]])?;
/// assert_eq!(siglum_authorship::attribute_table(&known, &poem, &Default::default())?.texts[0].nearest, "Bob");
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn attribute_table(
    known: &FeatureMatrix,
    questioned: &FeatureMatrix,
    settings: &AttributionSettings,
) -> Result<Attribution> {
    settings.validate()?;
    let known = KnownTable::new(known, &settings.counting, &settings.terms)?;
    let peak = |texts| Peak::of(texts, known.terms.len(), known.roster.authors.len());
    peak(known.texts.len()).fitting(settings.classifier)?;
    peak(questioned.rows().len()).judging(settings.classifier)?;
    let (texts, tally, copies) = known.ask(questioned)?;
    let learn = |rows: &[usize]| known.learn(rows, settings);
    let (fit, _) = learn(&known.roster.order)?;
    let (scale, calibration) = calibrate(&fit, &known.roster, settings.classifier, &learn)?;
    let mut scores = fit.rule.score(&tally)?;
    scale.inspect(|scale| scale.apply_all(&mut scores.values));
    let bench = Bench {
        rule: &fit.rule,
        beliefs: fit.rule.beliefs(&settings.prior, &known.roster.authors)?,
        calibration: &calibration,
        terms: &known.terms,
        profiles: fit.profiles.view(),
    };
    let doubts = vec![Doubt::default(); texts.len()];
    let texts = bench.judge(texts, scores, &tally, &doubts)?;
    let mut warnings = known.warnings;
    warnings
        .extend(copies.into_iter().chain(settings.without_effect()).chain(calibration.warnings()));
    Ok(Attribution {
        classifier: settings.classifier,
        prior: settings.prior.given(),
        calibration,
        texts,
        whole_texts: Vec::new(),
        terms_used: known.terms.len(),
        warnings,
    })
}

/// As [`cross_validate`](crate::cross_validate), from a table as for [`attribute_table`]. Each row
/// is a work.
///
/// # Errors
/// As [`cross_validate`](crate::cross_validate).
pub fn cross_validate_table(
    known: &FeatureMatrix,
    settings: &CrossValidationSettings,
) -> Result<CrossValidation> {
    settings.validate()?;
    let attribution = &settings.attribution;
    let known = KnownTable::new(known, &attribution.counting, &attribution.terms)?;
    let (learn, terms) = (|rows: &[usize]| known.learn(rows, attribution), known.terms.len());
    let mut found = CrossValidation::new(&known.roster, &learn, &known.texts, terms, settings)?;
    found.warnings.extend(known.warnings.into_iter().chain(attribution.without_effect()));
    Ok(found)
}
