//! The authors who are fitted and tested together.

use std::collections::BTreeMap;

use ndarray::{Array1, Axis};

use super::pools::Pool;
use crate::constants::{FEWEST_WORDS, MOST_RIVALS, POOLED_WORDS};
use crate::folds::{self, FOLDS, Fold};
use crate::roster::Roster;

pub(super) struct Panel {
    /// Its authors' places among all, and its samples' rows among all. Below, both count from 0.
    pub(super) authors: Vec<usize>,
    pub(super) rows: Vec<usize>,
    pub(super) roster: Roster,
    /// The folds that hold out works, and those that hold out authors.
    pub(super) present: Vec<Fold>,
    pub(super) absent: Vec<Fold>,
    /// The largest pools that the folds allow, which serve for them; and smaller ones for the last fit.
    pub(super) cells: Vec<Pool>,
    pub(super) pools: Vec<Pool>,
    /// Each sample's words, less any that another sample has too.
    words: Vec<f64>,
}

impl Panel {
    /// Deals the authors to as few panels as hold them, so that the time grows with their number and not
    /// its square. `words` has each sample's.
    pub(super) fn deal(roster: &Roster, words: &Array1<f64>) -> Vec<Self> {
        let (panels, numbers) =
            (roster.authors.len().div_ceil(MOST_RIVALS), roster.nameless_authors());
        let mut rows = vec![Vec::new(); panels];
        roster.order.iter().for_each(|&row| rows[numbers[row] % panels].push(row));
        rows.into_iter().map(|rows| Self::new(roster, rows, words)).collect()
    }

    fn new(all: &Roster, rows: Vec<usize>, words: &Array1<f64>) -> Self {
        let (roster, words) = (all.select(&rows), words.select(Axis(0), &rows).to_vec());
        let mut authors = vec![0; roster.authors.len()];
        rows.iter()
            .zip(&roster.author_of)
            .for_each(|(&row, &own)| authors[own] = all.author_of[row]);
        let (present, absent) = (folds::by_work(&roster, FOLDS), folds::by_author(&roster));

        let (numbers, mut cells) = (roster.nameless_authors(), BTreeMap::<_, Vec<usize>>::new());
        for (row, (number, work)) in numbers.iter().zip(&roster.work_of).enumerate() {
            cells.entry((number, work % FOLDS)).or_default().push(row);
        }
        // Single samples show best what an author's texts vary in, but each pool costs a pass over all.
        let pass: f64 = words.iter().map(|words| words.max(FEWEST_WORDS as f64)).sum();
        let together = (rows.len() as f64 * pass / POOLED_WORDS).ceil() as usize;
        let [cells, pools] = [rows.len(), together].map(|together| {
            let chunks = cells.values().flat_map(|rows| rows.chunks(together));
            chunks.map(|rows| Pool::new(roster.author_of[rows[0]], rows, &words)).collect()
        });
        Self { authors, rows, roster, present, absent, cells, pools, words }
    }

    /// Each author's words among the samples at `rows`.
    pub(super) fn words_of(&self, rows: &[usize]) -> Vec<f64> {
        let mut words = vec![0.0; self.authors.len()];
        rows.iter().for_each(|&row| words[self.roster.author_of[row]] += self.words[row]);
        words
    }
}
