//! The model of evidence: how much likelier a likeness is under one author than under two.
//!
//! A text is a point, and an author a direction from the centre of the known authors. Their
//! likeness is the cosine. A [`Law`] says what it should be for one author and
//! for two, and is learnt from known texts that are held out.

mod company;
mod judge;
mod law;
mod letters;
mod panel;
mod place;
mod pools;
mod self_test;
mod tuning;

use std::sync::Arc;

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_features::{Counts, Runs};
use siglum_text::Corpus;

use self::judge::Judge;
pub(crate) use self::judge::axes_fit;
pub(crate) use self::law::{Law, Reading, shares};
pub use self::place::Place;
pub use self::tuning::{Meeting, Tuning};
use crate::Calibration;
use crate::editions::Conventions;
use crate::known::runs;
use crate::roster::Roster;
use crate::style::{Source, Space, Tally, words_only};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Model {
    #[serde(flatten)]
    main: Judge,
    pub(crate) plain: Option<Plain>,
}

/// What judges a text that does not share the known texts' conventions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plain {
    conventions: Conventions,
    /// Those of the terms that are single words.
    columns: Vec<usize>,
    judge: Judge,
}

impl Plain {
    /// Learns the authors of a `source` from their words alone, unless it has no other terms or all
    /// the texts that will be `asked` about are known to share its conventions.
    pub(crate) fn fit(
        source: Source<'_>,
        roster: &Roster,
        asked: Option<&Tally>,
    ) -> Result<Option<Self>> {
        let (columns, vocabulary) = words_only(source.vocabulary);
        if [0, source.vocabulary.terms().len()].contains(&columns.len()) {
            return Ok(None);
        }
        let tally = source.tally(&columns)?;
        let conventions = Conventions::of(&tally, roster);
        if asked.is_some_and(|asked| asked.notes.iter().all(|note| conventions.hold_for(note))) {
            return Ok(None);
        }
        let (model, _) =
            Model::fit(Some(Source { vocabulary: &vocabulary, ..source }), &tally, roster)?;
        Ok(Some(Self { conventions, columns, judge: model.main }))
    }
}

impl Model {
    /// Learns the authors of the `roster`, whose samples are the rows of `tally`, and tests itself. A
    /// table has no `source`.
    pub(crate) fn fit(
        source: Option<Source<'_>>,
        tally: &Tally,
        roster: &Roster,
    ) -> Result<(Self, Calibration)> {
        let space = Space::of(source, tally)?;
        let habits = source.and_then(|source| space.habits(source.vocabulary));
        let (main, calibration) = Judge::fit(space, habits, tally, roster);
        Ok((Self { main, plain: None }, calibration))
    }

    /// The runs of letters in the samples that were counted from a `corpus`, if it reads any.
    pub(crate) fn runs(&self, corpus: &Corpus, counts: &Counts) -> Result<Vec<Arc<Runs>>> {
        self.main.is_cased().map_or(Ok(Vec::new()), |is_cased| runs(corpus, counts, is_cased))
    }

    /// The law for texts like the known ones.
    pub(crate) fn law(&self) -> &Law {
        &self.main.law
    }

    pub(crate) fn law_for(&self, reading: &Reading) -> &Law {
        self.plain
            .as_ref()
            .filter(|_| reading.is_plain)
            .map_or(self.law(), |plain| &plain.judge.law)
    }

    /// Sets each sample of `tally` beside every author.
    pub(crate) fn read(&self, tally: &Tally) -> Vec<Reading> {
        let mut readings = self.main.read(tally, false);
        if let Some((plain, rows, words)) = self.unconventional(tally) {
            rows.into_iter()
                .zip(plain.judge.read(&words, true))
                .for_each(|(row, own)| readings[row] = own);
        }
        readings
    }

    /// How much each term of each sample adds to its likeness to an author, less that to any rival.
    pub(crate) fn pulls(&self, tally: &Tally, pairs: &[(usize, Option<usize>)]) -> Array2<f64> {
        let mut pulls = self.main.pulls(tally, pairs);
        if let Some((plain, rows, words)) = self.unconventional(tally) {
            let found =
                plain.judge.pulls(&words, &Vec::from_iter(rows.iter().map(|&row| pairs[row])));
            for (&row, found) in rows.iter().zip(found.axis_iter(Axis(0))) {
                pulls.row_mut(row).fill(0.0);
                plain
                    .columns
                    .iter()
                    .zip(found)
                    .for_each(|(&column, &pull)| pulls[[row, column]] = pull);
            }
        }
        pulls
    }

    /// The rows of `tally` that are judged by their words alone, if any, and those words' tally.
    fn unconventional(&self, tally: &Tally) -> Option<(&Plain, Vec<usize>, Tally)> {
        let plain = self.plain.as_ref()?;
        let rows =
            (0..tally.words.len()).filter(|&row| !plain.conventions.hold_for(&tally.notes[row]));
        let rows = Some(Vec::from_iter(rows)).filter(|rows| !rows.is_empty())?;
        let words = tally.select(&rows).only(&plain.columns);
        Some((plain, rows, words))
    }

    /// Whether a model that was read from a file is whole, for so many `authors` and `terms`.
    pub(crate) fn fits(&self, authors: usize, terms: usize) -> bool {
        let is_whole = |Plain { columns, judge, .. }: &Plain| {
            !columns.is_empty()
                && columns.iter().all(|&column| column < terms)
                && judge.fits(authors, columns.len())
        };
        self.main.fits(authors, terms) && self.plain.as_ref().is_none_or(is_whole)
    }
}
