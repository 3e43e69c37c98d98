//! How a model did on its own known texts.

use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind};

use crate::RatioTest;
use crate::numeric::Moments;

/// How a model did on its own known texts, each judged by authors' profiles that did not hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The score that the nearest author needs for a verdict, unless a [`Prior`](crate::Prior) is given.
    /// None if the known texts are too few to set one, and then no verdict is given.
    pub threshold: Option<f64>,
    /// The share of held-out texts whose verdict was their author. Holding a work out weakens its
    /// author's profile, so this runs low if authors have few works.
    pub named: Option<f64>,
    /// The share of texts that got "none of these" when their author was left out. It needs three
    /// authors.
    pub refused: Option<f64>,
    /// The nearest author of the held-out texts.
    pub confusion: Confusion,
    /// The same shares for each author. An old saved model may have none.
    pub by_author: Vec<AuthorTest>,
    /// How well the likelihood ratios held. It needs the model of evidence, three authors, and two works
    /// by one of them. An old saved model has none.
    pub ratios: Option<RatioTest>,
}

/// How one author's texts fared when they were held out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AuthorTest {
    /// The author.
    pub author: String,
    /// The texts or samples that were held out: none of an author's only work.
    pub held_out: usize,
    /// The share of them whose verdict was this author.
    pub named: Option<f64>,
    /// The share of the author's texts that got "none of these" when the author was left out.
    pub refused: Option<f64>,
    /// How like the author their own held-out texts were, from the least up, on the scale of a
    /// [`Place`](crate::Place). Of more than 40, evenly spaced ones are given. Only the model of evidence
    /// has them, and no old saved one.
    #[serde(default)]
    pub own_likeness: Vec<f64>,
    /// The same for the other authors' texts, each while its own author was left out.
    #[serde(default)]
    pub others_likeness: Vec<f64>,
}

/// Who was taken for whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Confusion {
    /// The authors, who name both the rows and the columns.
    pub authors: Vec<String>,
    /// `counts[a][b]` of the held-out texts by author `a` were nearest to author `b`.
    pub counts: Vec<Vec<usize>>,
}

impl Confusion {
    /// From each held-out text's author and nearest author.
    pub(crate) fn of(authors: &[String], pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; authors.len()]; authors.len()];
        pairs.for_each(|(author, nearest)| counts[author][nearest] += 1);
        Self { authors: authors.to_vec(), counts }
    }
}

/// What came of holding a sample out.
#[derive(Clone, Copy)]
pub(crate) struct Judged {
    pub(crate) author: usize,
    pub(crate) nearest: usize,
    /// Whether the nearest author was the verdict.
    pub(crate) is_named: bool,
}

impl Calibration {
    /// From the trials with the author `present`, and `absent`.
    pub(crate) fn new(
        authors: &[String],
        threshold: Option<f64>,
        present: &[Judged],
        absent: &[Judged],
    ) -> Self {
        // The last place is for all the authors together.
        let outcomes = |trials: &[Judged], is_right: fn(&Judged) -> bool| {
            let mut sums = vec![Moments::default(); authors.len() + 1];
            for trial in trials {
                sums[trial.author].add(f64::from(is_right(trial)));
                sums[authors.len()].add(f64::from(is_right(trial)));
            }
            sums
        };
        let named = outcomes(present, |trial| trial.is_named && trial.nearest == trial.author);
        let refused = outcomes(absent, |trial| !trial.is_named);
        let share = |sums: Moments| threshold.filter(|_| sums.count > 0.0).map(|_| sums.mean());
        let test = |(place, author): (usize, &String)| AuthorTest {
            author: author.clone(),
            held_out: named[place].count as usize,
            named: share(named[place]),
            refused: share(refused[place]),
            own_likeness: Vec::new(),
            others_likeness: Vec::new(),
        };
        Self {
            threshold,
            named: share(named[authors.len()]),
            refused: share(refused[authors.len()]),
            confusion: Confusion::of(authors, present.iter().map(|one| (one.author, one.nearest))),
            by_author: authors.iter().enumerate().map(test).collect(),
            ratios: None,
        }
    }

    /// Where the self-test shows that verdicts are weak.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let warning = |problem| Diagnostic::new(Kind::Labels, problem);
        let trouble = match (self.threshold, self.refused) {
            (None, _) => Some(warning(
                "the known texts are too few to set a threshold, so only the nearest author is given"
            ).mend("add works or authors")),
            (_, None) => Some(warning("with two known authors, \"none of these\" could not be tested").mend("add a third author")),
            (_, Some(refused)) if refused < 0.5 => Some(warning(
                    "most known texts were given to someone else when their author was left out, \
                     so a verdict does not rule out an unknown author",
            ).mend("add authors or longer texts")),
            _ => None,
        };
        let missed =
            self.by_author.iter().filter(|test| test.named.is_some_and(|named| named < 0.5));
        let missed = warning(
            "authors who were not named for most of their own held-out texts, so that \"none of \
             these\" does not rule them out",
        )
        .listing(&Vec::from_iter(missed.map(|test| test.author.clone())));
        missed.into_iter().chain(trouble)
    }
}
