//! The settings that turn texts, or a finished table, into frequencies.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use ndarray::Array2;
use serde::{Deserialize, Deserializer, Serialize};
use siglum_core::{Diagnostic, Result, message, setting};
use siglum_features::{CountSettings, Feature, FeatureMatrix, Sampling, VocabularySettings};
use siglum_formats::{read_frequency_table, read_word_list};

use super::lenient;
use crate::study::Study;

/// What is counted, in what samples, and which terms are kept.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(next_help_heading = "Features")]
#[serde(default)]
#[non_exhaustive]
pub struct TermOptions {
    /// What to count: style (words, punctuation and pairs of small words), words, punctuation,
    /// lemmas, pos, grammar, or runs of N as words:N, chars:N, masked:N, lemmas:N or pos:N. Join
    /// several by +, as in words+chars:3. By default
    /// style for the model of evidence, and otherwise words.
    #[arg(long, value_name = "KIND")]
    #[serde(deserialize_with = "lenient::name")]
    pub features: Option<Feature>,
    /// Cuts each text into samples of so many words, one after another.
    #[arg(long, value_name = "N")]
    pub sample_size: Option<usize>,
    /// Starts a sample every so many words, so that samples overlap.
    #[arg(long, value_name = "N")]
    pub sample_step: Option<usize>,
    /// Draws so many samples from each text, as random bags of words.
    #[arg(long, value_name = "N")]
    pub random_samples: Option<usize>,
    /// How many of the most frequent terms to keep. The default depends on the method.
    #[arg(long, value_name = "N")]
    pub most_frequent: Option<usize>,
    /// The rank of the first term kept. 1 by default.
    #[arg(long, value_name = "N")]
    pub start_rank: Option<usize>,
    /// The percentage of the texts in which a term must occur.
    #[arg(long, value_name = "PERCENT", value_parser = lenient::percentage)]
    pub culling: Option<f64>,
    /// Terms to leave out, one a line.
    #[arg(long, value_name = "FILE")]
    pub stop_words: Option<TermList>,
    /// The terms to use, in their order, such as stylo's wordlist.txt.
    #[arg(long, value_name = "FILE")]
    pub word_list: Option<TermList>,
}

/// Words or n-grams. In JSON a string is a path, and an array the terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TermList {
    /// A file with one a line, such as stylo's `wordlist.txt`.
    Path(PathBuf),
    /// The terms themselves.
    Terms(Vec<String>),
}

/// Frequencies in place of texts. In JSON a string is a path, and an object the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FrequencyTable {
    /// A file such as stylo's `table_with_frequencies.txt`.
    Path(PathBuf),
    /// The table itself.
    Table(InlineTable),
}

/// A table in a request, laid out as the job `frequencies` gives it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a path or a table")]
#[non_exhaustive]
pub struct InlineTable {
    /// The texts' ids.
    pub ids: Vec<String>,
    /// The terms, by rank.
    pub terms: Vec<String>,
    /// A row for each text, with a number for each term.
    pub frequencies: Vec<Vec<f64>>,
}

impl TermOptions {
    pub(crate) fn settings(
        &self,
        study: &mut Study<'_>,
    ) -> Result<(CountSettings, VocabularySettings)> {
        let mut counting = CountSettings::default();
        counting.feature = self.features;
        (counting.sampling, counting.seed) = (self.sampling()?, study.shared.seed);
        counting.validate()?;
        if counting.feature() == Feature::Grammar {
            counting.parse_cache = parse_cache();
        }

        let mut terms = VocabularySettings::default();
        terms.most_frequent = self.most_frequent;
        terms.start_rank = self.start_rank.unwrap_or(terms.start_rank);
        terms.culling = self.culling.unwrap_or(terms.culling);
        terms.validate()?;
        let mut read =
            |list: &Option<TermList>| list.as_ref().map(|list| list.read(study)).transpose();
        terms.stop_words = read(&self.stop_words)?.unwrap_or_default();
        terms.word_list = read(&self.word_list)?;
        if matches!(counting.feature(), Feature::Words | Feature::WordNgrams(_)) {
            study.keep_hyphens_for(terms.word_list.as_deref().unwrap_or_default());
        }
        Ok((counting, terms))
    }

    /// The same for a method that counts words unless it is told otherwise.
    pub(crate) fn of_words(
        &self,
        study: &mut Study<'_>,
    ) -> Result<(CountSettings, VocabularySettings)> {
        Self { features: Some(self.features.unwrap_or_default()), ..self.clone() }.settings(study)
    }

    /// Whether any of the settings that need the texts themselves is given.
    pub(crate) fn counts(&self) -> bool {
        self.features.is_some()
            || self.sample_size.or(self.sample_step).or(self.random_samples).is_some()
    }

    fn sampling(&self) -> Result<Sampling> {
        match (self.sample_size, self.sample_step, self.random_samples) {
            (None, None, None) => Ok(Sampling::Whole),
            (Some(words), None, None) => Ok(Sampling::Consecutive { words }),
            (Some(words), Some(step), None) => Ok(Sampling::Overlapping { words, step }),
            (Some(words), None, Some(samples)) => Ok(Sampling::Random { words, samples }),
            (None, Some(_), _) => {
                Err(usage!("{} needs a length", sample_step; "give {}", sample_size))
            }
            (None, ..) => Err(usage!("{} need a length", random_samples; "give {}", sample_size)),
            _ => Err(usage!(
                "samples either overlap or are random";
                "give {} or {}", sample_step, random_samples
            )),
        }
    }
}

/// A cache that cannot be made costs time only, so work goes on without it.
pub(crate) fn parse_cache() -> Option<PathBuf> {
    let cache = siglum_core::store::cache_folder().join("parses");
    siglum_core::store::create_folder(&cache).is_ok().then_some(cache)
}

impl TermList {
    fn read(&self, study: &mut Study<'_>) -> Result<Vec<String>> {
        match self {
            Self::Path(path) => read_word_list(study.file(path)?, study.reading()),
            Self::Terms(terms) => Ok(terms.clone()),
        }
    }
}

impl FrequencyTable {
    pub(crate) fn read(&self, study: &mut Study<'_>) -> Result<FeatureMatrix> {
        let InlineTable { ids, terms, frequencies } = match self {
            Self::Path(path) => {
                return read_frequency_table(study.file(path)?, study.reading());
            }
            Self::Table(table) => table,
        };
        if let Some(row) = frequencies.iter().position(|row| row.len() != terms.len()) {
            let (row, found, terms) = (row + 1, frequencies[row].len(), terms.len());
            let problem = message!("row {row} of {} has {found} numbers", setting("table"));
            return Err(
                Diagnostic::data(problem).mend(format!("give one for each of the {terms} terms"))
            );
        }
        let values = Array2::from_shape_fn((frequencies.len(), terms.len()), |(row, term)| {
            frequencies[row][term]
        });
        FeatureMatrix::new(ids.clone(), terms.clone(), values)
    }
}

impl From<OsString> for TermList {
    fn from(path: OsString) -> Self {
        Self::Path(path.into())
    }
}

impl From<OsString> for FrequencyTable {
    fn from(path: OsString) -> Self {
        Self::Path(path.into())
    }
}

impl<'de> Deserialize<'de> for TermList {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        lenient::path_or(from, Self::Path, Self::Terms)
    }
}

impl<'de> Deserialize<'de> for FrequencyTable {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        lenient::path_or(from, Self::Path, Self::Table)
    }
}
