//! Did this one author write it?

pub(crate) mod alone;
mod case;
mod imposters;
mod ratios;
mod result;
mod saved;
mod sentences;
mod settings;

use siglum_core::Result;
use siglum_features::{FeatureMatrix, Sampling, check_word_rules, count};
use siglum_text::Corpus;

use self::case::Case;
use self::ratios::Knowledge;
pub use self::ratios::support;
pub use self::result::{
    Verdict, Verification, VerifiedCandidate, VerifiedText, WeighedSentence, WeighedTerm,
};
pub use self::settings::{VerificationMethod, VerificationSettings};
use crate::Subject;
use crate::doubts::{Doubt, Needs};
use crate::editions::Terms;
use crate::evidence::{Model, Plain};
use crate::known::Known;
use crate::known_table::KnownTable;
use crate::peak::Peak;
use crate::style::{self, Tally};
use crate::subject::unequal_lengths;

/// Tests whether an author of `known` wrote each text of `questioned`, with the other authors
/// standing for everyone else. No score depends on the other questioned texts.
///
/// The method evidence judges each questioned text whole, however the known ones are sampled.
///
/// If `known` has one author, or is a single text, it gives a weak ratio and no verdict.
///
/// # Errors
/// If a known text has no label, the imposters have no other author, the candidate is not among the authors, or a
/// setting is out of range.
///
/// ```
/// use siglum_authorship::verify;
/// use siglum_text::{Corpus, Text};
///
/// let ann = "there is a power upon it ".repeat(30);
/// let known = Corpus::from_texts([Text::new("Ann_1", &ann), Text::new("Bob_1", "whilst by law ".repeat(60))])?;
/// let found = verify(&known, &Corpus::from_texts([Text::new("letter", ann)])?, &Default::default())?;
/// let best = &found.texts[0].candidates[0];
/// assert_eq!(best.author, "Ann");
/// assert_eq!(best.support.as_deref(), Some("no support either way")); // two short texts prove little
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn verify(
    known: &Corpus,
    questioned: &Corpus,
    settings: &VerificationSettings,
) -> Result<Verification> {
    settings.validate()?;
    let settings = &settings.in_effect();
    let is_imposters = settings.method == VerificationMethod::Imposters;
    let (counts, mut counting) =
        (style::count(known, &settings.counting)?, settings.counting.clone());
    let known = if is_imposters {
        Known::new(counts)?
    } else if let Some(author) = alone::only_author(&counts) {
        return alone::verify(author, &counts, questioned, settings);
    } else {
        counting.sampling = Sampling::Whole;
        Known::new(counts)?.with_runs(known, &settings.counting, &settings.terms)?
    };
    let candidates = settings.candidates(&known.roster.authors)?;
    let asked = count(questioned, &counting)?;
    check_word_rules(asked.word_rules(), known.counts.word_rules())?;
    let order = &known.roster.order;
    let Terms { vocabulary, warnings } = if is_imposters {
        let vocabulary = style::choose_terms(&known.counts, order, &settings.terms)?;
        Terms::raw(known.source(order, &vocabulary), &settings.terms)?
    } else {
        known.level_terms(order, &settings.terms)?
    };
    let peak = Peak::of(order.len(), vocabulary.terms().len(), known.roster.authors.len());
    peak.verifying(asked.samples().len(), candidates.len(), settings.method)?;
    let (samples, roster) = (known.tally(&vocabulary)?.select(order), known.roster.select(order));
    let (mut tally, profiles) =
        (Tally::new(&vocabulary, &asked)?, samples.profiles(&roster.author_of));

    let source = known.source(order, &vocabulary);
    let mut fitted =
        (!is_imposters).then(|| Model::fit(Some(source), &samples, &roster)).transpose()?;
    let mut readings = Vec::new();
    if let Some((model, _)) = &mut fitted {
        model.plain = Plain::fit(source, &roster, Some(&tally))?;
        tally = tally.with_runs(&model.runs(questioned, &asked)?);
        readings = model.read(&tally);
    }
    let case = Case {
        authors: &roster.authors,
        terms: vocabulary.terms(),
        candidates,
        texts: Subject::all(asked.samples()),
        doubts: Needs::TODAY.doubts(&vocabulary, profiles.view(), &tally, &readings),
        tally: &tally,
        readings,
    };
    let mut found = if let Some((model, calibration)) = &fitted {
        let known = Knowledge { model, calibration, profiles: profiles.view() };
        let (mut found, pulls) = ratios::verify(&case, &known, settings.prior_odds);
        sentences::add(&mut found.texts, questioned, &vocabulary, &counting, &pulls)?;
        found
    } else {
        let mut found = imposters::verify(&case, &roster, &samples, settings)?;
        found.warnings.extend(unequal_lengths(&[known.counts.samples(), asked.samples()].concat()));
        found
    };
    found.warnings.splice(..0, [known.counts.warnings(), asked.warnings(), &warnings].concat());
    found.warnings.extend(Needs::TODAY.warnings(asked.samples(), &case.doubts));
    Ok(found)
}

/// As [`verify`], from tables as for [`attribute_table`](crate::attribute_table).
///
/// # Errors
/// As [`verify`], or if `questioned` lacks one of the columns.
pub fn verify_table(
    known: &FeatureMatrix,
    questioned: &FeatureMatrix,
    settings: &VerificationSettings,
) -> Result<Verification> {
    settings.validate()?;
    let known = KnownTable::new(known, &settings.counting, &settings.terms)?;
    let candidates = settings.candidates(&known.roster.authors)?;
    let peak = Peak::of(known.texts.len(), known.terms.len(), known.roster.authors.len());
    peak.verifying(questioned.rows().len(), candidates.len(), settings.method)?;
    let (texts, tally, copies) = known.ask(questioned)?;
    let order = &known.roster.order;
    let (roster, samples) = (known.roster.select(order), known.tally.select(order));
    let mut case = Case {
        authors: &roster.authors,
        terms: &known.terms,
        readings: Vec::new(),
        candidates,
        doubts: vec![Doubt::default(); texts.len()],
        texts,
        tally: &tally,
    };
    let mut found = match settings.method {
        VerificationMethod::Imposters => imposters::verify(&case, &roster, &samples, settings)?,
        VerificationMethod::Evidence => {
            let (model, calibration) = &Model::fit(None, &samples, &roster)?;
            case.readings = model.read(&tally);
            let profiles = samples.profiles(&roster.author_of);
            let known = Knowledge { model, calibration, profiles: profiles.view() };
            ratios::verify(&case, &known, settings.prior_odds).0
        }
    };
    found.warnings.extend(known.warnings.iter().cloned().chain(copies));
    Ok(found)
}
