//! How often a classifier is right on works that it has not seen.

use serde::{Deserialize, Serialize};
use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Result, require};
use siglum_text::Corpus;
use smart_default::SmartDefault;

use super::learner::{Learn, Trial, hold_out};
use crate::editions::Terms;
use crate::folds::{self, FOLDS};
use crate::peak::Peak;
use crate::roster::Roster;
use crate::subject::unequal_lengths;
use crate::{AttributionSettings, Classifier, Confusion, Subject};

/// How [`cross_validate`] runs.
#[derive(Clone, Debug, SmartDefault, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CrossValidationSettings {
    /// The classifier and its features.
    pub attribution: AttributionSettings,
    /// The number of folds, at least 2. Default 10. With as many as there are works, or more, each
    /// work is held out alone.
    #[default(FOLDS)]
    pub folds: usize,
}

impl CrossValidationSettings {
    /// Checks everything that needs no texts.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        require(self.folds >= 2, "folds", self.folds, "at least 2")?;
        self.attribution.validate()
    }
}

/// The outcome of cross-validation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CrossValidation {
    /// The classifier tested.
    pub classifier: Classifier,
    /// The number of folds that held something out.
    pub folds: usize,
    /// The share of held-out texts that were nearest to their author.
    pub accuracy: f64,
    /// The same by author.
    pub confusion: Confusion,
    /// The texts that were held out, in the corpus's order.
    pub texts: Vec<HeldOutText>,
    /// The number of terms that all the texts give; a fold may have fewer.
    pub terms_used: usize,
    /// What bears on how far to trust the result.
    pub warnings: Vec<Diagnostic>,
}

/// A known text, judged by a classifier that had not seen its work.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeldOutText {
    /// The text; its label is its author.
    #[serde(flatten)]
    pub text: Subject,
    /// The fold that held it out, from 1.
    pub fold: usize,
    /// The author whom the classifier put first.
    pub nearest: String,
}

impl HeldOutText {
    /// Whether the nearest author is the text's own.
    pub fn is_right(&self) -> bool {
        self.text.label.as_ref() == Some(&self.nearest)
    }
}

impl CrossValidation {
    pub(super) fn new(
        roster: &Roster,
        learn: Learn<'_>,
        subjects: &[Subject],
        terms_used: usize,
        settings: &CrossValidationSettings,
    ) -> Result<Self> {
        let classifier = settings.attribution.classifier;
        Peak::of(subjects.len(), terms_used, roster.authors.len()).cross_validation(classifier)?;
        let trials = hold_out(learn, &folds::by_work(roster, settings.folds))?;
        let folds = trials.iter().map(|trial| trial.fold + 1).max().ok_or_else(|| {
            Diagnostic::data("no author has two works, so none can be held out and tested")
                .mend("add a second work by an author")
        })?;
        let text = |trial: &Trial| HeldOutText {
            text: subjects[trial.row].clone(),
            fold: trial.fold + 1,
            nearest: roster.authors[trial.nearest()].clone(),
        };
        let texts: Vec<_> = trials.iter().map(text).collect();
        let pairs = trials.iter().map(|trial| (roster.author_of[trial.row], trial.nearest()));
        let lone = roster.lone_authors("which stays among the known texts and is not tested");
        Ok(Self {
            classifier,
            folds,
            accuracy: texts.iter().filter(|text| text.is_right()).count() as f64
                / texts.len() as f64,
            confusion: Confusion::of(&roster.authors, pairs),
            texts,
            terms_used,
            warnings: Vec::from_iter(lone),
        })
    }

    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        let right = self.texts.iter().filter(|text| text.is_right()).count();
        format!(
            "The {} classifier named the right author for {right} of {} ({:.1}%), in {}.",
            self.classifier,
            counted(self.texts.len(), "held-out text"),
            self.accuracy * 100.0,
            counted(self.folds, "fold"),
        )
    }
}

/// Tests a classifier on labelled texts, holding out whole works in turn.
///
/// The samples of a text, its duplicates, and an author's texts that share a `work` in the metadata
/// always stay on one side. Terms, scaling and weights are fitted anew in each fold. An author's
/// only work is never held out.
///
/// # Errors
/// If a text has no label, there is one author, or no author has two works.
///
/// ```
/// use siglum_text::{Corpus, Text};
///
/// let works = |author: &'static str, habit: &'static str| {
///     (1..=3).map(move |work| Text::new(format!("{author}_{work}"), habit.repeat(30 + work) + "the end"))
/// };
/// let known = Corpus::from_texts(works("Ann", "upon the whole ").chain(works("Bob", "on the whole ")))?;
/// let tested = siglum_authorship::cross_validate(&known, &Default::default())?;
/// assert_eq!(tested.confusion.counts, [[3, 0], [0, 3]]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn cross_validate(
    known: &Corpus,
    settings: &CrossValidationSettings,
) -> Result<CrossValidation> {
    settings.validate()?;
    let attribution = &settings.attribution.in_effect();
    let known = attribution.read(known)?;
    let Terms { vocabulary, warnings } = attribution.choose_terms(&known, &known.roster.order)?;
    let subjects = Subject::all(known.counts.samples());
    let (learn, terms) =
        (|rows: &[usize]| known.learn(rows, attribution), vocabulary.terms().len());
    let mut found = CrossValidation::new(&known.roster, &learn, &subjects, terms, settings)?;
    found.warnings.extend_from_slice(known.counts.warnings());
    found.warnings.extend(warnings.into_iter().chain(attribution.without_effect()));
    found.warnings.extend(unequal_lengths(known.counts.samples()));
    Ok(found)
}
