//! What a tuning's ratios cost on some trials, and the search for the cheapest.

use std::f64::consts::LN_2;

use rayon::prelude::*;
use siglum::authorship::fitting::{Meeting, SOMEONE_ELSE, Tuning, contrasts, meetings};
use siglum::{Corpus, Text};

use crate::Result;
use crate::trials::Trial;

/// A stranger who is named does more harm than an author who is missed, so strangers' texts weigh more
/// than the quarter that `attribute` expects.
const STRANGERS: f64 = 0.5;

/// A questioned text beside each author who is tested for it.
struct Case {
    met: Vec<Meeting>,
    /// Its own author's place among them.
    own: Option<usize>,
}

/// Trials that are reported together.
pub(crate) struct Set {
    pub(crate) name: String,
    cases: Vec<Case>,
    pub(crate) weight: f64,
    /// Texts beside the first known text alone: each one's contrast, and whether the author is the same.
    pairs: Vec<(f64, bool)>,
}

impl Set {
    pub(crate) fn new(name: &str, trials: Vec<Trial>) -> Result<Self> {
        let (mut cases, mut pairs) = (Vec::new(), Vec::new());
        for Trial { known, asked, is_for_first } in trials {
            let labels = Vec::from_iter(asked.iter().map(|text| text.label().map(str::to_owned)));
            let (first, asked): (Text, _) = (known[0].clone(), Corpus::from_texts(asked)?);
            let (authors, met) = meetings(&Corpus::from_texts(known)?, &asked)?;
            let is_tested = |author: &String| !is_for_first || Some(&**author) == first.label();
            for (met, label) in met.into_iter().zip(&labels) {
                let tested = || authors.iter().zip(&met).filter(|(author, _)| is_tested(author));
                let own = tested().position(|(author, _)| Some(author) == label.as_ref());
                cases.push(Case { met: tested().map(|(_, &met)| met).collect(), own });
            }
            let same = Vec::from_iter(labels.iter().map(|label| label.as_deref() == first.label()));
            pairs.extend(contrasts(&Corpus::from_texts([first])?, &asked)?.into_iter().zip(same));
        }
        Ok(Self { name: name.to_owned(), weight: 1.0, cases, pairs })
    }

    /// Of the ratios for a text's own author, and of those for a stranger's text.
    pub(crate) fn cllr(&self, tuning: &Tuning) -> f64 {
        let ratios = |case: &Case| match case.own {
            Some(own) => (true, surprise(tuning.log_ratio(&case.met[own]))),
            None => (false, mean(case.met.iter().map(|met| surprise(-tuning.log_ratio(met))))),
        };
        balanced(self.cases.par_iter().map(ratios).collect(), 0.5)
    }

    pub(crate) fn cllr_alone(&self, tuning: &Tuning) -> f64 {
        let cost = |&(contrast, is_same): &(f64, bool)| {
            (is_same, surprise(tuning.log_ratio_alone(contrast) * if is_same { 1.0 } else { -1.0 }))
        };
        balanced(self.pairs.iter().map(cost).collect(), 0.5)
    }

    /// Of the probabilities that `attribute` gives the true author or someone else, where it has a choice.
    fn attribution(&self, tuning: &Tuning) -> Option<f64> {
        let cost = |case: &Case| {
            let odds =
                case.met.iter().map(|met| tuning.log_ratio(met).exp() / case.met.len() as f64);
            let odds = Vec::from_iter(odds);
            let given = case.own.map_or(SOMEONE_ELSE, |own| odds[own]);
            (case.own.is_some(), ((odds.iter().sum::<f64>() + SOMEONE_ELSE) / given).log2())
        };
        let has_choice = self.cases.iter().all(|case| case.met.len() > 1);
        has_choice.then(|| balanced(self.cases.par_iter().map(cost).collect(), STRANGERS))
    }

    fn cost(&self, tuning: &Tuning) -> f64 {
        let cllr = self.cllr(tuning);
        self.cllr_alone(tuning) + self.attribution(tuning).map_or(cllr, |cost| cllr.midpoint(cost))
    }
}

/// The bits that it costs to give the truth this natural log-ratio, at even odds.
fn surprise(log_ratio: f64) -> f64 {
    (-log_ratio).exp().ln_1p() / LN_2
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// The mean of the `costs`, with this share of the weight on those marked false.
fn balanced(costs: Vec<(bool, f64)>, strangers: f64) -> f64 {
    let side = |wanted: bool| mean(costs.iter().filter(|cost| cost.0 == wanted).map(|cost| cost.1));
    (1.0 - strangers) * side(true) + strangers * side(false)
}

/// Scales one figure at a time while that lowers the cost, in ever finer steps. Each keeps three digits.
pub(crate) fn descend(mut tuning: Tuning, sets: &[Set]) -> Tuning {
    let cost = |tuning: &Tuning| sets.iter().map(|set| set.weight * set.cost(tuning)).sum::<f64>();
    let mut least = cost(&tuning);
    for step in [1.5_f64, 1.2, 1.05, 1.02] {
        let mut before = f64::INFINITY;
        while least < before {
            before = least;
            for (place, factor) in
                (0..tuning.figures().len()).flat_map(|at| [(at, step), (at, step.recip())])
            {
                let mut moved = tuning;
                let figure = &mut *moved.figures()[place];
                *figure = format!("{:.2e}", *figure * factor).parse().unwrap_or(*figure);
                if let Some(found) =
                    moved.is_sound().then(|| cost(&moved)).filter(|&found| found < least - 1e-4)
                {
                    (tuning, least) = (moved, found);
                }
            }
        }
    }
    tuning
}
