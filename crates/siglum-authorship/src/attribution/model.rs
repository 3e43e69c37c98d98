//! A classifier with its threshold, fitted once and applied to any texts.

use std::borrow::Cow;
use std::path::Path;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use siglum_core::store::Format;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_features::{Counts, Sample, Sampling, Vocabulary, count};
use siglum_text::{Corpus, WordRules};

use super::bench::Bench;
use super::migration::migrate;
use super::scorer::{Rule, Scores};
use super::threshold::{Scale, calibrate};
use crate::doubts::{Doubt, Needs};
use crate::editions::Terms;
use crate::evidence::Plain;
use crate::known::{Known, usual_length};
use crate::numeric::is_sound;
use crate::peak::Peak;
use crate::style::Tally;
use crate::subject::unequal_lengths;
use crate::{
    AttributedText, Attribution, AttributionSettings, Calibration, Classifier, Prior, Subject,
};

const FORMAT: Format = Format::new("siglum-attribution-model", 3);
/// A questioned text so many times shorter than the usual known one gets a warning.
const MUCH_SHORTER: usize = 5;

/// Fits an [`AttributionModel`] to the labelled texts of `known`, and judges those of `questioned`.
///
/// # Errors
/// As [`AttributionModel::fit`] and [`AttributionModel::attribute`].
///
/// ```
/// use siglum_text::{Corpus, Text};
///
/// let known = Corpus::from_texts([
///     Text::new("Ann_1", "upon the whole there is a power upon it ".repeat(30)),
///     Text::new("Bob_1", "whilst on the whole it is by a law ".repeat(30)),
/// ])?;
/// let letter = Corpus::from_texts([Text::new("letter", "by a law whilst on it")])?;
/// let found = siglum_authorship::attribute(&known, &letter, &Default::default())?;
/// assert_eq!(found.texts[0].nearest, "Bob");
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn attribute(
    known: &Corpus,
    questioned: &Corpus,
    settings: &AttributionSettings,
) -> Result<Attribution> {
    AttributionModel::fit(known, settings)?.attribute(questioned)
}

/// What the known texts teach about their authors. It holds figures and terms, but no text.
///
/// ```
/// use siglum_authorship::AttributionModel;
/// use siglum_text::{Corpus, Text};
///
/// let known = Corpus::from_texts([
///     Text::new("Ann_1", "upon the whole there is a power upon it ".repeat(30)),
///     Text::new("Bob_1", "whilst on the whole it is by a law ".repeat(30)),
/// ])?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("model.json");
/// AttributionModel::fit(&known, &Default::default())?.save(&path)?;
///
/// let letter = Corpus::from_texts([Text::new("letter", "there is a power upon it")])?;
/// assert_eq!(AttributionModel::load(&path)?.attribute(&letter)?.texts[0].nearest, "Ann");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AttributionModel(Fitted);

/// Kept apart so that a model cannot be deserialised without the checks of `load`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fitted {
    settings: AttributionSettings,
    #[serde(default, skip_serializing_if = "WordRules::is_default")]
    word_rules: WordRules,
    calibration: Calibration,
    /// The median number of terms in a known sample.
    usual_length: usize,
    warnings: Vec<Diagnostic>,
    needs: Needs,
    /// None if the scorer gives likelihood ratios.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<Scale>,
    scorer: Scorer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Scorer {
    vocabulary: Vocabulary,
    /// Each author's mean percentage of each term.
    profiles: Array2<f64>,
    rule: Rule,
}

/// Questioned samples, counted and scored.
pub(crate) struct Scored {
    pub(crate) counts: Counts,
    pub(crate) tally: Tally,
    pub(crate) scores: Scores,
    pub(crate) doubts: Vec<Doubt>,
}

impl AttributionModel {
    /// Learns the authors of the labelled texts in `known`, and calibrates itself by holding out
    /// their works, then the authors themselves.
    ///
    /// # Errors
    /// If a text is unreadable, empty or has no label, there is only one author, or a setting is out
    /// of range.
    pub fn fit(known: &Corpus, settings: &AttributionSettings) -> Result<Self> {
        let settings = settings.in_effect();
        Self::fit_known(&settings.read(known)?, &settings)
    }

