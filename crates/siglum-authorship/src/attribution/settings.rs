//! The classifiers, and how they learn.

use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Result, choice, message};
use siglum_distance::Distance;
use siglum_features::{CountSettings, Vocabulary, VocabularySettings};
use siglum_text::Corpus;
use strum::{Display, VariantArray};

use crate::editions::Terms;
use crate::known::Known;
use crate::wording::no_effect;
use crate::{Prior, style};

/// A way of ranking the known authors for a text.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Classifier {
    /// Ridge regression of each author against the rest, on words weighted as for the model of
    /// evidence.
    Linear,
    /// The nearest mean direction, on the same weighted words.
    Centroid,
    /// stylo's Delta: the author of the nearest known text.
    Delta,
    /// The model of evidence, which gives each author's likelihood ratio and probability.
    #[default]
    Evidence,
}

siglum_core::parsed_by_name!(Classifier, "classifier");

/// How authors are learnt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AttributionSettings {
    /// The classifier.
    pub classifier: Classifier,
    /// The distance of the classifier delta. Default Burrows's Delta.
    pub distance: Distance,
    /// What is counted, and in what samples. Unless it names a feature, the classifier evidence
    /// counts [`Style`](siglum_features::Feature::Style), or words if `terms` lists or ranks them.
    pub counting: CountSettings,
    /// Which terms are used: by default 2,500, ranked by mean frequency, or stylo's 100 for delta.
    pub terms: VocabularySettings,
    /// Who is likely before a questioned text is read, for the classifier evidence. It belongs to the
    /// question, so it is never saved, and it plays no part in tests on the known texts.
    #[serde(skip)]
    pub prior: Prior,
}

impl AttributionSettings {
    /// Checks everything that needs no texts.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        if self.classifier != Classifier::Evidence && self.prior.given().is_some() {
            return Err(Diagnostic::usage(
                "this classifier gives no probabilities, so it takes no prior",
            )
            .mend(message!(
                "read the nearest author, or use {}",
                choice("classifier", "evidence")
            )));
        }
        self.prior.validate()?;
        self.counting.validate()?;
        self.terms.validate()
    }

    /// The settings with the feature that is really counted.
    #[doc(hidden)]
    #[must_use]
    pub fn in_effect(&self) -> Self {
        let mut settings = self.clone();
        settings.counting.feature = Some(match self.classifier {
            Classifier::Evidence => style::feature(&self.counting, &self.terms),
            _ => self.counting.feature(),
        });
        settings
    }

    pub(super) fn read(&self, known: &Corpus) -> Result<Known> {
        self.validate()?;
        let counted = Known::new(style::count(known, &self.counting)?)?;
        match self.classifier {
            Classifier::Evidence => counted.with_runs(known, &self.counting, &self.terms),
            _ => Ok(counted),
        }
    }

    pub(super) fn choose_terms(&self, known: &Known, rows: &[usize]) -> Result<Terms> {
        if self.classifier != Classifier::Delta {
            return known.level_terms(rows, &self.terms);
        }
        let vocabulary = Vocabulary::fit_rows(&known.counts, rows, &self.terms)?;
        Terms::raw(known.source(rows, &vocabulary), &self.terms)
    }

    pub(super) fn without_effect(&self) -> Option<Diagnostic> {
        let unused = self.classifier != Classifier::Delta && self.distance != Distance::default();
        unused.then(|| no_effect("distance", choice("classifier", "delta")))
    }
}
