//! The three classifiers. Each gives a text one raw score an author, higher for nearer.

use ndarray::{Array1, Array2, ArrayView2, Axis, Zip};
use serde::{Deserialize, Serialize};
use siglum_distance::Metric;
use siglum_features::Vocabulary;

use super::ridge::ridge;
use crate::error::Result;
use crate::known::{Known, numbered};
use crate::numeric::{Moments, best_by, sizes, unit_rows};
use crate::style::{Space, Tally};
use crate::{AttributionSettings, Classifier};

/// The share of all authors' mean response to strangers that is added to each author's own.
const RESPONSE_PRIOR: f64 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scorer {
    pub(super) vocabulary: Vocabulary,
    /// Each author's mean percentage of each term.
    pub(super) profiles: Array2<f64>,
    rule: Rule,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rule {
    /// The score is the product of an author's axis with the text's direction from the centre.
    Axes { space: Space, centre: Vec<f64>, axes: Array2<f64> },
    /// The score is minus the distance to the author's nearest sample.
    Neighbours { metric: Metric, samples: Array2<f64>, authors: Vec<usize> },
}

impl Scorer {
    /// Fits everything to the samples at `rows` alone. Their authors, in order, are the scorer's.
    /// Also gives the tally of all the known samples.
    pub(super) fn fit(
        known: &Known,
        rows: &[usize],
        settings: &AttributionSettings,
    ) -> Result<(Self, Tally)> {
        let vocabulary = settings.choose_terms(known, rows)?;
        let all = Tally::new(&vocabulary, &known.counts)?;
        let tally = all.select(rows);
        let (present, authors) =
            numbered(&Vec::from_iter(rows.iter().map(|&row| known.author_of[row])));
        let samples = tally.percentages();
        let profiles = author_means(samples.view(), &authors, present.len());
        let rule = if settings.classifier == Classifier::Delta {
            Rule::Neighbours {
                metric: Metric::fit(samples.view(), settings.distance)?,
                samples,
                authors,
            }
        } else {
            let (space, _) = Space::fit(&known.counts, rows, &vocabulary, &tally)?;
            let scores = space.standardise(&tally);
            let centre = shares(&authors).dot(&scores);
            let mut points = space.damp(scores - &centre);
            unit_rows(&mut points);
            let axes = axes(points.view(), &authors, present.len(), settings.classifier)?;
            Rule::Axes { space, centre: centre.to_vec(), axes }
        };
        Ok((Self { vocabulary, profiles, rule }, all))
    }

    /// A row for each sample of `tally`, and a column for each author.
    pub(super) fn score(&self, tally: &Tally) -> Result<Array2<f64>> {
        match &self.rule {
            Rule::Axes { space, centre, axes } => {
                let mut points = space.damp(space.standardise(tally) - ndarray::aview1(centre));
                unit_rows(&mut points);
                Ok(points.dot(&axes.t()))
            }
            Rule::Neighbours { metric, samples, authors } => {
                let distances = metric.between(tally.percentages().view(), samples.view())?;
                let shape = (distances.nrows(), self.profiles.nrows());
                let mut scores = Array2::from_elem(shape, f64::NEG_INFINITY);
                for ((text, sample), distance) in distances.indexed_iter() {
                    let score = &mut scores[[text, authors[sample]]];
                    *score = score.max(-distance);
                }
                Ok(scores)
            }
        }
    }

    /// For each sample and its pair of authors, how much each term favours the first over the second.
    pub(super) fn leanings(&self, tally: &Tally, pairs: &[[usize; 2]]) -> Result<Array2<f64>> {
        let side = |side: usize| Vec::from_iter(pairs.iter().map(|pair| pair[side]));
        match &self.rule {
            Rule::Axes { space, centre, axes } => {
                let between = axes.select(Axis(0), &side(0)) - axes.select(Axis(0), &side(1));
                Ok((space.standardise(tally) - ndarray::aview1(centre)) * space.damp(between))
            }
            Rule::Neighbours { metric, samples, authors } => {
                let percentages = tally.percentages();
                let distances = metric.between(percentages.view(), samples.view())?;
                let (texts, samples) =
                    (metric.transform(percentages.view())?, metric.transform(samples.view())?);
                let gaps = |sides: Vec<usize>| {
                    let nearest = sides.iter().enumerate().filter_map(|(text, &author)| {
                        let own = (0..authors.len()).filter(|&sample| authors[sample] == author);
                        best_by(own, |&sample| -distances[[text, sample]])
                    });
                    (samples.select(Axis(0), &Vec::from_iter(nearest)) - &texts).abs()
                };
                Ok(gaps(side(1)) - gaps(side(0)))
            }
        }
    }

    /// Whether a scorer that was read from a file is whole, for so many `authors`.
    pub(super) fn fits(&self, count: usize) -> bool {
        let terms = self.vocabulary.terms().len();
        let sound = |values: ArrayView2<'_, f64>, rows: usize| {
            values.dim() == (rows, terms) && values.iter().all(|value| value.abs() <= 1e9)
        };
        let rule = match &self.rule {
            Rule::Axes { space, centre, axes } => {
                let centre = ndarray::aview1(centre).insert_axis(Axis(0));
                space.fits(terms) && sound(centre, 1) && sound(axes.view(), count)
            }
            Rule::Neighbours { metric, samples, authors } => {
                sound(samples.view(), authors.len())
                    && numbered(authors).0.into_iter().eq(0..count)
                    && metric.transform(samples.view()).is_ok()
            }
        };
        terms > 0 && rule && sound(self.profiles.view(), count)
    }
}

