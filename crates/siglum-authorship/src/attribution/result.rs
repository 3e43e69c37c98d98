//! What attribution finds.

use serde::Serialize;
use siglum_core::Diagnostic;
use siglum_core::wording::{counted, listed};

use crate::wording::commonest;
use crate::{Calibration, Classifier, Place, Prior, Subject};

/// Questioned texts, each with its candidates and a verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attribution {
    /// The classifier used.
    pub classifier: Classifier,
    /// What was believed beforehand, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prior: Option<Prior>,
    /// The threshold, and how the model did on its own known texts.
    pub calibration: Calibration,
    /// The questioned texts, in the corpus's order.
    pub texts: Vec<AttributedText>,
    /// If `texts` are samples, the texts that they were cut from, each judged on all its words.
    pub whole_texts: Vec<AttributedText>,
    /// The number of terms that were used.
    pub terms_used: usize,
    /// What bears on how far to trust the result.
    pub warnings: Vec<Diagnostic>,
}

/// A questioned text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttributedText {
    /// The text. Its label plays no part.
    #[serde(flatten)]
    pub text: Subject,
    /// The known author whom it most resembles, allowing for any weights of a [`Prior`].
    pub nearest: String,
    /// The verdict: the nearest author if their probability exceeds a half or, by a classifier that gives
    /// none, if their score reaches the threshold. Otherwise none: see [`Self::verdict`].
    pub author: Option<String>,
    /// The probability that no known author wrote it, which by default starts at a quarter. Only the
    /// classifier evidence gives it.
    pub someone_else: Option<f64>,
    /// Where it lies among the nearest author's own texts. Only the classifier evidence gives it.
    pub place: Option<Place>,
    /// The known authors from the nearest down: at least 2, and at most 20.
    pub candidates: Vec<Candidate>,
    /// For every author, in the model's order, the figure by which the candidates are ranked.
    #[doc(hidden)]
    #[serde(skip)]
    pub ranking: Vec<f64>,
    /// The terms that weighed most between the first two candidates, the heaviest first.
    pub evidence: Vec<Evidence>,
}

/// A known author's standing for one text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The author.
    pub author: String,
    /// For the classifier evidence, the common logarithm of the likelihood ratio against an unknown
    /// author. For the others, standard deviations above the text's losing candidates.
    pub score: f64,
    /// The lead in score over the best other author. Without a [`Prior`], it is positive only for the nearest.
    pub margin: f64,
    /// The probability that this author wrote it. Only the classifier evidence gives it.
    pub probability: Option<f64>,
}

/// A term that weighed in an attribution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The word or n-gram.
    pub term: String,
    /// Its share of all the terms' pull, from −1 to 1: positive towards the nearest author, and
    /// negative towards the runner-up.
    pub weight: f64,
    /// Its percentage of the questioned text.
    pub in_text: f64,
    /// Its mean percentage of the nearest author's texts.
    pub in_nearest: f64,
    /// Its mean percentage of the runner-up's.
    pub in_runner_up: f64,
}

impl AttributedText {
    /// The verdict in words: an author, "none of these", or "no verdict" if someone else is not
    /// probable either, or the known texts were too few to set a threshold.
    pub fn verdict<'a>(&'a self, calibration: &Calibration) -> &'a str {
        match &self.author {
            Some(author) => author,
            None if self.is_open() || calibration.threshold.is_none() => "no verdict",
            None => "none of these",
        }
    }

    fn is_open(&self) -> bool {
        self.author.is_none() && self.someone_else.is_some_and(|probability| probability <= 0.5)
    }
}

impl Attribution {
    /// One verdict for each questioned text, whether or not it was sampled.
    pub fn verdicts(&self) -> &[AttributedText] {
        if self.whole_texts.is_empty() { &self.texts } else { &self.whole_texts }
    }

    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        if self.calibration.threshold.is_none() {
            let nearest = commonest(self.verdicts().iter().map(|text| text.nearest.as_str()));
            let shares = nearest
                .iter()
                .map(|(author, count)| format!("{author} for {}", counted(*count, "text")));
            let shares = listed(&Vec::from_iter(shares));
            return format!("The known texts are too few for a verdict. Nearest is {shares}.");
        }
        if let [only @ AttributedText { text, nearest, author, .. }] = self.verdicts() {
            return match author {
                Some(author) => format!("{} is attributed to {author}.", text.id),
                None if only.is_open() => {
                    format!("{} gets no verdict; {nearest} is nearest.", text.id)
                }
                None => format!(
                    "{} is attributed to none of the known authors; {nearest} is nearest.",
                    text.id
                ),
            };
        }
        let verdicts = self.verdicts().iter().filter_map(|text| text.author.as_deref());
        let (named, texts) = (verdicts.clone().count(), counted(self.verdicts().len(), "text"));
        let mut shares: Vec<String> = commonest(verdicts)
            .iter()
            .map(|(author, count)| format!("{count} to {author}"))
            .collect();
        if shares.len() > 4 {
            shares = vec![format!("{named} to {} known authors", shares.len())];
        }
        let open = self.verdicts().iter().filter(|text| text.is_open()).count();
        let refused = self.verdicts().len() - named - open;
        shares.extend((refused > 0).then(|| format!("{refused} to none of the known authors")));
        shares.extend((open > 0).then(|| format!("no verdict on {open}")));
        format!("Of {texts}, the evidence gives {}.", listed(&shares))
    }
}
