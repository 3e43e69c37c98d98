//! Attribution along one text, for works that several hands wrote.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use siglum_core::wording::{counted, listed};
use siglum_core::{Diagnostic, Result, require};
use siglum_features::{Sample, Sampling, check_word_rules};
use siglum_text::{Corpus, Text};

use super::model::Scored;
use crate::doubts::Needs;
use crate::sections::Places;
use crate::{AttributionModel, AttributionSettings, Calibration, Classifier, Prior};

/// The default window is a fifth of the text, within these lengths.
const WINDOW: Range<usize> = 1000..5000;
const STEPS_IN_A_WINDOW: usize = 10;
/// Known texts are cut into about so many samples at most, evenly spaced.
const MOST_KNOWN_SAMPLES: usize = 1500;

/// How [`rolling`] runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RollingSettings {
    /// The classifier and its features. Its sampling applies to the known texts alone; if it is
    /// whole and they are long, a classifier other than evidence cuts them to the window's length.
    pub attribution: AttributionSettings,
    /// The words in a window. By default a fifth of the text, but from 1,000 to 5,000.
    pub window: Option<usize>,
    /// The words from one window's start to the next one's. By default a tenth of the window.
    pub step: Option<usize>,
}

impl RollingSettings {
    /// Checks everything that needs no texts.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        require(self.window != Some(0), "window", 0, "at least 1 word")?;
        require(self.step != Some(0), "step", 0, "at least 1 word")?;
        self.attribution.validate()
    }
}

/// The nearest author along a text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rolling {
    /// The text's id.
    pub id: String,
    /// Its length in words.
    pub length: usize,
    /// The words in a window.
    pub window: usize,
    /// The words from one window's start to the next one's.
    pub step: usize,
    /// The known authors, in the order of each window's scores.
    pub authors: Vec<String>,
    /// What was believed beforehand, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prior: Option<Prior>,
    /// The threshold, and how the model did on its own known texts.
    pub calibration: Calibration,
    /// The whole text, divided where the nearest author changes.
    pub sections: Vec<Section>,
    /// The windows, in order.
    pub windows: Vec<Window>,
    /// How the known texts were cut.
    pub known_sampling: Sampling,
    /// The number of terms that were used.
    pub terms_used: usize,
    /// What bears on how far to trust the result.
    pub warnings: Vec<Diagnostic>,
}

/// One position of the moving window.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Window {
    /// Its place among the text's words, from 0.
    pub words: Range<usize>,
    /// The same, in bytes of the text's content.
    pub span: Range<usize>,
    /// The known author whom it most resembles.
    pub nearest: String,
    /// The verdict, as for an [`AttributedText`](crate::AttributedText::author).
    pub author: Option<String>,
    /// Each author's score, as for a [`Candidate`](crate::Candidate).
    pub scores: Vec<f64>,
    /// Each author's probability. Only the classifier evidence gives them.
    pub probabilities: Option<Vec<f64>>,
    /// The probability that none of them wrote it.
    pub someone_else: Option<f64>,
}

/// A run of windows with the same nearest author. Each window stands for the words at its middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// Its place among the text's words, from 0.
    pub words: Range<usize>,
    /// The same, in bytes of the text's content.
    pub span: Range<usize>,
    /// Its first and last units, if the text has references.
    pub refs: Option<[String; 2]>,
    /// Its first few words.
    pub opening: String,
    /// The author.
    pub nearest: String,
    /// The share of its windows whose verdict is that author.
    pub named: f64,
}

impl Rolling {
    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        let share = |author: &String| {
            let own = self.sections.iter().filter(|section| &section.nearest == author);
            own.map(|section| section.words.len()).sum::<usize>() as f64 / self.length.max(1) as f64
        };
        let mut shares: Vec<_> =
            self.authors.iter().map(|author| (author, share(author))).collect();
        shares.retain(|&(_, share)| share > 0.0);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        if self.calibration.threshold.is_some() && self.windows.iter().all(|at| at.author.is_none())
        {
            return format!("No part of {} is attributed to a known author.", self.id);
        }
        if let [(author, _)] = shares[..] {
            return format!("{} is nearest to {author} throughout.", self.id);
        }
        let leading = shares.iter().take(3);
        let leading: Vec<_> =
            leading.map(|(author, share)| format!("{author} for {:.0}%", share * 100.0)).collect();
        let changes = counted(self.sections.len().saturating_sub(1), "change");
        format!("{} is nearest to {} of its length, with {changes}.", self.id, listed(&leading))
    }
}

