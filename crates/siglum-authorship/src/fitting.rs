//! What the example `fit_authorship` needs to fit the model of evidence again.

use siglum_core::Result;
use siglum_features::Sampling;
use siglum_text::Corpus;

pub use crate::constants::SOMEONE_ELSE;
pub use crate::evidence::{Meeting, Tuning};
use crate::verification::alone::Pairing;
use crate::{AttributionModel, VerificationSettings};

/// The authors of `known`, and what each one's ratio rests on for each text of `questioned`.
///
/// # Errors
/// As [`attribute`](crate::attribute).
pub fn meetings(known: &Corpus, questioned: &Corpus) -> Result<(Vec<String>, Vec<Vec<Meeting>>)> {
    let model = AttributionModel::fit(known, &Default::default())?;
    let (readings, bench) =
        (model.score(questioned, Sampling::Whole)?.scores.readings, model.bench()?);
    let met = bench.rule.evidence().into_iter().flat_map(|evidence| {
        readings.iter().map(|reading| evidence.law_for(reading).meetings(reading))
    });
    Ok((model.authors().to_vec(), met.collect()))
}

/// The contrast of each text of `questioned` with those of `known`, which are by one author.
///
/// # Errors
/// As [`verify`](crate::verify).
pub fn contrasts(known: &Corpus, questioned: &Corpus) -> Result<Vec<f64>> {
    let settings = VerificationSettings::default().in_effect();
    let known = crate::style::count(known, &settings.counting)?;
    Ok(Pairing::new(&known, questioned, &settings)?.contrasts)
}
