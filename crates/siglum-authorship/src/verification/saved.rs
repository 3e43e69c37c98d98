//! Verification by a model that is fitted already.

use siglum_core::{Diagnostic, Result, choice, message};
use siglum_features::Sampling;
use siglum_text::Corpus;

use super::case::Case;
use super::ratios::{self, Knowledge};
use super::sentences;
use crate::doubts::Needs;
use crate::peak::Peak;
use crate::{AttributionModel, Subject, Verification, VerificationSettings};

impl AttributionModel {
    /// As [`verify`](crate::verify) on the model's known texts, with the same result. Of the `settings`,
    /// only the candidate and the prior odds apply.
    ///
    /// # Errors
    /// If its classifier is not evidence, the candidate is not among its authors, or a text is
    /// unreadable or empty.
    pub fn verify(
        &self,
        questioned: &Corpus,
        settings: &VerificationSettings,
    ) -> Result<Verification> {
        settings.validate()?;
        let bench = self.bench()?;
        let model = bench.rule.evidence().ok_or_else(|| {
            Diagnostic::data("this model's classifier gives no likelihood ratios")
                .mend(message!("fit it again with {}", choice("classifier", "evidence")))
        })?;
        let (authors, candidates) = (self.authors(), settings.candidates(self.authors())?);
        let questioned = &questioned.clone().with_word_rules(self.word_rules().clone());
        let scored = self.score(questioned, Sampling::Whole)?;
        let samples = scored.counts.samples();
        let peak = Peak::of(0, bench.terms.len(), authors.len());
        peak.verifying(samples.len(), candidates.len(), settings.method)?;
        let (texts, tally, doubts) = (Subject::all(samples), &scored.tally, scored.doubts);
        let case = Case {
            authors,
            terms: bench.terms,
            candidates,
            texts,
            tally,
            doubts,
            readings: scored.scores.readings,
        };
        let known = Knowledge { model, calibration: bench.calibration, profiles: bench.profiles };
        let (mut found, pulls) = ratios::verify(&case, &known, settings.prior_odds);
        let counting = &self.settings().counting;
        sentences::add(&mut found.texts, questioned, self.vocabulary(), counting, &pulls)?;
        found.warnings.splice(..0, [self.warnings(), scored.counts.warnings()].concat());
        found.warnings.extend(Needs::TODAY.warnings(samples, &case.doubts));
        Ok(found)
    }
}