/// Moves a window along `text`, and attributes each position to an author of `known`.
///
/// # Errors
/// As [`AttributionModel::fit`], or if the text is empty or would give over 20,000 windows.
///
/// ```
/// use siglum_authorship::{RollingSettings, rolling};
/// use siglum_text::{Corpus, Text};
///
/// let (ann, bob) = ("there is a power upon it ".repeat(50), "whilst it is by a law ".repeat(50));
/// let known = Corpus::from_texts([Text::new("Ann_1", &ann), Text::new("Bob_1", &bob)])?;
/// let mut settings = RollingSettings::default();
/// settings.window = Some(100);
/// let found = rolling(&known, &Text::new("play", ann + &bob), &settings)?;
/// assert_eq!(found.sections.iter().map(|part| &part.nearest).collect::<Vec<_>>(), ["Ann", "Bob"]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn rolling(known: &Corpus, text: &Text, settings: &RollingSettings) -> Result<Rolling> {
    settings.validate()?;
    let places = Places::new(text, settings.attribution.counting.feature());
    let window = settings.window.unwrap_or((places.words() / 5).clamp(WINDOW.start, WINDOW.end));
    let step = settings.step.unwrap_or(window.div_ceil(STEPS_IN_A_WINDOW));

    let model = fit_to_window(known, &settings.attribution, window)?;
    check_word_rules(text.word_rules(), model.word_rules())?;
    let questioned = Corpus::from_texts([text.clone()])?;
    let Scored { counts, scores, doubts, .. } =
        model.score(&questioned, Sampling::Overlapping { words: window, step })?;
    let bench = model.bench()?;
    let judge = |(row, sample): (usize, &Sample)| {
        let standing = bench.standing(scores.values.row(row), doubts[row]);
        Window {
            words: sample.words.clone(),
            span: sample.span.clone(),
            nearest: model.authors()[standing.order[0]].clone(),
            author: standing.verdict,
            scores: standing.scores.to_vec(),
            probabilities: standing.probabilities.map(|all| all.to_vec()),
            someone_else: standing.someone_else,
        }
    };
    let windows: Vec<Window> = counts.samples().iter().enumerate().map(judge).collect();
    let mut warnings = [model.warnings(), counts.warnings()].concat();
    warnings.extend(Needs::TODAY.warnings(counts.samples(), &doubts));
    Ok(Rolling {
        id: text.id().to_owned(),
        length: places.words(),
        window,
        step,
        authors: model.authors().to_vec(),
        prior: settings.attribution.prior.given(),
        calibration: model.calibration().clone(),
        sections: sections(&places, &windows),
        windows,
        known_sampling: model.settings().counting.sampling,
        terms_used: model.terms().len(),
        warnings,
    })
}

/// A threshold learnt on whole novels would be too strict for a few pages. Only the model of
/// evidence allows for length by itself.
fn fit_to_window(
    corpus: &Corpus,
    settings: &AttributionSettings,
    window: usize,
) -> Result<AttributionModel> {
    if settings.classifier == Classifier::Evidence {
        return AttributionModel::fit(corpus, settings);
    }
    let known = settings.read(corpus)?;
    let long =
        known.counts.samples().iter().filter(|sample| sample.words.len() / 2 >= window).count();
    if settings.counting.sampling != Sampling::Whole || long * 2 < known.roster.author_of.len() {
        return AttributionModel::fit_known(&known, settings);
    }
    let total: usize = known.counts.samples().iter().map(|sample| sample.words.len()).sum();
    drop(known);
    let mut cut = settings.clone();
    cut.counting.sampling =
        Sampling::Overlapping { words: window, step: window.max(total / MOST_KNOWN_SAMPLES) };
    AttributionModel::fit(corpus, &cut)
}

fn sections(places: &Places<'_>, windows: &[Window]) -> Vec<Section> {
    let middle = |window: &Window| window.words.start.midpoint(window.words.end);
    let mut runs = windows.chunk_by(|a, b| a.nearest == b.nearest).peekable();
    let mut sections: Vec<Section> = Vec::new();
    while let Some(run) = runs.next() {
        let start = sections.last().map_or(0, |last| last.words.end);
        let end = runs
            .peek()
            .map_or(places.words(), |next| middle(&run[run.len() - 1]).midpoint(middle(&next[0])));
        let (span, refs, opening) = places.of(&(start..end));
        let named = run.iter().filter(|window| window.author.is_some());
        sections.push(Section {
            words: start..end,
            span,
            refs,
            opening,
            nearest: run[0].nearest.clone(),
            named: named.count() as f64 / run.len() as f64,
        });
    }
    sections
}
