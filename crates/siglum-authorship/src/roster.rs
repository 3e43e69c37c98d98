//! The known samples, grouped into authors and works.

use std::collections::{BTreeMap, BTreeSet};

use siglum_core::groups::numbered;
use siglum_core::{Diagnostic, Kind, Result, message, setting};

/// Who wrote each sample, and in which work.
pub(crate) struct Roster {
    /// In order of code points.
    pub(crate) authors: Vec<String>,
    /// Each sample's place in `authors`.
    pub(crate) author_of: Vec<usize>,
    /// Each sample's work. An author's works are numbered together, and no name decides a number.
    pub(crate) work_of: Vec<usize>,
    /// The samples in an order that their content alone decides.
    pub(crate) order: Vec<usize>,
}

impl Roster {
    pub(crate) fn new(labels: &[String], works: &[usize], order: Vec<usize>) -> Result<Self> {
        let (authors, author_of) = numbered(labels.iter().cloned());
        if let [author] = &authors[..] {
            let hint = message!(
                "add texts by another author (give {} a folder, or repeat it before each file)",
                setting("known")
            );
            return Err(Diagnostic::data(format!("every known text is by {author:?}")).mend(hint));
        }
        let (first_of_author, first_of_work) = (firsts(&author_of, &order), firsts(works, &order));
        // A work that stands under two names goes with the author of its first sample.
        let key = |&first: &usize| (first_of_author[order[first]], first);
        let (_, work_of) = numbered(first_of_work.iter().map(key));
        Ok(Self { authors, author_of, work_of, order })
    }

    /// The roster of the samples at `rows`, which become its order.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let of = |groups: &[usize]| numbered(rows.iter().map(|&row| groups[row]));
        let (present, author_of) = of(&self.author_of);
        let authors = present.into_iter().map(|author| self.authors[author].clone()).collect();
        let (_, work_of) = of(&self.work_of);
        Self { authors, author_of, work_of, order: (0..rows.len()).collect() }
    }

    /// Each sample's author, numbered so that no name decides a number.
    pub(crate) fn nameless_authors(&self) -> Vec<usize> {
        numbered(firsts(&self.author_of, &self.order)).1
    }

    /// Each author's works.
    pub(crate) fn works_by_author(&self) -> Vec<BTreeSet<usize>> {
        let mut works = vec![BTreeSet::new(); self.authors.len()];
        for (&author, &work) in self.author_of.iter().zip(&self.work_of) {
            works[author].insert(work);
        }
        works
    }

    /// Names the authors who have only one work, with the `consequence`.
    pub(crate) fn lone_authors(&self, consequence: &str) -> Option<Diagnostic> {
        let authors = self.authors.iter().zip(self.works_by_author());
        let lone = authors.filter(|(_, works)| works.len() < 2).map(|(author, _)| author.clone());
        Diagnostic::new(Kind::Labels, format!("authors with a single work, {consequence}"))
            .listing(&Vec::from_iter(lone))
    }
}

/// For each sample, the first place in `order` at which its group occurs.
fn firsts(groups: &[usize], order: &[usize]) -> Vec<usize> {
    let mut first = BTreeMap::new();
    order
        .iter()
        .enumerate()
        .for_each(|(place, &row)| _ = first.entry(groups[row]).or_insert(place));
    groups.iter().map(|group| first[group]).collect()
}
