//! How far a text and the authors are from each other in absolute terms.
//!
//! A likeness is relative to the known texts, so it cannot show that genres mix among them. The rates of
//! the commonest words can: they differ far more between genres than between authors.

use ndarray::{Array1, Array2, ArrayView1, Axis, Zip, aview1};
use serde::{Deserialize, Serialize};

use crate::constants::{GENRE_GAP, WORK_GAP};
use crate::numeric::is_sound;
use crate::style::{Habits, Tally};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Company {
    #[serde(flatten)]
    habits: Habits,
    /// A row for each author: their rate of each of those words, and then the length of their texts.
    profiles: Array2<f64>,
    /// Each author's gap to the nearest other one.
    isolation: Vec<f64>,
    /// Each author's genres, as far as the metadata gives them.
    genres: Vec<Vec<String>>,
}

/// For one text, with a value for each author.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    pub(super) remoteness: Array1<f64>,
    pub(super) isolation: Array1<f64>,
    /// What chance alone may add to the text's remoteness.
    noise: f64,
}

impl Gaps {
    /// For so many `authors`, where nothing was measured.
    pub(super) fn usual(authors: usize) -> Self {
        let usual = Array1::from_elem(authors, WORK_GAP);
        Self { remoteness: usual.clone(), isolation: usual, noise: 0.0 }
    }

    /// Whether the text is as far from an author as another genre is.
    pub(super) fn is_remote(&self, author: usize) -> bool {
        self.remoteness[author] >= GENRE_GAP + self.noise
    }

    /// Whether every other author is.
    pub(super) fn is_isolated(&self, author: usize) -> bool {
        self.isolation[author] >= GENRE_GAP
    }
}

impl Company {
    /// Of so many `authors`, from the rows of `tally` that `samples` lists, each with its author.
    pub(super) fn new(
        habits: &Habits,
        tally: &Tally,
        authors: usize,
        samples: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let words = habits.columns.len();
        let (mut profiles, mut genres) =
            (Array2::zeros((authors, words + 1)), vec![Vec::new(); authors]);
        for (row, author) in samples {
            let counts = habits.columns.iter().map(|&column| tally.counts[[row, column]]);
            let sums = profiles.row_mut(author).into_iter().zip(counts.chain([tally.lengths[row]]));
            sums.for_each(|(sum, count)| *sum += count);
            genres[author].extend(tally.notes[row].genre.as_deref().map(str::to_owned));
        }
        for (mut profile, genres) in profiles.rows_mut().into_iter().zip(&mut genres) {
            let length: f64 = profile[words];
            profile.iter_mut().take(words).for_each(|count| *count /= length.max(1.0));
            genres.sort();
            genres.dedup();
        }
        Self { habits: habits.clone(), profiles, isolation: vec![WORK_GAP; authors], genres }
    }

    /// Measures the isolation of each of the `authors` among themselves.
    pub(super) fn compare(&mut self, authors: &[usize]) {
        let terms = self.terms();
        for &author in authors {
            let others = authors.iter().filter(|&&other| other != author);
            let gaps =
                others.map(|&other| terms.gap(self.profiles.row(author), self.profiles.row(other)));
            self.isolation[author] = gaps.reduce(f64::min).unwrap_or(WORK_GAP);
        }
    }

    /// For the sample at `row` of `tally`. Genres that the metadata gives are at least a genre apart.
    pub(super) fn gaps(&self, tally: &Tally, row: usize) -> Gaps {
        let (terms, length) = (self.terms(), tally.lengths[row]);
        let rates = self.habits.columns.iter().map(|&column| tally.counts[[row, column]] / length);
        let own = Array1::from_iter(rates.chain([length]));
        let mut gaps = Gaps {
            remoteness: self.profiles.map_axis(Axis(1), |profile| terms.gap(own.view(), profile)),
            isolation: Array1::from(self.isolation.clone()),
            noise: terms.chance.dot(&aview1(&self.habits.rates)) / length,
        };
        if let Some(genre) = tally.notes[row].genre.as_deref() {
            let has = |own: &Vec<String>| own.iter().any(|own| own == genre);
            let writers = self.genres.iter().filter(|own| has(own)).count();
            let is_told = self.genres.iter().filter(|own| !own.is_empty()).count() > 1;
            for (author, own) in self.genres.iter().enumerate().filter(|own| !own.1.is_empty()) {
                if !has(own) {
                    gaps.remoteness[author] = gaps.remoteness[author].max(GENRE_GAP + gaps.noise);
                } else if writers == 1 && is_told {
                    gaps.isolation[author] = gaps.isolation[author].max(GENRE_GAP);
                }
            }
        }
        gaps
    }

    fn terms(&self) -> Terms {
        let (rates, burstiness) = (aview1(&self.habits.rates), aview1(&self.habits.burstiness));
        let weights = (&rates * &burstiness).recip() / (&rates / &burstiness).sum();
        Terms { chance: &weights * &burstiness, weights }
    }

    /// Whether what was read from a file is whole, for so many `authors` and `terms`.
    pub(super) fn fits(&self, authors: usize, terms: usize) -> bool {
        let words = self.habits.columns.len();
        self.habits.fits(terms)
            && is_sound(self.profiles.view(), (authors, words + 1))
            && self.profiles.column(words).iter().all(|&length| length >= 1.0)
            && [self.isolation.len(), self.genres.len()] == [authors; 2]
            && self.isolation.iter().all(|gap| (0.0..1e12).contains(gap))
    }
}

/// What each word's squared difference weighs in a gap, and what its rate takes away for chance.
struct Terms {
    weights: Array1<f64>,
    chance: Array1<f64>,
}

impl Terms {
    /// The mean squared difference of two profiles' rates, as a share of the usual rates, less what
    /// chance gives. Beyond 1 it shows no more, and no corpus of the fitting went further.
    fn gap(&self, one: ArrayView1<'_, f64>, other: ArrayView1<'_, f64>) -> f64 {
        let words = self.weights.len();
        let [(one, own), (other, others)] = [one, other]
            .map(|profile| (profile.split_at(Axis(0), words).0, profile[words].recip()));
        let terms = Zip::from(one).and(other).and(&self.weights).and(&self.chance);
        let gap = terms.fold(0.0, |sum, one, other, weight, chance| {
            sum + weight * (one - other).powi(2) - chance * (one * others + other * own)
        });
        gap.clamp(0.0, 1.0)
    }
}
