//! What likeness to expect from one author and from two, as the known texts show it.

use std::f64::consts::LN_10;
use std::sync::Arc;

use itertools::iproduct;
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::company::Gaps;
use super::tuning::{Meeting, Tuning};
use crate::constants::{
    LENGTH_POWER, MOST_RIVALS, ODDS_BY_VARIATION, PLAIN_VARIATION, SOMEONE_ELSE, STRENGTH,
    STRENGTH_SPREAD, SUPPOSED_AUTHORS, WORK_GAP,
};
use crate::numeric::{Moments, best_by, sizes};
use crate::roster::Roster;
use crate::style::odds_at;

/// So many standard errors on each side hold 90%.
const RANGE: f64 = 1.645;

/// The author's share of the variance of a text of so many `words`, in a usual corpus. It is also
/// the likeness of two such texts by one author.
pub(super) fn usual_share(words: f64) -> f64 {
    share(odds_at(STRENGTH, words))
}

/// The same for each of some texts, whose commonest words have this `variation`.
pub(crate) fn shares(words: &Array1<f64>, variation: f64) -> Vec<f64> {
    let odds = STRENGTH * words.powf(LENGTH_POWER);
    let least = ODDS_BY_VARIATION * (variation - PLAIN_VARIATION);
    let raised = odds.mean().map_or(1.0, |usual| (least / usual).max(1.0));
    odds.iter().map(|odds| share(raised * odds)).collect()
}

fn share(odds: f64) -> f64 {
    odds / (1.0 + odds)
}

/// A text beside some of the authors. Each array has a value for each of those.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// Each one's place among all the authors, and the words that they are known from.
    pub(super) lineup: Arc<[(usize, f64)]>,
    pub(super) likeness: Array1<f64>,
    pub(super) gaps: Gaps,
    pub(crate) words: f64,
    /// Whether it was judged by its words alone, since it is from another kind of edition.
    pub(crate) is_plain: bool,
}

/// A known sample that was held out, and its author.
pub(super) type Trial = (usize, Reading);

impl Reading {
    /// An author's place in the lineup.
    pub(super) fn place_of(&self, author: usize) -> Option<usize> {
        self.lineup.binary_search_by_key(&author, |&(author, _)| author).ok()
    }
}

/// The first group of fields is learnt, and the second copies the [constants](crate::constants).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Law {
    strength: f64,
    /// The standard error of its logarithm.
    strength_error: f64,
    /// The variance of the likeness of unrelated points.
    chance: f64,
    /// Each author's words and works.
    pub(crate) words: Vec<f64>,
    works: Vec<usize>,
    /// Each author's likeness to their own texts, over what the strength gives.
    cohesions: Vec<f64>,
    /// By what the variance of strangers' likeness to each author exceeds that of chance.
    spreads: Vec<f64>,
    /// The standard error of their logarithms.
    spread_error: f64,

    tuning: Tuning,
    length_power: f64,
    supposed_authors: f64,
    work_gap: f64,
    /// The natural log-ratio beyond which evidence is discounted: few authors cannot show how rare a
    /// likeness is.
    trusted: f64,
    pub(crate) someone_else: f64,
}

impl Law {
    pub(super) fn fit(
        chance: f64,
        words: Vec<f64>,
        roster: &Roster,
        present: &[Trial],
        absent: &[Trial],
    ) -> Self {
        let mut law = Self {
            strength: STRENGTH,
            strength_error: STRENGTH_SPREAD,
            chance,
            works: roster.works_by_author().iter().map(|works| works.len()).collect(),
            cohesions: vec![1.0; words.len()],
            spreads: vec![1.0; words.len()],
            spread_error: 0.0,
            tuning: Tuning::default(),
            length_power: LENGTH_POWER,
            supposed_authors: SUPPOSED_AUTHORS,
            work_gap: WORK_GAP,
            trusted: ((words.len().min(MOST_RIVALS) - 1) as f64).sqrt(),
            someone_else: SOMEONE_ELSE,
            words,
        };
        law.learn_strength(present);
        law.learn_spreads(roster, absent);
        law
    }

