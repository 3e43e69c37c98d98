//! The classifiers. Each gives a text one raw score an author, higher for nearer.

use ndarray::{Array1, Array2, ArrayView2, Axis, Zip};
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_core::groups::numbered;
use siglum_distance::Metric;

use crate::evidence::{Model, Reading, axes_fit};
use crate::numeric::{Moments, best_by, each_row, is_sound, sizes, totals, unit_rows};
use crate::prior::{Beliefs, Prior};
use crate::ridge::ridge;
use crate::roster::Roster;
use crate::style::{Source, Space, Tally};
use crate::{AttributionSettings, Calibration, Classifier};

/// The share of all authors' mean response to strangers that is added to each author's own.
const RESPONSE_PRIOR: f64 = 0.2;

pub(crate) struct Fit {
    pub(crate) rule: Rule,
    /// Each author's mean percentage of each term.
    pub(crate) profiles: Array2<f64>,
    /// The self-test of a rule that has its own.
    pub(crate) self_test: Option<Calibration>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rule {
    /// The score is the product of an author's axis with the text's direction from the centre.
    Axes { space: Space, centre: Vec<f64>, axes: Array2<f64> },
    /// The score is minus the distance to the author's nearest sample.
    Neighbours { metric: Metric, samples: Array2<f64>, authors: Vec<usize> },
    /// The score is the common logarithm of the likelihood ratio, and needs no scaling.
    Evidence(Box<Model>),
}

pub(crate) struct Scores {
    /// A row for each sample, and a column for each author.
    pub(crate) values: Array2<f64>,
    /// What they rest on, for each sample. Only the model of evidence gives them.
    pub(crate) readings: Vec<Reading>,
}

impl Fit {
    /// The `roster` has the authors of the rows of `tally`. A table has no `source`.
    pub(crate) fn new(
        source: Option<Source<'_>>,
        tally: &Tally,
        roster: &Roster,
        settings: &AttributionSettings,
    ) -> Result<Self> {
        let (count, authors) = (roster.authors.len(), &roster.author_of);
        if settings.classifier == Classifier::Evidence {
            let (model, calibration) = Model::fit(source, tally, roster)?;
            let (rule, profiles) = (Rule::Evidence(model.into()), tally.profiles(authors));
            return Ok(Self { rule, profiles, self_test: Some(calibration) });
        }
        let samples = tally.percentages();
        let profiles = author_means(samples.view(), authors);
        let rule = if settings.classifier == Classifier::Delta {
            let metric = Metric::fit(samples.view(), settings.distance)?;
            Rule::Neighbours { metric, samples, authors: authors.clone() }
        } else {
            let space = Space::of(source, tally)?;
            let scores = space.standardise(tally);
            let centre = shares(authors).dot(&scores);
            let mut points = space.drift.damp(scores - &centre);
            unit_rows(&mut points);
            let axes = axes(points.view(), authors, count, settings.classifier)?;
            Rule::Axes { space, centre: centre.to_vec(), axes }
        };
        Ok(Self { rule, profiles, self_test: None })
    }
}

impl Rule {
    /// How probable each of the `authors` is before a text is read, if it gives likelihood ratios.
    pub(crate) fn beliefs(&self, prior: &Prior, authors: &[String]) -> Result<Option<Beliefs>> {
        self.evidence().map(|model| prior.beliefs(authors, model.law().someone_else)).transpose()
    }

    pub(crate) fn evidence(&self) -> Option<&Model> {
        if let Rule::Evidence(model) = self { Some(model) } else { None }
    }

    pub(crate) fn score(&self, tally: &Tally) -> Result<Scores> {
        let values = match self {
            Rule::Evidence(model) => {
                let readings = model.read(tally);
                let mut values = Array2::zeros((readings.len(), model.law().words.len()));
                each_row(&mut values, |text, mut row| {
                    row.assign(&model.law_for(&readings[text]).log10_ratios(&readings[text]));
                });
                return Ok(Scores { values, readings });
            }
            Rule::Axes { space, centre, axes } => {
                let mut points =
                    space.drift.damp(space.standardise(tally) - ndarray::aview1(centre));
                unit_rows(&mut points);
                points.dot(&axes.t())
            }
            Rule::Neighbours { metric, samples, authors } => {
                let distances = metric.between(tally.percentages().view(), samples.view())?;
                let shape = (distances.nrows(), sizes(authors).len());
                let mut scores = Array2::from_elem(shape, f64::NEG_INFINITY);
                for ((text, sample), distance) in distances.indexed_iter() {
                    let score = &mut scores[[text, authors[sample]]];
                    *score = score.max(-distance);
                }
                scores
            }
        };
        Ok(Scores { values, readings: Vec::new() })
    }

    /// For each sample and its pair of authors, how much each term favours the first over the second.
    pub(crate) fn leanings(&self, tally: &Tally, pairs: &[[usize; 2]]) -> Result<Array2<f64>> {
        let side = |side: usize| Vec::from_iter(pairs.iter().map(|pair| pair[side]));
        match self {
            Rule::Evidence(model) => {
                Ok(model.pulls(tally, &Vec::from_iter(pairs.iter().map(|&[a, b]| (a, Some(b))))))
            }
            Rule::Axes { space, centre, axes } => {
                let between = axes.select(Axis(0), &side(0)) - axes.select(Axis(0), &side(1));
                Ok((space.standardise(tally) - ndarray::aview1(centre)) * space.drift.damp(between))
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

    /// Whether a rule that was read from a file is whole, for this `count` of authors and `terms`.
    pub(super) fn fits(&self, count: usize, terms: usize) -> bool {
        match self {
            Rule::Evidence(model) => model.fits(count, terms),
            Rule::Axes { space, centre, axes } => {
                space.fits(terms) && axes_fit(centre, axes, (count, terms))
            }
            Rule::Neighbours { metric, samples, authors } => {
                is_sound(samples.view(), (authors.len(), terms))
                    && numbered(authors.iter().copied()).0.into_iter().eq(0..count)
                    && metric.transform(samples.view()).is_ok()
            }
        }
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

fn author_means(rows: ArrayView2<'_, f64>, authors: &[usize]) -> Array2<f64> {
    let sizes = Array1::from(sizes(authors)).mapv(|size| size as f64);
    totals(rows, authors) / sizes.insert_axis(Axis(1))
}

/// A direction for each author, shortened if other authors' texts respond strongly to it.
fn axes(
    points: ArrayView2<'_, f64>,
    authors: &[usize],
    count: usize,
    classifier: Classifier,
) -> Result<Array2<f64>> {
    let mut axes = if classifier == Classifier::Centroid {
        author_means(points, authors)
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
