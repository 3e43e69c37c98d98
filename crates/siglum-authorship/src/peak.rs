//! The memory that each job needs at its peak, so that one which cannot fit is refused at the start.
//!
//! Sizes are in cells of a matrix, beyond what the job holds already. Each formula counts the
//! matrices that are alive together, and is near the resident size measured at 5,000 texts.

use siglum_core::{Result, memory};
use siglum_distance::{CELL_BYTES, MAX_ROWS};

use crate::constants::{MOST_RIVALS, MOST_TEXTS, PARTS};
use crate::folds::FOLDS;
use crate::{Classifier, ClusterSettings, VerificationMethod};

/// The size of a job's input.
#[derive(Clone, Copy)]
pub(crate) struct Peak {
    texts: f64,
    terms: f64,
    authors: f64,
}

impl Peak {
    pub(crate) fn of(texts: usize, terms: usize, authors: usize) -> Self {
        Self { texts: texts as f64, terms: terms as f64, authors: authors as f64 }
    }

    /// A dendrogram takes half a square, and choosing its cut a little more. Figures take a second
    /// set of distances.
    pub(crate) fn by_distance(self, settings: &ClusterSettings) -> Result<()> {
        let squares = if settings.figures { 2.5 } else { 1.75 };
        self.require("clustering", squares * self.square() + self.table() + self.totals(settings))
    }

    /// The distances take a quarter of a square, and so does each dendrogram while it grows. Figures take
    /// a whole one.
    pub(crate) fn adaptive(self, settings: &ClusterSettings) -> Result<()> {
        let measuring =
            2.5 * self.table() + self.parts().max(self.square() / 4.0).max(self.table() / 2.0);
        let at_once =
            if settings.k.is_some() && self.texts <= (MAX_ROWS / 2) as f64 { 2.0 } else { 1.0 };
        let searching = (at_once * self.square() / 4.0).max(self.totals(settings));
        let figures = if settings.figures { self.square() + self.table() } else { 0.0 };
        self.require(
            "clustering",
            measuring.max(1.5 * self.table() + self.square() / 4.0 + searching + figures),
        )
    }

    /// All the `trees` are kept, with a tally of their groups.
    pub(crate) fn consensus(self, trees: usize) -> Result<()> {
        let kept = 25.0 * trees as f64 * self.texts;
        self.require("a consensus of", 1.5 * self.square() + self.table() + kept)
    }

    pub(crate) fn changes(self) -> Result<()> {
        self.require("comparing", 5.0 * self.table() + self.parts() + self.square())
    }

    /// Fitting a model, whose self-test fits two more at once unless it is the model of evidence.
    pub(crate) fn fitting(self, classifier: Classifier) -> Result<()> {
        let at_once = if classifier == Classifier::Evidence { 1.0 } else { 2.0 };
        self.require("learning from", at_once * self.one_fit(classifier))
    }

    pub(crate) fn cross_validation(self, classifier: Classifier) -> Result<()> {
        self.require("testing", self.one_fit(classifier))
    }

    /// Scoring questioned texts, and finding the terms that weighed for each.
    pub(crate) fn judging(self, classifier: Classifier) -> Result<()> {
        let tables = if classifier == Classifier::Evidence { 2.0 } else { 5.0 };
        self.require("judging", tables * self.table() + self.texts * (6.0 * self.authors + 400.0))
    }

    /// Testing so many `candidates` for each of so many `questioned` texts.
    pub(crate) fn verifying(
        self,
        questioned: usize,
        candidates: usize,
        method: VerificationMethod,
    ) -> Result<()> {
        let asked = Self { texts: questioned as f64, ..self };
        let work = match method {
            VerificationMethod::Evidence => {
                let fitting = self.one_fit(Classifier::Evidence) - self.table() + asked.table();
                fitting.max(self.table() + 4.0 * asked.table())
            }
            VerificationMethod::Imposters => {
                let trial = asked.texts * (self.texts + 2.0 * self.authors) + self.table() / 4.0;
                2.0 * (self.table() + asked.table()) + threads() * trial
            }
        };
        let results = asked.texts * (20.0 * candidates as f64 + 400.0);
        Self { texts: self.texts + asked.texts, ..self }.require("comparing", work + results)
    }

    fn one_fit(self, classifier: Classifier) -> f64 {
        let Self { texts, terms, authors } = self;
        let ridge = |rows: f64| 2.0 * rows.min(terms).powi(2) + rows * authors;
        let of_authors = authors * (2.0 * texts + 2.0 * terms + authors);
        let pools = texts.min((MOST_RIVALS * FOLDS) as f64);
        let panel = pools * (terms + 3.0 * texts + 4.0 * threads().min(FOLDS as f64) * pools);
        of_authors
            + match classifier {
                Classifier::Evidence => 3.0 * self.table() + self.parts().max(panel),
                Classifier::Linear => 4.0 * self.table() + self.parts() + ridge(texts),
                Classifier::Centroid => 3.5 * self.table() + self.parts(),
                Classifier::Delta => 4.0 * self.table() + self.square() / FOLDS as f64,
            }
    }

    fn table(self) -> f64 {
        self.texts * self.terms
    }

    fn square(self) -> f64 {
        self.texts * self.texts
    }

    /// The counts within the texts that are studied for burstiness and drift.
    fn parts(self) -> f64 {
        self.texts.min(MOST_TEXTS as f64) * PARTS as f64 * self.terms
    }

    /// Each text's distance to each cluster.
    fn totals(self, settings: &ClusterSettings) -> f64 {
        self.texts * self.texts.min(settings.k.unwrap_or(0) as f64)
    }

    fn require(self, doing: &str, cells: f64) -> Result<()> {
        let hint = "use fewer texts, longer samples or fewer terms";
        memory::require(
            (cells as u64).saturating_mul(CELL_BYTES),
            &format!("{doing} {} texts", self.texts),
            hint,
        )
    }
}

fn threads() -> f64 {
    rayon::current_num_threads() as f64
}