    /// Takes the mean and deviation of the log-strength's posterior, on a grid. Each author counts
    /// once, so that a prolific one does not speak for all. Then moves each author from the rest, as far
    /// as their own trials can be trusted.
    fn learn_strength(&mut self, present: &[Trial]) {
        let mut by_author = vec![[Moments::default(); 3]; self.words.len()];
        for (author, reading) in present {
            let Some(place) = reading.place_of(*author) else { continue };
            let values = [reading.likeness[place], reading.words, reading.lineup[place].1];
            by_author[*author].iter_mut().zip(values).for_each(|(sums, value)| sums.add(value));
        }
        let is_tested = |&author: &usize| by_author[author][0].count > 0.0;
        let (tested, unevenness) =
            (Vec::from_iter((0..by_author.len()).filter(is_tested)), self.tuning.unevenness);
        // An author's likeness, what is expected of it, and the variance that chance gives it.
        let trial = |law: &Self, author: usize, shift: f64| {
            let [likeness, words, own_words] = by_author[author].map(Moments::mean);
            // Many texts are mostly pieces of a few works, so they give no surer a comparison than two do.
            let chance = law.chance;
            (likeness, law.expected(words, own_words, shift), chance)
        };
        if tested.is_empty() {
            return;
        }
        let log_density = |shift: f64| {
            let of_author = tested.iter().map(|&author| {
                let (likeness, expected, chance) = trial(self, author, shift);
                let variance = chance + (unevenness * expected).powi(2);
                -((likeness - expected).powi(2) / variance + variance.ln()) / 2.0
            });
            // Student's prior with three degrees of freedom lets an unusual corpus prevail.
            of_author.sum::<f64>() - 2.0 * ((shift / STRENGTH_SPREAD).powi(2) / 3.0).ln_1p()
        };
        let shifts = Array1::linspace(-6.0, 6.0, 241);
        let logs = shifts.mapv(log_density);
        let density = (&logs - logs.fold(f64::MIN, |most, &log| most.max(log))).exp();
        let mean = density.dot(&shifts) / density.sum();
        self.strength_error = (density.dot(&(shifts - mean).pow2()) / density.sum()).sqrt();
        self.strength *= mean.exp();

        for author in tested {
            let (likeness, expected, chance) = trial(self, author, 0.0);
            let between = (unevenness * expected).powi(2);
            let cohesion = 1.0 + between / (between + chance) * (likeness / expected - 1.0);
            self.cohesions[author] = cohesion.max(unevenness);
        }
    }

    /// Some authors resemble many strangers, and others few.
    fn learn_spreads(&mut self, roster: &Roster, absent: &[Trial]) {
        let authors = self.words.len();
        let (mut squares, mut weights) = (vec![0.0; authors], vec![0.0; authors]);
        let sizes = sizes(&roster.author_of);
        for (stranger, reading) in absent {
            let weight = (sizes[*stranger] as f64).sqrt().recip();
            for (&(author, _), likeness) in reading.lineup.iter().zip(&reading.likeness) {
                squares[author] += weight * likeness.powi(2) / self.chance;
                weights[author] += weight;
            }
        }
        let blend = |squares: f64, weight: f64, usual: f64| {
            (squares + self.supposed_authors * usual) / (weight + self.supposed_authors)
        };
        let mean = |values: &[f64]| values.iter().sum::<f64>() / authors as f64;
        let overall = blend(mean(&squares), mean(&weights), 1.0);
        self.spreads = (0..authors).map(|at| blend(squares[at], weights[at], overall)).collect();
        self.spread_error = (2.0 / (mean(&weights) + self.supposed_authors)).sqrt();
    }

    /// The likeness of two bodies of one author's words, with the log-strength moved by `shift`.
    fn expected(&self, words: f64, other_words: f64, shift: f64) -> f64 {
        let strength = self.strength * shift.exp();
        let of = |words: f64| share(strength * words.powf(self.length_power));
        (of(words) * of(other_words)).sqrt()
    }

