//! Which known samples are held out together.

use std::collections::BTreeSet;

use crate::roster::Roster;

pub(crate) const FOLDS: usize = 10;

/// The rows that a fold keeps and those that it holds out, both in the roster's order.
pub(crate) struct Fold {
    pub(crate) kept: Vec<usize>,
    pub(crate) held: Vec<usize>,
}

/// Holds out whole works, dealt to so many `folds` author by author. Every fold keeps every author,
/// so a work is never held out if it is all that its author has.
pub(crate) fn by_work(roster: &Roster, folds: usize) -> Vec<Fold> {
    let count = roster.work_of.iter().max().map_or(0, |last| last + 1);
    let mut fold_of: Vec<Option<usize>> = (0..count).map(|work| Some(work % folds)).collect();
    for works in roster.works_by_author() {
        let used: BTreeSet<_> = works.iter().map(|&work| fold_of[work]).collect();
        if let (1, Some(&first)) = (used.len(), works.first()) {
            fold_of[first] = None;
        }
    }
    gather(roster, roster.work_of.iter().map(|&work| fold_of[work]).collect())
}

/// Holds out whole authors, as long as two remain.
pub(crate) fn by_author(roster: &Roster) -> Vec<Fold> {
    let fold = |author| (roster.authors.len() > 2).then_some(author % FOLDS);
    gather(roster, roster.nameless_authors().into_iter().map(fold).collect())
}

fn gather(roster: &Roster, fold_of: Vec<Option<usize>>) -> Vec<Fold> {
    let fold = |name| {
        let (held, kept) = roster.order.iter().partition(|&&row| fold_of[row] == Some(name));
        Fold { kept, held }
    };
    BTreeSet::from_iter(fold_of.iter().flatten().copied()).into_iter().map(fold).collect()
}
