//! The texts whose authors are known, counted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ndarray::Array1;
use siglum_core::groups::numbered;
use siglum_core::{Diagnostic, Kind, Result, memory};
use siglum_features::{
    CountSettings, Counts, Feature, Runs, Sample, Sampling, Vocabulary, VocabularySettings,
};
use siglum_text::Corpus;

use crate::constants::SHORT_TEXT;
use crate::editions::{Terms, is_uneven, level};
use crate::roster::Roster;
use crate::style::{self, Sort, Source, Tally};

/// The column of the metadata that joins several files into one work.
const WORK: &str = "work";

pub(crate) struct Known {
    pub(crate) counts: Counts,
    pub(crate) roster: Roster,
    /// Each sample's runs of letters, if they are to be used.
    runs: Vec<Arc<Runs>>,
}

impl Known {
    /// Also counts the runs of letters in its `corpus`, if the samples are short and the caller chose no
    /// terms. Capitals are kept if the editions are alike in them.
    pub(crate) fn with_runs(
        mut self,
        corpus: &Corpus,
        counting: &CountSettings,
        terms: &VocabularySettings,
    ) -> Result<Self> {
        let is_free =
            counting.feature() == Feature::Style && *terms == VocabularySettings::default();
        let is_bag = matches!(counting.sampling, Sampling::Random { .. });
        if is_free && !is_bag && usual_length(&self.counts) <= SHORT_TEXT {
            self.runs = runs(corpus, &self.counts, true)?;
            let capitals = Array1::from_iter(self.runs.iter().flat_map(|runs| runs.capitals));
            let words = self.counts.samples().iter().map(|sample| sample.total as f64).collect();
            if is_uneven(capitals.view(), &words, &self.roster.author_of) {
                self.runs = runs(corpus, &self.counts, false)?;
            }
        }
        Ok(self)
    }

    /// The most frequent terms of the samples at `rows`, less what their editions differ in.
    pub(crate) fn level_terms(&self, rows: &[usize], asked: &VocabularySettings) -> Result<Terms> {
        let authors = Vec::from_iter(rows.iter().map(|&row| self.roster.author_of[row]));
        level(&self.counts, rows, &authors, asked)
    }

    pub(crate) fn source<'a>(
        &'a self,
        rows: &'a [usize],
        vocabulary: &'a Vocabulary,
    ) -> Source<'a> {
        Source { counts: &self.counts, rows, vocabulary }
    }

    /// Of every sample. Runs of letters hold punctuation and spelling, so they go if those do.
    pub(crate) fn tally(&self, vocabulary: &Vocabulary) -> Result<Tally> {
        let is_shared = !style::columns(vocabulary, Sort::Pair).is_empty();
        Ok(Tally::new(vocabulary, &self.counts)?.with_runs(if is_shared {
            &self.runs
        } else {
            &[]
        }))
    }

    pub(crate) fn new(counts: Counts) -> Result<Self> {
        let label = |sample: &Sample| sample.label.clone().ok_or_else(|| no_label(&sample.text));
        let labels = counts.samples().iter().map(label).collect::<Result<Vec<_>>>()?;
        let roster = Roster::new(&labels, &works(&counts, &labels), by_content(&counts))?;
        Ok(Self { counts, roster, runs: Vec::new() })
    }
}

/// The runs of letters in each sample that was counted from `corpus`.
pub(crate) fn runs(corpus: &Corpus, counts: &Counts, is_cased: bool) -> Result<Vec<Arc<Runs>>> {
    // A word brings up to about eight new runs, and each is held as a count and as part of a point.
    let words: usize = counts.samples().iter().map(|sample| sample.total.min(SHORT_TEXT)).sum();
    memory::require(
        words as u64 * 8 * 12,
        "counting runs of letters",
        "use fewer texts or samples",
    )?;
    Ok(Runs::count(corpus, counts.samples(), SHORT_TEXT, is_cased)?
        .into_iter()
        .map(Arc::new)
        .collect())
}

/// The median number of terms in a sample.
pub(crate) fn usual_length(counts: &Counts) -> usize {
    let mut lengths = Vec::from_iter(counts.samples().iter().map(|sample| sample.total));
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(0)
}

pub(crate) fn no_label(id: &str) -> Diagnostic {
    Diagnostic::data(format!("the known text {id:?} has no author"))
        .mend("name its file or row Author_Title, or give it a label in a metadata table")
        .about([id])
}

/// The rows of `counts` in an order that neither the names nor the order of the files can change.
pub(crate) fn by_content(counts: &Counts) -> Vec<usize> {
    let sketch = |row: usize| {
        let (distinct, squares) = (counts.terms(row))
            .fold((0_usize, 0_u128), |(terms, sum), (_, count)| {
                (terms + 1, sum + (count as u128).pow(2))
            });
        (counts.samples()[row].total, distinct, squares)
    };
    let sketches = Vec::from_iter((0..counts.samples().len()).map(sketch));
    let mut order = Vec::from_iter(0..sketches.len());
    order.sort_by_key(|&row| sketches[row]);
    for tied in order.chunk_by_mut(|&a, &b| sketches[a] == sketches[b]) {
        tied.sort_by_cached_key(|&row| BTreeSet::from_iter(counts.terms(row)));
    }
    order
}

/// A work is the samples of one text, of its copies, and of an author's texts that the metadata
/// gives the same `work`.
fn works(counts: &Counts, labels: &[String]) -> Vec<usize> {
    let samples = counts.samples();
    let key = |row: usize| match samples[row].metadata.get(WORK).filter(|work| !work.is_empty()) {
        Some(work) => (&labels[row], true, work.as_str()),
        None => (&labels[row], false, samples[row].text.as_str()),
    };
    let (_, mut work_of) = numbered((0..samples.len()).map(key));
    let row_of: BTreeMap<&str, usize> =
        samples.iter().map(|sample| sample.text.as_str()).zip(0..).collect();
    for copies in counts.warnings().iter().filter(|warning| warning.kind() == Kind::Duplicate) {
        let rows = copies.texts().iter().filter_map(|id| row_of.get(id.as_str()));
        let joined: BTreeSet<usize> = rows.map(|&row| work_of[row]).collect();
        if let Some(&first) = joined.first() {
            work_of.iter_mut().filter(|work| joined.contains(work)).for_each(|work| *work = first);
        }
    }
    work_of
}