    /// The likeness at a `place` of the lineup, as a share of what is usual for one author. Texts of any
    /// length compare by it.
    pub(super) fn relative(&self, reading: &Reading, place: usize) -> f64 {
        reading.likeness[place] / self.expected(reading.words, reading.lineup[place].1, 0.0)
    }

    /// The ratio of each author in the lineup.
    pub(crate) fn log10_ratios(&self, reading: &Reading) -> Array1<f64> {
        self.meetings(reading).iter().map(|met| self.tuning.log_ratio(met) / LN_10).collect()
    }

    pub(crate) fn meetings(&self, reading: &Reading) -> Vec<Meeting> {
        let scatter = self.scatter(reading);
        (0..reading.lineup.len()).map(|place| self.meeting(reading, place, 0.0, scatter)).collect()
    }

    /// The least and greatest ratio at each of these `places`, as what was learnt moves within its errors.
    pub(crate) fn ranges(&self, reading: &Reading, places: &[usize]) -> Vec<[f64; 2]> {
        let scatter = self.scatter(reading);
        let range = |&place: &usize| {
            let shifts = iproduct!([-RANGE, 0.0, RANGE], [-RANGE, 0.0, RANGE]);
            shifts.fold([f64::MAX, f64::MIN], |[least, most], (strength, spread)| {
                let scatter = scatter * (spread * self.spread_error).exp();
                let met = self.meeting(reading, place, strength * self.strength_error, scatter);
                let ratio = self.tuning.log_ratio(&met) / LN_10;
                [least.min(ratio), most.max(ratio)]
            })
        };
        places.iter().map(range).collect()
    }

    /// Some texts, too, resemble many authors. Those other than the nearest show how far.
    fn scatter(&self, reading: &Reading) -> f64 {
        let standard = Vec::from_iter(reading.lineup.iter().zip(&reading.likeness).map(
            |(&(author, _), likeness)| likeness / (self.chance * self.spreads[author]).sqrt(),
        ));
        let nearest = best_by(0..standard.len(), |&place| standard[place]);
        let others = (0..standard.len()).filter(|&place| Some(place) != nearest);
        let others = Moments::from_iter(others.map(|place| standard[place]));
        (others.variance() * others.count + self.supposed_authors)
            / ((others.count - 1.0).max(0.0) + self.supposed_authors)
    }

    /// `shift` moves the log-strength, and `scatter` multiplies the variance of strangers.
    fn meeting(&self, reading: &Reading, place: usize, shift: f64, scatter: f64) -> Meeting {
        let (author, known) = reading.lineup[place];
        Meeting {
            likeness: reading.likeness[place],
            variance: self.chance * self.spreads[author] * scatter,
            expected: self.expected(reading.words, known, shift) * self.cohesions[author],
            strength_error: self.strength_error,
            works: self.works[author] as f64,
            remoteness: 1.0 + reading.gaps.remoteness[place] / self.work_gap,
            isolation: 1.0 + reading.gaps.isolation[place] / self.work_gap,
            trusted: self.trusted,
        }
    }

    /// Whether a law that was read from a file is sound, for so many `authors`.
    pub(super) fn fits(&self, authors: usize) -> bool {
        let Self { strength, chance, trusted, supposed_authors, someone_else, work_gap, .. } = self;
        let positive = [strength, chance, trusted, supposed_authors, someone_else, work_gap];
        let mut positive =
            positive.into_iter().chain(&self.words).chain(&self.cohesions).chain(&self.spreads);
        [self.words.len(), self.works.len(), self.cohesions.len(), self.spreads.len()]
            == [authors; 4]
            && positive.all(|value| (1e-12..1e12).contains(value))
            && (0.0..1.0).contains(&self.length_power)
            && self.tuning.is_sound()
            && [self.strength_error, self.spread_error]
                .iter()
                .all(|error| (0.0..=10.0).contains(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_varied_corpus_asks_more_of_one_author() {
        let of = |variation| shares(&ndarray::array![5000.0], variation)[0];
        assert!((of(1.0) - usual_share(5000.0)).abs() < 1e-12 && of(2.5) == of(1.0));
        assert!((of(6.0) - 0.375).abs() < 1e-12);
    }
}