    pub(crate) fn fit_known(known: &Known, settings: &AttributionSettings) -> Result<Self> {
        // A name that is no author's is refused before the work.
        settings.prior.beliefs(&known.roster.authors, 1.0)?;
        let order = &known.roster.order;
        let Terms { vocabulary, warnings: of_terms } = settings.choose_terms(known, order)?;
        Peak::of(order.len(), vocabulary.terms().len(), known.roster.authors.len())
            .fitting(settings.classifier)?;
        let (fit, plain) = rayon::join(
            || known.learn_terms(&vocabulary, order, settings).map(|(fit, _)| fit),
            || match settings.classifier {
                Classifier::Evidence => {
                    Plain::fit(known.source(order, &vocabulary), &known.roster.select(order), None)
                }
                _ => Ok(None),
            },
        );
        let mut fit = fit?;
        if let Rule::Evidence(model) = &mut fit.rule {
            model.plain = plain?;
        }
        let learn = |rows: &[usize]| known.learn(rows, settings);
        let (scale, calibration) = calibrate(&fit, &known.roster, settings.classifier, &learn)?;
        let scorer = Scorer { vocabulary, profiles: fit.profiles, rule: fit.rule };
        let mut warnings = known.counts.warnings().to_vec();
        warnings.extend(of_terms.into_iter().chain(settings.without_effect()));
        warnings.extend(known.roster.lone_authors("whose style is hard to tell from its subject"));
        warnings.extend(unequal_lengths(known.counts.samples()));
        warnings.extend(calibration.warnings());
        let (settings, usual_length) = (settings.clone(), usual_length(&known.counts));
        let word_rules = (**known.counts.word_rules()).clone();
        Ok(Self(Fitted {
            settings,
            word_rules,
            calibration,
            usual_length,
            warnings,
            needs: Needs::TODAY,
            scale,
            scorer,
        }))
    }

    /// The same model, for texts on which one holds this `prior`.
    ///
    /// # Errors
    /// If its classifier is not evidence, a figure is out of range, or a name is no known author's.
    pub fn with_prior(mut self, prior: Prior) -> Result<Self> {
        self.0.settings.prior = prior;
        self.0.settings.validate()?;
        self.bench()?;
        Ok(self)
    }

    /// The known authors, in order of code points.
    pub fn authors(&self) -> &[String] {
        &self.0.calibration.confusion.authors
    }

    /// The terms that it judges by.
    pub fn terms(&self) -> &[String] {
        self.0.scorer.vocabulary.terms()
    }

    /// How the known texts were divided into words. Questioned texts are divided likewise.
    pub fn word_rules(&self) -> &WordRules {
        &self.0.word_rules
    }

    /// The settings that it was fitted with.
    pub fn settings(&self) -> &AttributionSettings {
        &self.0.settings
    }

    /// The threshold, and how the model did on its own known texts.
    pub fn calibration(&self) -> &Calibration {
        &self.0.calibration
    }

    /// What fitting warned of. Every [`Attribution`] repeats it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Judges each text of `questioned` by itself. If the known texts were sampled, so is each
    /// of these, and it is also judged whole.
    ///
    /// # Errors
    /// If a text is unreadable or empty.
    pub fn attribute(&self, questioned: &Corpus) -> Result<Attribution> {
        let sampling = self.0.settings.counting.sampling;
        let scored = self.score(questioned, sampling)?;
        let samples = scored.counts.samples();
        let mut warnings = [self.warnings(), scored.counts.warnings()].concat();
        let mut whole_texts = Vec::new();
        if sampling != Sampling::Whole {
            let whole = self.score(questioned, Sampling::Whole)?;
            warnings.extend(left_over(samples, whole.counts.samples(), sampling));
            whole_texts = self.judge(whole)?;
        }
        warnings.extend(self.far_shorter(samples));
        warnings.extend(self.0.needs.warnings(samples, &scored.doubts));
        Ok(Attribution {
            classifier: self.0.settings.classifier,
            prior: self.0.settings.prior.given(),
            calibration: self.0.calibration.clone(),
            texts: self.judge(scored)?,
            whole_texts,
            terms_used: self.terms().len(),
            warnings,
        })
    }

