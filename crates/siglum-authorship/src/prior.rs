//! What is believed before a text is read, and what its evidence makes of that.

use std::collections::BTreeMap;

use ndarray::{Array1, ArrayView1};
use serde::Serialize;
use siglum_core::{Result, require};

use crate::wording::find_group;

/// Who is likely to have written a questioned text, on other grounds than its style.
///
/// ```
/// let mut prior = siglum_authorship::Prior::default();
/// prior.someone_else = Some(0.0); // The list of candidates is complete,
/// prior.authors.insert("Madison".into(), 3.0); // and he is three times as likely as each other one.
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prior {
    /// The probability that no known author wrote it: 0 if the candidates are complete. By default
    /// about a quarter.
    pub someone_else: Option<f64>,
    /// The weights by which the known authors share the rest. An author who is not listed weighs 1.
    pub authors: BTreeMap<String, f64>,
}

/// The probability of each known author, and of someone else.
#[derive(Clone, Debug)]
pub(crate) struct Beliefs {
    pub(crate) authors: Array1<f64>,
    pub(crate) someone_else: f64,
}

impl Prior {
    /// Itself, unless it is the default.
    pub(crate) fn given(&self) -> Option<Self> {
        (*self != Self::default()).then(|| self.clone())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let someone_else = self.someone_else.unwrap_or(0.0);
        let expected = "a probability from 0 to under 1";
        require((0.0..1.0).contains(&someone_else), "someone_else", someone_else, expected)?;
        self.authors.iter().try_for_each(|(author, weight)| {
            let given = format!("{author}={weight}");
            require((1e-9..=1e9).contains(weight), "prior", given, "a weight from 1e-9 to 1e9")
        })
    }

    /// `usual_odds` are those on someone else, unless it says otherwise.
    pub(crate) fn beliefs(&self, authors: &[String], usual_odds: f64) -> Result<Beliefs> {
        let mut weights = Array1::ones(authors.len());
        for (author, &weight) in &self.authors {
            weights[find_group(authors, author)?] = weight;
        }
        let someone_else = self.someone_else.unwrap_or(usual_odds / (1.0 + usual_odds));
        Ok(Beliefs { authors: &weights * ((1.0 - someone_else) / weights.sum()), someone_else })
    }
}

impl Beliefs {
    /// By Bayes's rule, for a text that has these likelihood ratios against someone else.
    pub(crate) fn after(&self, log10_ratios: ArrayView1<'_, f64>) -> Self {
        let ratios = log10_ratios.mapv(|ratio| 10_f64.powf(ratio.clamp(-100.0, 100.0)));
        let authors = ratios * &self.authors;
        let total = authors.sum() + self.someone_else;
        Self { authors: authors / total, someone_else: self.someone_else / total }
    }
}