/// Each sample's share in the centre, such that an author weighs the root of their samples' number.
///
/// At the plain mean a prolific author would have no direction. With equal authors, the noise in the
/// few texts of the others would move the centre, and push every new text towards the prolific one.
fn shares(authors: &[usize]) -> Array1<f64> {
    let sizes = sizes(authors);
    let weights =
        Array1::from_iter(authors.iter().map(|&author| (sizes[author] as f64).sqrt().recip()));
    &weights / weights.sum()
}

fn author_means(rows: ArrayView2<'_, f64>, authors: &[usize], count: usize) -> Array2<f64> {
    let (mut sums, mut sizes) =
        (Array2::zeros((count, rows.ncols())), Array2::<f64>::zeros((count, 1)));
    for (row, &author) in rows.rows().into_iter().zip(authors) {
        sums.row_mut(author).scaled_add(1.0, &row);
        sizes[[author, 0]] += 1.0;
    }
    sums / sizes
}

/// A direction for each author, shortened if other authors' texts respond strongly to it.
fn axes(
    points: ArrayView2<'_, f64>,
    authors: &[usize],
    count: usize,
    classifier: Classifier,
) -> Result<Array2<f64>> {
    let mut axes = if classifier == Classifier::Centroid {
        author_means(points, authors, count)
    } else {
        let is_by = |(author, text): (usize, usize)| f64::from(authors[text] == author);
        ridge(points, Array2::from_shape_fn((count, authors.len()), is_by))?
    };
    unit_rows(&mut axes);
    let products = axes.dot(&points.t());
    let response = |author: usize| {
        let strangers =
            products.row(author).into_iter().zip(authors).filter(|&(_, &by)| by != author);
        Moments::from_iter(strangers.map(|(product, _)| product * product)).mean()
    };
    let responses = Array1::from_shape_fn(count, response);
    let spreads = (&responses + RESPONSE_PRIOR * responses.sum() / count as f64 + 1e-12).sqrt();
    let usual = spreads.sum() / count as f64;
    Zip::from(axes.rows_mut()).and(&spreads).for_each(|mut axis, spread| axis *= usual / spread);
    Ok(axes)
}