    /// Writes the model as JSON, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    ///
    #[doc = include_str!("format.md")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        FORMAT.save(path, &self.0)
    }

    /// Opens a saved model.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, of another format or of a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let stored = FORMAT.open(&path)?;
        let mut fitted: Fitted = stored.read().or_else(|_| {
            let mut older = stored.read()?;
            migrate(&mut older);
            serde_json::from_value(older).map_err(|cause| FORMAT.damaged(&path, cause))
        })?;
        if FORMAT.version_of(&path).is_some_and(|version| version < 3) {
            fitted.scorer.vocabulary.refold();
        }
        let confusion = &fitted.calibration.confusion;
        let authors = confusion.authors.len();
        let square = confusion.counts.len() == authors
            && confusion.counts.iter().all(|row| row.len() == authors);
        let gives_ratios = fitted.settings.classifier == Classifier::Evidence;
        let scaled = fitted.scorer.rule.evidence().is_some() == gives_ratios
            && fitted.scale.map_or(gives_ratios, |scale| scale.is_sound() && !gives_ratios);
        let Scorer { vocabulary, profiles, rule } = &fitted.scorer;
        let terms = vocabulary.terms().len();
        let is_whole = || is_sound(profiles.view(), (authors, terms)) && rule.fits(authors, terms);
        if authors < 2 || terms == 0 || !square || !scaled || !is_whole() {
            return Err(FORMAT.damaged(path, "its authors, terms and figures do not fit together"));
        }
        Ok(Self(fitted))
    }

    /// Counts `corpus` in the given samples, and scores them.
    pub(crate) fn score(&self, corpus: &Corpus, sampling: Sampling) -> Result<Scored> {
        let Fitted { settings, word_rules, needs, scale, scorer, .. } = &self.0;
        let mut counting = settings.counting.clone();
        counting.sampling = sampling;
        let (mut counts, mut corpus) = (count(corpus, &counting)?, Cow::Borrowed(corpus));
        if **counts.word_rules() != *word_rules {
            corpus = Cow::Owned(corpus.into_owned().with_word_rules(word_rules.clone()));
            counts = count(&corpus, &counting)?;
        }
        Peak::of(counts.samples().len(), self.terms().len(), self.authors().len())
            .judging(settings.classifier)?;
        let (tally, runs) = rayon::join(
            || Tally::new(&scorer.vocabulary, &counts),
            || scorer.rule.evidence().map(|model| model.runs(&corpus, &counts)).transpose(),
        );
        let tally = tally?.with_runs(&runs?.unwrap_or_default());
        let mut scores = scorer.rule.score(&tally)?;
        scale.inspect(|scale| scale.apply_all(&mut scores.values));
        let doubts =
            needs.doubts(&scorer.vocabulary, scorer.profiles.view(), &tally, &scores.readings);
        Ok(Scored { counts, tally, scores, doubts })
    }

    pub(crate) fn bench(&self) -> Result<Bench<'_>> {
        let rule = &self.0.scorer.rule;
        Ok(Bench {
            rule,
            beliefs: rule.beliefs(&self.0.settings.prior, self.authors())?,
            calibration: &self.0.calibration,
            terms: self.terms(),
            profiles: self.0.scorer.profiles.view(),
        })
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        &self.0.scorer.vocabulary
    }

    fn judge(&self, scored: Scored) -> Result<Vec<AttributedText>> {
        let texts = Subject::all(scored.counts.samples());
        self.bench()?.judge(texts, scored.scores, &scored.tally, &scored.doubts)
    }

    /// A scale holds only for texts like the known ones. Likelihood ratios allow for length.
    fn far_shorter(&self, samples: &[Sample]) -> Option<Diagnostic> {
        self.0.scale?;
        let short =
            samples.iter().filter(|sample| sample.total * MUCH_SHORTER < self.0.usual_length);
        Diagnostic::new(
            Kind::UnequalLength,
            "far shorter than the known texts, so the verdict is unreliable (cut the known texts \
             into samples of this length)",
        )
        .naming(short.map(|sample| sample.id.clone()).collect())
    }
}

/// Names the `whole` texts whose last words are in none of their `samples`.
fn left_over(samples: &[Sample], whole: &[Sample], sampling: Sampling) -> Option<Diagnostic> {
    let by_text = samples.chunk_by(|a, b| a.text == b.text).zip(whole);
    let cut = by_text.filter(|(own, whole)| own[own.len() - 1].words.end < whole.words.end);
    let trouble =
        "ending in less than a sample, which counts only in the verdict on the whole text";
    Diagnostic::new(Kind::Skipped, trouble)
        .naming(cut.map(|(_, whole)| whole.id.clone()).collect())
        .filter(|_| !matches!(sampling, Sampling::Random { .. }))
}
