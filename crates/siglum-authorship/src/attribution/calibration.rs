//! The score at which a verdict is given, learnt from the known texts alone.

use ndarray::{Array1, ArrayView1};
use serde::{Deserialize, Serialize};

use super::folds::{FOLDS, Trial, hold_out_authors, hold_out_works};
use crate::error::Result;
use crate::known::Known;
use crate::numeric::{Moments, best_by};
use crate::{AttributionSettings, Confusion};

/// The share of the usual variance of wrong authors' scores that steadies a text's own.
const STEADYING: f64 = 0.5;
/// A few scores can agree closely by chance, so their deviation is taken to be at least this.
const LEAST_SPREAD: f64 = 0.3;
const BEYOND_ONE_SIDE: f64 = 1.645;

/// How a model did on its own known texts, each judged by a classifier that had not seen it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The score that the nearest author needs for a verdict. None if the known texts are too few to
    /// set one, and then no verdict is given.
    pub threshold: Option<f64>,
    /// The share of held-out texts whose verdict was their author. Holding a work out weakens its
    /// author's profile, so this runs low if authors have few works.
    pub named: Option<f64>,
    /// The share of texts that got "none of these" when their author was left out. It needs three
    /// authors.
    pub refused: Option<f64>,
    /// The nearest author of the held-out texts.
    pub confusion: Confusion,
}

/// Turns raw scores into standard deviations above a text's other candidates.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Scale(f64);

impl Scale {
    fn fit(works: &[Trial], authors: &[Trial], known: &Known) -> Self {
        let wrong = works.iter().flat_map(|trial| {
            let others = trial
                .scores
                .iter()
                .enumerate()
                .filter(|&(author, _)| author != known.author_of[trial.row]);
            others.map(|(_, &score)| score)
        });
        let absent = authors.iter().flat_map(|trial| trial.scores.iter().copied());
        let variance = STEADYING * Moments::from_iter(wrong.chain(absent)).variance();
        Self(if variance > 1e-12 { variance } else { 1.0 })
    }

    /// The mean and spread are those of all candidates but the nearest, so the order is kept.
    pub(super) fn apply(self, raw: ArrayView1<'_, f64>) -> Array1<f64> {
        let nearest = best_by(0..raw.len(), |&author| raw[author]);
        let others = raw.iter().enumerate().filter(|&(author, _)| Some(author) != nearest);
        let others = Moments::from_iter(others.map(|(_, &score)| score));
        (&raw - others.mean()) / (others.variance() + self.0).sqrt()
    }

    pub(super) fn is_sound(self) -> bool {
        (1e-12..1e100).contains(&self.0)
    }
}

pub(super) fn calibrate(
    known: &Known,
    settings: &AttributionSettings,
) -> Result<(Scale, Calibration)> {
    let (works, authors) = rayon::join(
        || hold_out_works(known, FOLDS, settings),
        || hold_out_authors(known, settings),
    );
    let (works, authors) = (works?, authors?);
    let scale = Scale::fit(&works, &authors, known);
    let own = |trial: &Trial| scale.apply(trial.scores.view())[known.author_of[trial.row]];
    let top = |trial: &Trial| scale.apply(trial.scores.view())[trial.nearest()];
    let threshold = threshold(works.iter().map(own).collect(), authors.iter().map(top).collect());
    let share = |trials: &[Trial], right: &dyn Fn(&Trial, bool) -> bool| {
        let threshold = threshold.filter(|_| !trials.is_empty())?;
        let outcomes = trials.iter().map(|trial| f64::from(right(trial, top(trial) >= threshold)));
        Some(Moments::from_iter(outcomes).mean())
    };
    let named =
        share(&works, &|trial, passed| passed && trial.nearest() == known.author_of[trial.row]);
    let refused = share(&authors, &|_, passed| !passed);
    Ok((scale, Calibration { threshold, named, refused, confusion: Confusion::of(known, &works) }))
}

/// The score that lies as many standard deviations below the scores of `present` authors as above
/// the best scores when the author is `absent`. With one side alone it lies a set way beyond it.
fn threshold(present: Moments, absent: Moments) -> Option<f64> {
    let spread = |side: Moments| side.deviation().max(LEAST_SPREAD);
    match (present.count > 0.0, absent.count > 0.0) {
        (true, true) => {
            let share = spread(absent) / (spread(absent) + spread(present));
            Some(absent.mean() + share * (present.mean() - absent.mean()).max(0.0))
        }
        (true, false) => Some(present.mean() - BEYOND_ONE_SIDE * spread(present)),
        (false, true) => Some(absent.mean() + BEYOND_ONE_SIDE * spread(absent)),
        (false, false) => None,
    }
}
