//! What verification finds.

use serde::Serialize;
use siglum_core::Diagnostic;
use siglum_core::wording::{counted, listed};

use crate::wording::commonest;
use crate::{Calibration, Place, Subject, VerificationMethod};

/// What is said of one candidate for one text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The score reaches the one that accepts.
    Accepted,
    /// The score lies between the two thresholds, or the text is too short or foreign to judge, or
    /// its [`Place`] has a limit that bars the verdict.
    Undecided,
    /// The score is below the one that rejects.
    Rejected,
}

impl Verdict {
    pub(super) fn of(score: f64, [reject, accept]: [f64; 2], is_doubted: bool) -> Self {
        match score {
            _ if is_doubted => Self::Undecided,
            _ if score >= accept => Self::Accepted,
            _ if score < reject => Self::Rejected,
            _ => Self::Undecided,
        }
    }
}

/// Questioned texts, tested against candidates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The method that ran.
    pub method: VerificationMethod,
    /// The score that accepts a candidate. By the method evidence, their rivals raise it.
    pub accept: f64,
    /// The score below which one is rejected.
    pub reject: f64,
    /// The odds on a candidate before a text was read. Only the method evidence has them.
    pub prior_odds: Option<f64>,
    /// The questioned texts, in the corpus's order.
    pub texts: Vec<VerifiedText>,
    /// The number of terms that were used.
    pub terms_used: usize,
    /// How the method evidence did at naming the authors of its own known texts.
    pub calibration: Option<Calibration>,
    /// What bears on how far to trust the result.
    pub warnings: Vec<Diagnostic>,
}

/// A questioned text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VerifiedText {
    /// The text. Its label plays no part.
    #[serde(flatten)]
    pub text: Subject,
    /// The candidates tested, the best first.
    pub candidates: Vec<VerifiedCandidate>,
    /// Where it lies among the first candidate's own texts. Only the method evidence gives it.
    pub place: Option<Place>,
    /// The terms that weighed most for the first candidate and against, the heaviest first. Only the
    /// method evidence gives these and the next two.
    pub terms: Vec<WeighedTerm>,
    /// The sentences or units that did, from the most in favour to the most against.
    pub sentences: Vec<WeighedSentence>,
    /// The text from its start, sentence by sentence, each with its weight.
    #[doc(hidden)]
    #[serde(skip)]
    pub wording: Vec<(String, f64)>,
    /// What would help, if the first candidate is undecided.
    pub advice: Option<String>,
}

/// What the evidence says of one candidate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VerifiedCandidate {
    /// The author.
    pub author: String,
    /// From 0 to 1: the probability of this author at the prior odds. For the method imposters, the share
    /// of trials in which a text of theirs was nearer than every imposter drawn.
    pub score: f64,
    /// What the score means.
    pub verdict: Verdict,
    /// The common logarithm of how much likelier the text is if this author wrote it than if an
    /// unknown one did. Only the method evidence gives this and the next two.
    pub log10_ratio: Option<f64>,
    /// Its least and greatest values as the calibration moves within its 90% intervals.
    pub log10_range: Option<[f64; 2]>,
    /// The ratio in words, such as "moderate support" or "weak support for another author".
    pub support: Option<String>,
}

/// A term that weighed in a verification.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeighedTerm {
    /// The word, mark or n-gram.
    pub term: String,
    /// Its share of all the terms' pull, from −1 to 1: positive for the candidate.
    pub weight: f64,
    /// Its percentage of the questioned text.
    pub in_text: f64,
    /// Its percentage of the candidate's texts.
    pub in_candidate: f64,
    /// The mean of its percentages of the other authors' texts.
    pub in_others: f64,
}

/// A sentence, or a unit such as a verse, that weighed in a verification.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeighedSentence {
    /// The unit's reference, or the sentence's number.
    pub reference: String,
    /// Its words, cut short if they are very many.
    pub text: String,
    /// Its share of the pull of the terms that the text uses more than the known authors do, from −1
    /// to 1: positive for the candidate.
    pub weight: f64,
}

impl Verification {
    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        if let [VerifiedText { text, candidates, .. }] = &self.texts[..]
            && let Some(VerifiedCandidate {
                author,
                log10_ratio: Some(ratio),
                support: Some(support),
                verdict,
                ..
            }) = candidates.first()
        {
            let (id, odds) = (&text.id, 10_f64.powf(ratio.abs()));
            let odds = format!("{odds:.*}", usize::from(odds < 10.0));
            let odds = if *ratio < 0.0 { format!("1 to {odds}") } else { format!("{odds} to 1") };
            return format!(
                "Whether {author} wrote {id} ({verdict}): {support}, with a likelihood ratio of {odds}."
            );
        }
        let best = || self.texts.iter().filter_map(|text| text.candidates.first());
        let with = |verdict| best().filter(move |candidate| candidate.verdict == verdict);
        let accepted =
            commonest(with(Verdict::Accepted).map(|candidate| candidate.author.as_str()));
        let mut parts: Vec<_> = accepted
            .iter()
            .map(|(author, count)| format!("accepts {author} for {count}"))
            .collect();
        if parts.len() > 4 {
            parts = vec![format!("accepts an author for {}", with(Verdict::Accepted).count())];
        }
        for (verdict, says) in [
            (Verdict::Undecided, "is undecided on"),
            (Verdict::Rejected, "rejects every candidate for"),
        ] {
            let count = with(verdict).count();
            parts.extend((count > 0).then(|| format!("{says} {count}")));
        }
        let judge = match self.method {
            VerificationMethod::Evidence => "the evidence",
            VerificationMethod::Imposters => "the imposters test",
        };
        format!("Of {}, {judge} {}.", counted(self.texts.len(), "text"), listed(&parts))
    }
}
