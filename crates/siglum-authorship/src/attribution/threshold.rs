//! The scale and threshold of the classifiers linear, centroid and delta, which give no probabilities.

use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};
use siglum_core::Result;

use super::learner::{Learn, Trial, hold_out};
use super::scorer::Fit;
use crate::calibration::Judged;
use crate::folds::{self, FOLDS};
use crate::numeric::{Moments, best_by};
use crate::roster::Roster;
use crate::{Calibration, Classifier};

/// A text's own losing scores are blended with the usual ones, as if so many more candidates had
/// shown the usual mean, and the usual variance. Saved models rely on both and do not store them.
const PRIOR_FOR_MEAN: f64 = 2.0;
const PRIOR_FOR_VARIANCE: f64 = 6.0;

/// The cosines of strangers vary by at least this, whatever a few known texts happen to show.
const LEAST_COSINE_SPREAD: f64 = 0.03;

/// The threshold lies within so many standard deviations above the mean score of absent authors.
const ABOVE_ABSENT: (f64, f64) = (1.0, 3.5);
/// So many deviations below their mean, 95% of present authors pass.
const BELOW_PRESENT: f64 = 1.645;
/// A few scores can agree closely by chance, so their deviation is taken to be at least this.
const LEAST_SPREAD: f64 = 0.3;
/// The least threshold when neither trial can be trusted.
const UNTESTED: f64 = 2.0;

/// The usual raw score of a wrong author.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Scale {
    mean: f64,
    variance: f64,
}

impl Scale {
    fn fit(works: &[Trial], authors: &[Trial], roster: &Roster, classifier: Classifier) -> Self {
        let wrong = works.iter().flat_map(|trial| {
            let scores = trial.scores.iter().enumerate();
            scores
                .filter(|&(author, _)| author != roster.author_of[trial.row])
                .map(|(_, &score)| score)
        });
        let absent = authors.iter().flat_map(|trial| trial.scores.iter().copied());
        let found = Moments::from_iter(wrong.chain(absent));
        let variance = found.variance();
        if classifier == Classifier::Delta {
            return Self {
                mean: found.mean(),
                variance: if variance > 1e-12 { variance } else { 1.0 },
            };
        }
        Self { mean: 0.0, variance: variance.max(LEAST_COSINE_SPREAD.powi(2)) }
    }

    /// Turns a text's raw scores into standard deviations above those of its losing candidates.
    pub(super) fn apply(self, raw: ArrayView1<'_, f64>) -> Array1<f64> {
        let nearest = best_by(0..raw.len(), |&author| raw[author]);
        let losers = raw.iter().enumerate().filter(|&(author, _)| Some(author) != nearest);
        let losers = Moments::from_iter(losers.map(|(_, &score)| score));
        let blend = |own: f64, count: f64, usual: f64, prior: f64| {
            (own * count + usual * prior) / (count + prior)
        };
        let mean = blend(losers.mean(), losers.count, self.mean, PRIOR_FOR_MEAN);
        let variance =
            blend(losers.variance(), losers.count - 1.0, self.variance, PRIOR_FOR_VARIANCE);
        (&raw - mean) / variance.sqrt()
    }

    /// The same for each row.
    pub(super) fn apply_all(self, raw: &mut Array2<f64>) {
        for mut row in raw.rows_mut() {
            let scaled = self.apply(row.view());
            row.assign(&scaled);
        }
    }

    pub(super) fn is_sound(self) -> bool {
        self.mean.abs() < 1e50 && (1e-12..1e100).contains(&self.variance)
    }
}

/// The self-test of a `fit` to the whole `roster`, and a scale unless it gives likelihood ratios.
pub(super) fn calibrate(
    fit: &Fit,
    roster: &Roster,
    classifier: Classifier,
    learn: Learn<'_>,
) -> Result<(Option<Scale>, Calibration)> {
    if let Some(own) = &fit.self_test {
        return Ok((None, own.clone()));
    }
    let (works, authors) = rayon::join(
        || hold_out(learn, &folds::by_work(roster, FOLDS)),
        || hold_out(learn, &folds::by_author(roster)),
    );
    let (works, authors) = (works?, authors?);
    let scale = Scale::fit(&works, &authors, roster, classifier);
    let own = |trial: &Trial| scale.apply(trial.scores.view())[roster.author_of[trial.row]];
    let top = |trial: &Trial| scale.apply(trial.scores.view())[trial.nearest()];
    let by_author = roster.works_by_author();
    let spare_works = works
        .iter()
        .map(|trial| by_author[roster.author_of[trial.row]].len().saturating_sub(2) as f64);
    let threshold = threshold(
        Side {
            scores: works.iter().map(own).collect(),
            trust: Moments::from_iter(spare_works).mean(),
        },
        Side {
            scores: authors.iter().map(top).collect(),
            trust: (roster.authors.len() - 2) as f64,
        },
    );
    let judge = |trial: &Trial| Judged {
        author: roster.author_of[trial.row],
        nearest: trial.nearest(),
        is_named: threshold.is_some_and(|threshold| top(trial) >= threshold),
    };
    let [present, absent] = [works, authors].map(|side| Vec::from_iter(side.iter().map(judge)));
    Ok((Some(scale), Calibration::new(&roster.authors, threshold, &present, &absent)))
}

/// The scores from one kind of trial.
///
/// Holding out one of two works, or one of three authors, leaves a model quite unlike the real one.
/// So the trust in a trial is the number of works, or of authors, beyond two.
#[derive(Clone, Copy)]
struct Side {
    scores: Moments,
    trust: f64,
}

impl Side {
    fn beyond_mean(self, deviations: f64) -> f64 {
        let count = self.scores.count;
        let spread = (self.scores.variance() * count / (count - 1.0).max(1.0)).sqrt();
        self.scores.mean() + deviations * spread.max(LEAST_SPREAD)
    }
}

/// Halfway between the scores of `present` authors and the best scores when the author is `absent`,
/// within bounds that the latter set. If that would refuse many present authors, it is lowered as
/// far as their trial is the more trusted.
fn threshold(present: Side, absent: Side) -> Option<f64> {
    let (least, most) = (absent.beyond_mean(ABOVE_ABSENT.0), absent.beyond_mean(ABOVE_ABSENT.1));
    let lenient = present.beyond_mean(-BELOW_PRESENT);
    match (present.scores.count > 0.0, absent.scores.count > 0.0) {
        (true, true) => {
            let strict = present.scores.mean().midpoint(absent.scores.mean()).max(least).min(most);
            Some(
                strict
                    - (strict - lenient).max(0.0) * present.trust / (present.trust + absent.trust),
            )
        }
        (true, false) if present.trust > 0.0 => Some(lenient),
        (true, false) => Some(present.scores.mean().max(UNTESTED)),
        (false, true) => Some(least),
        (false, false) => None,
    }
}
