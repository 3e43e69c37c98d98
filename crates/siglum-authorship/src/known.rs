//! The texts whose authors are known, grouped into authors and works.

use std::collections::{BTreeMap, BTreeSet};

use siglum_features::{Counts, Sample};
use siglum_text::{Warning, WarningKind};

use crate::AuthorshipError;
use crate::error::Result;

/// The column of the metadata that joins several files into one work.
const WORK: &str = "work";

pub(crate) struct Known {
    pub(crate) counts: Counts,
    /// In order of code points.
    pub(crate) authors: Vec<String>,
    /// Each sample's place in `authors`.
    pub(crate) author_of: Vec<usize>,
    /// Each sample's work, numbered in order of author.
    pub(crate) work_of: Vec<usize>,
}

impl Known {
    pub(crate) fn new(counts: Counts) -> Result<Self> {
        let label = |sample: &Sample| {
            sample.label.clone().ok_or_else(|| AuthorshipError::NoLabel { id: sample.text.clone() })
        };
        let labels = counts.samples().iter().map(label).collect::<Result<Vec<_>>>()?;
        let (authors, author_of) = numbered(&labels);
        if let [author] = &authors[..] {
            return Err(AuthorshipError::OneAuthor { author: author.clone() });
        }
        let work_of = works(&counts, &author_of);
        Ok(Self { counts, authors, author_of, work_of })
    }

    pub(crate) fn rows(&self) -> Vec<usize> {
        (0..self.author_of.len()).collect()
    }

    /// The median number of terms in a sample.
    pub(crate) fn usual_length(&self) -> usize {
        let mut lengths: Vec<usize> =
            self.counts.samples().iter().map(|sample| sample.total).collect();
        lengths.sort_unstable();
        lengths.get(lengths.len() / 2).copied().unwrap_or(0)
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
    pub(crate) fn lone_authors(&self, consequence: &str) -> Option<Warning> {
        let authors = self.authors.iter().zip(self.works_by_author());
        let lone = authors.filter(|(_, works)| works.len() < 2).map(|(author, _)| author.clone());
        let trouble = format!("authors with a single work, {consequence}");
        let message = Warning::naming(WarningKind::Labels, lone.collect(), &trouble)?.message;
        Some(Warning::new(WarningKind::Labels, Vec::new(), message))
    }
}

/// The distinct `keys` in order, and each key's place among them.
pub(crate) fn numbered<K: Ord + Clone>(keys: &[K]) -> (Vec<K>, Vec<usize>) {
    let distinct = Vec::from_iter(BTreeSet::from_iter(keys.iter().cloned()));
    let places = keys.iter().map(|key| distinct.partition_point(|earlier| earlier < key)).collect();
    (distinct, places)
}

/// A work is the samples of one text, of its copies, and of an author's texts that the metadata
/// gives the same `work`.
fn works(counts: &Counts, author_of: &[usize]) -> Vec<usize> {
    let samples = counts.samples();
    let key = |row: usize| match samples[row].metadata.get(WORK).filter(|work| !work.is_empty()) {
        Some(work) => (author_of[row], true, work.as_str()),
        None => (author_of[row], false, samples[row].text.as_str()),
    };
    let (_, mut work_of) = numbered(&Vec::from_iter((0..samples.len()).map(key)));
    let row_of: BTreeMap<&str, usize> =
        samples.iter().map(|sample| sample.text.as_str()).zip(0..).collect();
    for copies in counts.warnings().iter().filter(|warning| warning.kind == WarningKind::Duplicate)
    {
        let rows = copies.texts.iter().filter_map(|id| row_of.get(id.as_str()));
        let joined: BTreeSet<usize> = rows.map(|&row| work_of[row]).collect();
        if let Some(&first) = joined.first() {
            work_of.iter_mut().filter(|work| joined.contains(work)).for_each(|work| *work = first);
        }
    }
    numbered(&work_of).1
}
