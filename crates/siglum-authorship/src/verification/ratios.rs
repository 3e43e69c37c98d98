//! Verification by the model of evidence.

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use siglum_core::wording::{counted, listed};
use siglum_core::{Diagnostic, Kind};

use super::case::Case;
use crate::constants::{DECISIVE_RATIO, FEW_AUTHORS, LONG_TEXT};
use crate::evidence::Model;
use crate::numeric::{descending, leading};
use crate::{
    Calibration, Subject, Verdict, Verification, VerificationMethod, VerifiedCandidate,
    VerifiedText, WeighedTerm,
};

const TERMS_SHOWN: usize = 20;

/// What has been learnt of the known authors.
pub(super) struct Knowledge<'a> {
    pub(super) model: &'a Model,
    pub(super) calibration: &'a Calibration,
    /// Each author's percentage of each term.
    pub(super) profiles: ArrayView2<'a, f64>,
}

impl Knowledge<'_> {
    /// An author's only work is never held out.
    fn has_one_work(&self, author: usize) -> bool {
        self.calibration.by_author.get(author).is_some_and(|test| test.held_out == 0)
    }
}

/// The scores that reject and accept. A stranger's text often suits several candidates by chance, so
/// one must outweigh the odds on all their `rivals` as well.
pub(super) fn bounds(rivals: f64) -> [f64; 2] {
    let accepting = DECISIVE_RATIO * (1.0 + rivals);
    [1.0 / (1.0 + DECISIVE_RATIO), accepting / (1.0 + accepting)]
}

/// Also gives, for each text, the pull of one occurrence of each term that it uses more than the
/// known authors do.
pub(super) fn verify(
    case: &Case<'_>,
    known: &Knowledge<'_>,
    prior_odds: f64,
) -> (Verification, Array2<f64>) {
    let (&Knowledge { model, calibration, profiles }, [reject, accept]) = (known, bounds(0.0));
    let ranked = |row| rank(case, known, row, prior_odds);
    let (firsts, candidates): (Vec<usize>, Vec<_>) =
        (0..case.texts.len()).into_par_iter().map(ranked).unzip();
    let pulls = model.pulls(case.tally, &Vec::from_iter(firsts.iter().map(|&first| (first, None))));
    let percentages = case.tally.percentages();
    let (sums, authors) = (profiles.sum_axis(Axis(0)), profiles.nrows() as f64);

    let judge = |(row, (text, candidates)): (usize, (&Subject, Vec<VerifiedCandidate>))| {
        let (sizes, first) = (pulls.row(row).abs(), firsts[row]);
        let term = |term: usize| WeighedTerm {
            term: case.terms[term].clone(),
            weight: pulls[[row, term]] / sizes.sum(),
            in_text: percentages[[row, term]],
            in_candidate: profiles[[first, term]],
            in_others: (sums[term] - profiles[[first, term]]) / (authors - 1.0),
        };
        let heaviest = leading(sizes.view(), TERMS_SHOWN).into_iter();
        let counts = |&term: &usize| sizes[term] > 0.0 && !case.doubts[row].is_foreign;
        let is_open = candidates[0].verdict == Verdict::Undecided;
        VerifiedText {
            text: text.clone(),
            candidates,
            place: (!case.doubts[row].is_foreign)
                .then(|| model.place(&case.readings[row], first, calibration)),
            terms: heaviest.filter(counts).map(term).collect(),
            sentences: Vec::new(),
            wording: Vec::new(),
            advice: is_open.then(|| advice(case, known, row, first)),
        }
    };
    let found = Verification {
        method: VerificationMethod::Evidence,
        accept,
        reject,
        prior_odds: Some(prior_odds),
        texts: case.texts.iter().zip(candidates).enumerate().map(judge).collect(),
        terms_used: case.terms.len(),
        warnings: warnings(case, known),
        calibration: Some(calibration.clone()),
    };
    let of_one = Array2::from_shape_fn(pulls.dim(), |at @ (row, term)| {
        let is_frequent = percentages[at] > sums[term] / authors && !case.doubts[row].is_foreign;
        if is_frequent { pulls[at] / case.tally.counts[at] } else { 0.0 }
    });
    (found, of_one)
}

