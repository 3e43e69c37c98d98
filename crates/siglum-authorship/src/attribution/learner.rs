//! Classifiers fitted to some known samples, and tried on those that they never saw.

use ndarray::Array1;
use siglum_core::Result;
use siglum_core::progress::Stage;
use siglum_features::Vocabulary;

use super::scorer::Fit;
use crate::AttributionSettings;
use crate::folds::Fold;
use crate::known::Known;
use crate::known_table::KnownTable;
use crate::numeric::best_by;
use crate::style::Tally;

/// A fit to some of the known samples, and all of them tallied for its rule.
type Learnt = (Fit, Tally);
/// Fits everything to the known samples at some rows alone.
pub(super) type Learn<'a> = &'a (dyn Fn(&[usize]) -> Result<Learnt> + Sync);

impl Known {
    pub(super) fn learn(&self, rows: &[usize], settings: &AttributionSettings) -> Result<Learnt> {
        self.learn_terms(&settings.choose_terms(self, rows)?.vocabulary, rows, settings)
    }

    pub(super) fn learn_terms(
        &self,
        vocabulary: &Vocabulary,
        rows: &[usize],
        settings: &AttributionSettings,
    ) -> Result<Learnt> {
        let (all, source) = (self.tally(vocabulary)?, self.source(rows, vocabulary));
        Ok((Fit::new(Some(source), &all.select(rows), &self.roster.select(rows), settings)?, all))
    }
}

impl KnownTable {
    pub(super) fn learn(&self, rows: &[usize], settings: &AttributionSettings) -> Result<Learnt> {
        let (tally, roster) = (self.tally.select(rows), self.roster.select(rows));
        let fit = Fit::new(None, &tally, &roster, settings)?;
        Ok((fit, self.tally.clone()))
    }
}

/// A sample that was held out.
pub(super) struct Trial {
    pub(super) row: usize,
    pub(super) fold: usize,
    /// A raw score for each author that the fold kept.
    pub(super) scores: Array1<f64>,
}

impl Trial {
    pub(super) fn nearest(&self) -> usize {
        best_by(0..self.scores.len(), |&author| self.scores[author]).unwrap_or(0)
    }
}

/// Fits everything anew in each of the `folds`.
pub(super) fn hold_out(learn: Learn<'_>, folds: &[Fold]) -> Result<Vec<Trial>> {
    let (mut trials, stage) = (Vec::new(), Stage::new("testing folds", folds.len()));
    for (fold, Fold { kept, held }) in folds.iter().enumerate() {
        let scores = stage.step(|| -> Result<_> {
            let (fit, tally) = learn(kept)?;
            Ok(fit.rule.score(&tally.select(held))?.values)
        })?;
        let scored = held.iter().zip(scores.rows());
        trials.extend(scored.map(|(&row, scores)| Trial { row, fold, scores: scores.to_owned() }));
    }
    trials.sort_by_key(|trial| trial.row);
    Ok(trials)
}
