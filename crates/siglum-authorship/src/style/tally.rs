//! The counts of chosen terms.

use std::collections::HashMap;
use std::sync::Arc;

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::checkpoint;
use siglum_features::{Counts, Runs, Sample, Vocabulary};

use crate::numeric::{columns_of, totals};

/// So many rows stay in the cache while they are worked on.
const BLOCK: usize = 64;
/// A table does not say how long its texts were. Any length serves, since the strength is learnt.
const WORDS_OF_A_ROW: f64 = 2000.0;

/// A row for each sample.
#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) counts: Array2<f64>,
    /// The number of terms of any kind.
    pub(crate) lengths: Array1<f64>,
    pub(crate) words: Array1<f64>,
    /// The words that a sample adds to its text's other samples: fewer, where they overlap.
    pub(crate) fresh_words: Array1<f64>,
    pub(crate) notes: Vec<Note>,
}

/// What else is known of a sample.
#[derive(Clone, Default)]
pub(crate) struct Note {
    /// From the metadata's columns of these names, in lower case.
    pub(crate) genre: Option<Arc<str>>,
    pub(crate) edition: Option<Arc<str>>,
    /// Its marks of punctuation to a word, if the feature is style.
    pub(crate) marks: f64,
    runs: Option<Arc<Runs>>,
}

impl Note {
    fn of(sample: &Sample, marks: usize) -> Self {
        let [genre, edition] = ["genre", "edition"].map(|name| {
            let (_, value) =
                sample.metadata.iter().find(|(column, _)| column.eq_ignore_ascii_case(name))?;
            Some(value.trim().to_lowercase()).filter(|value| !value.is_empty()).map(Arc::from)
        });
        Self { genre, edition, marks: marks as f64 / sample.total as f64, runs: None }
    }
}

impl Tally {
    pub(crate) fn new(vocabulary: &Vocabulary, counts: &Counts) -> Result<Self> {
        let samples = counts.samples();
        // A random bag spans more words than it holds, and n-grams of letters outnumber the words.
        let words = |sample: &Sample| sample.words.len().min(sample.total) as f64;
        let mut of_text: HashMap<&str, (f64, f64)> = HashMap::new();
        for sample in samples {
            let (sampled, length) = of_text.entry(&sample.text).or_default();
            (*sampled, *length) = (*sampled + words(sample), length.max(sample.words.end as f64));
        }
        let fresh = |sample: &Sample| {
            let (sampled, length) = of_text[&*sample.text];
            words(sample) * (length / sampled).min(1.0)
        };
        Ok(Self {
            counts: vocabulary.counts(counts)?.into_values(),
            lengths: samples.iter().map(|sample| sample.total as f64).collect(),
            words: samples.iter().map(words).collect(),
            fresh_words: samples.iter().map(fresh).collect(),
            notes: (0..)
                .zip(samples)
                .map(|(row, sample)| Note::of(sample, counts.marks(row)))
                .collect(),
        })
    }

    /// The same with each sample's `runs` of letters, if there are any.
    pub(crate) fn with_runs(mut self, runs: &[Arc<Runs>]) -> Self {
        self.notes.iter_mut().zip(runs).for_each(|(note, runs)| note.runs = Some(Arc::clone(runs)));
        self
    }

    pub(crate) fn marks(&self) -> Array1<f64> {
        self.notes.iter().map(|note| note.marks).collect()
    }

    pub(crate) fn runs(&self) -> Option<Vec<&Runs>> {
        self.notes.iter().map(|note| note.runs.as_deref()).collect()
    }

    /// Its [`percentages`](Self::percentages) are the table's `values`.
    pub(crate) fn of_table(values: ArrayView2<'_, f64>) -> Self {
        let (counts, all) = (values.to_owned(), |value| Array1::from_elem(values.nrows(), value));
        let (words, fresh_words) = (all(WORDS_OF_A_ROW), all(WORDS_OF_A_ROW));
        Self {
            counts,
            lengths: all(100.0),
            words,
            fresh_words,
            notes: vec![Note::default(); values.nrows()],
        }
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let [lengths, words, fresh_words] =
            [&self.lengths, &self.words, &self.fresh_words].map(|all| all.select(Axis(0), rows));
        let notes = rows.iter().map(|&row| self.notes[row].clone()).collect();
        Self { counts: self.counts.select(Axis(0), rows), lengths, words, fresh_words, notes }
    }

    /// Some of its `columns`, and no runs of letters.
    pub(crate) fn only(&self, columns: &[usize]) -> Self {
        let [lengths, words, fresh_words] =
            [&self.lengths, &self.words, &self.fresh_words].map(Clone::clone);
        let notes = self.notes.iter().map(|note| Note { runs: None, ..note.clone() }).collect();
        Self { counts: columns_of(self.counts.view(), columns), lengths, words, fresh_words, notes }
    }

    /// Each term's percentage of all the samples of each of the `groups`.
    pub(crate) fn profiles(&self, groups: &[usize]) -> Array2<f64> {
        let lengths = totals(self.lengths.view().insert_axis(Axis(1)), groups);
        totals(self.counts.view(), groups) * 100.0 / lengths
    }

    /// Gives each block of samples to `work`, on all threads, and stacks its rows of this `width`.
    pub(crate) fn map_blocks(
        &self,
        width: usize,
        work: impl Fn(&Self) -> Array2<f64> + Sync,
    ) -> Array2<f64> {
        self.map_rows(&Vec::from_iter(0..self.lengths.len()), width, work)
    }

    /// The same for the samples at `rows`.
    pub(crate) fn map_rows(
        &self,
        rows: &[usize],
        width: usize,
        work: impl Fn(&Self) -> Array2<f64> + Sync,
    ) -> Array2<f64> {
        let mut all = Array2::zeros((rows.len(), width));
        let blocks =
            Vec::from_iter(all.axis_chunks_iter_mut(Axis(0), BLOCK).zip(rows.chunks(BLOCK)));
        blocks.into_par_iter().for_each(|(mut block, rows)| {
            checkpoint();
            block.assign(&work(&self.select(rows)));
        });
        all
    }

    /// The sum of what `work` gives for each block of samples, on all threads.
    pub(crate) fn sum_blocks(&self, work: impl Fn(&Self) -> Array2<f64> + Sync) -> Array2<f64> {
        let rows = Vec::from_iter(0..self.lengths.len());
        let sums: Vec<_> = rows.par_chunks(BLOCK).map(|rows| work(&self.select(rows))).collect();
        sums.into_iter().reduce(|sum, block| sum + block).unwrap_or_default()
    }

    /// Each term's share of each sample.
    pub(crate) fn rates(&self) -> Array2<f64> {
        &self.counts / &self.lengths.view().insert_axis(Axis(1))
    }

    /// The shares as percentages, as in stylo's table.
    pub(crate) fn percentages(&self) -> Array2<f64> {
        self.clone().into_percentages()
    }

    pub(crate) fn into_percentages(self) -> Array2<f64> {
        self.counts / self.lengths.insert_axis(Axis(1)) * 100.0
    }
}