/// The candidates for the text at `row`, the best first, and that one's place among the authors.
fn rank(
    case: &Case<'_>,
    known: &Knowledge<'_>,
    row: usize,
    prior_odds: f64,
) -> (usize, Vec<VerifiedCandidate>) {
    let (reading, doubt) = (&case.readings[row], case.doubts[row]);
    let law = known.model.law_for(reading);
    let (ratios, ranges) = (law.log10_ratios(reading), law.ranges(reading, &case.candidates));
    let order = descending(&Vec::from_iter(case.candidates.iter().map(|&author| ratios[author])));
    let odds = |author: usize| prior_odds * 10_f64.powf(ratios[author]);
    let all: f64 = case.candidates.iter().map(|&author| odds(author)).sum();
    let candidate = |&place: &usize| {
        let author = case.candidates[place];
        let (ratio, range) =
            if doubt.is_foreign { (0.0, [0.0; 2]) } else { (ratios[author], ranges[place]) };
        let score = (1.0 + 10_f64.powf(-ratio) / prior_odds).recip();
        let [can_reject, can_accept] = reading.can_decide(author, known.has_one_work(author));
        let is_doubted = doubt.bars_verdict() || !if score < 0.5 { can_reject } else { can_accept };
        VerifiedCandidate {
            author: case.authors[author].clone(),
            score,
            verdict: Verdict::of(score, bounds(all - odds(author)), is_doubted),
            log10_ratio: Some(ratio),
            log10_range: Some(range),
            support: Some(support(ratio)),
        }
    };
    (case.candidates[order[0]], order.iter().map(candidate).collect())
}

/// A likelihood ratio in words, on the scale of the European forensic institutes (ENFSI 2015).
pub fn support(log10_ratio: f64) -> String {
    let degree = match 10_f64.powf(log10_ratio.abs()) {
        ..2.0 => return "no support either way".to_owned(),
        ..10.0 => "weak",
        ..100.0 => "moderate",
        ..1e3 => "moderately strong",
        ..1e4 => "strong",
        ..1e6 => "very strong",
        _ => "extremely strong",
    };
    format!("{degree} support{}", if log10_ratio < 0.0 { " for another author" } else { "" })
}

/// What the case lacks most.
fn advice(case: &Case<'_>, known: &Knowledge<'_>, row: usize, author: usize) -> String {
    /// Beyond so many authors, more add little.
    const AMPLE_AUTHORS: usize = 20;
    let ample = LONG_TEXT as f64;
    let (name, authors) = (&case.authors[author], case.authors.len());
    if case.doubts[row].is_foreign {
        return "known texts in this text's language would help".to_owned();
    }
    let (asked, own) = (case.tally.words[row], known.model.law().words[author]);
    let is_lone = known.has_one_work(author);
    let wants = [
        (asked < ample && asked <= 2.0 * own, "a longer questioned text".to_owned()),
        (is_lone, format!("a second work by {name}")),
        (!is_lone && own < ample, format!("more text by {name}")),
        (authors < AMPLE_AUTHORS, "more authors of the same period and genre".to_owned()),
    ];
    let wants = Vec::from_iter(wants.into_iter().filter(|want| want.0).map(|want| want.1));
    if wants.is_empty() {
        return format!("texts by {name} in this text's genre would help");
    }
    format!("{} would help", listed(&wants))
}

fn warnings(case: &Case<'_>, known: &Knowledge<'_>) -> Vec<Diagnostic> {
    let others = case.authors.len() - 1;
    let warning = |problem: String| Diagnostic::new(Kind::Labels, problem);
    let few = (others + 1 < FEW_AUTHORS).then(|| {
        let others = counted(others, "other author");
        warning(format!("with {others} the ratio says little of writers unlike them"))
            .mend("add authors of the same period and genre")
    });
    let untested = (0..=others).all(|author| known.has_one_work(author)).then(|| {
        let problem = "no known author has two works, so how alike one author's texts are is \
                       assumed and not measured";
        warning(problem.into()).mend("add a second work by some authors")
    });
    few.into_iter().chain(untested).collect()
}
