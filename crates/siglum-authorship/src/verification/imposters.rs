//! The General Imposters method: does a candidate stay nearest when the evidence is shuffled?

use ndarray::{Array2, ArrayView2, Axis};
use rand::Rng;
use rayon::prelude::*;
use siglum_core::progress::Stage;
use siglum_core::random::stream;
use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_distance::Metric;

use super::case::Case;
use crate::constants::FEW_AUTHORS;
use crate::numeric::{columns_of, descending, draw, sizes};
use crate::roster::Roster;
use crate::style::Tally;
use crate::{
    Subject, Verdict, Verification, VerificationMethod, VerificationSettings, VerifiedCandidate,
    VerifiedText,
};

/// The `roster` has the authors of the known `samples`.
pub(super) fn verify(
    case: &Case<'_>,
    roster: &Roster,
    samples: &Tally,
    settings: &VerificationSettings,
) -> Result<Verification> {
    let (samples, texts) = (samples.percentages(), case.tally.percentages());
    let (authors, VerificationSettings { trials, accept, reject, .. }) = (case.authors, settings);
    let stage = Stage::new("testing", *trials);
    let trial =
        |trial| stage.step(|| run_trial(roster, samples.view(), texts.view(), settings, trial));
    let none = || Array2::zeros((texts.nrows(), authors.len()));
    let wins = (0..*trials).into_par_iter().map(trial).try_reduce(none, |a, b| Ok(a + b))?;
    let judge = |(row, text): (usize, &Subject)| {
        let score = |&author: &usize| wins[[row, author]] as f64 / *trials as f64;
        let scores = Vec::from_iter(case.candidates.iter().map(score));
        let candidate = |place: usize| VerifiedCandidate {
            author: authors[case.candidates[place]].clone(),
            score: scores[place],
            verdict: Verdict::of(
                scores[place],
                [*reject, *accept],
                case.doubts[row].bars_verdict(),
            ),
            log10_ratio: None,
            log10_range: None,
            support: None,
        };
        VerifiedText {
            text: text.clone(),
            candidates: descending(&scores).into_iter().map(candidate).collect(),
            place: None,
            terms: Vec::new(),
            sentences: Vec::new(),
            wording: Vec::new(),
            advice: None,
        }
    };
    let few = (authors.len() < FEW_AUTHORS).then(|| {
        let problem =
            format!("with {} a high score is easily won", counted(authors.len() - 1, "imposter"));
        Diagnostic::new(Kind::Labels, problem).mend("add authors of the same period and genre")
    });
    Ok(Verification {
        method: VerificationMethod::Imposters,
        accept: *accept,
        reject: *reject,
        texts: case.texts.iter().enumerate().map(judge).collect(),
        terms_used: case.terms.len(),
        prior_odds: None,
        calibration: None,
        warnings: Vec::from_iter(few),
    })
}

/// 1 where an author (a column) beat the imposters for a text (a row).
fn run_trial(
    roster: &Roster,
    samples: ArrayView2<'_, f64>,
    texts: ArrayView2<'_, f64>,
    settings: &VerificationSettings,
    trial: usize,
) -> Result<Array2<usize>> {
    let mut random = stream(settings.seed, trial as u64);
    let terms = draw(&mut random, samples.ncols(), settings.term_share);
    let (samples, texts) = (columns_of(samples, &terms), columns_of(texts, &terms));
    // One shuffle serves every candidate, whose imposters are the first of the others in it.
    let mut shuffled =
        descending(&Vec::from_iter((0..samples.nrows()).map(|_| random.random::<f64>())));
    // The author with the most texts would win by numbers, so none fields more than the median.
    let mut room = sizes(&roster.author_of);
    room.sort_unstable();
    let median = room[(room.len() - 1) / 2];
    room.fill(median);
    shuffled.retain(|&row| {
        let left = &mut room[roster.author_of[row]];
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    });
    let metric = Metric::fit(samples.select(Axis(0), &shuffled).view(), settings.distance)?;
    let distances = metric.between(texts.view(), samples.view())?;
    let mut wins = Array2::zeros((texts.nrows(), roster.authors.len()));
    for (author, mut wins) in wins.columns_mut().into_iter().enumerate() {
        let (own, mut others): (Vec<usize>, Vec<usize>) =
            shuffled.iter().partition(|&&row| roster.author_of[row] == author);
        others.truncate((others.len() as f64 * settings.imposter_share).ceil() as usize);
        for (win, distances) in wins.iter_mut().zip(distances.rows()) {
            let nearest = |rows: &[usize]| {
                rows.iter().map(|&row| distances[row]).fold(f64::INFINITY, f64::min)
            };
            *win = usize::from(nearest(&own) < nearest(&others));
        }
    }
    Ok(wins)
}
