//! The options that turn texts, or stylo's table, into frequencies.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::ValueParser;
use serde::Serialize;
use siglum::Corpus;
use siglum::features::{CountSettings, Feature, FeatureMatrix, Sampling, VocabularySettings};
use siglum::formats::{read_frequency_table, read_word_list};
use siglum::report::Provenance;

use crate::context::{Context, usage_error};

const HEADING: &str = "Features";

#[derive(Debug, Args)]
pub(crate) struct CountArgs {
    /// What to count: words, lemmas, words:N or chars:N [default: words]
    #[arg(long, value_name = "KIND", help_heading = HEADING)]
    features: Option<Feature>,
    /// Cut each text into samples of N words, one after another
    #[arg(long, value_name = "N", value_parser = positive(), help_heading = HEADING)]
    sample_size: Option<usize>,
    /// Start a sample every N words, so that samples overlap
    #[arg(long, value_name = "N", value_parser = positive(), requires = "sample_size", help_heading = HEADING)]
    sample_step: Option<usize>,
    /// Draw N samples from each text as random bags of words
    #[arg(long, value_name = "N", value_parser = positive(), requires = "sample_size", help_heading = HEADING)]
    #[arg(conflicts_with = "sample_step")]
    random_samples: Option<usize>,
}

impl CountArgs {
    pub(crate) fn settings(&self, context: &Context) -> CountSettings {
        let mut settings = CountSettings::default();
        settings.feature = self.features.unwrap_or_default();
        settings.seed = context.seed;
        settings.sampling = match (self.sample_size, self.sample_step, self.random_samples) {
            (None, ..) => Sampling::Whole,
            (Some(words), Some(step), _) => Sampling::Overlapping { words, step },
            (Some(words), _, Some(samples)) => Sampling::Random { words, samples },
            (Some(words), None, None) => Sampling::Consecutive { words },
        };
        settings
    }
}

#[derive(Debug, Args)]
pub(crate) struct VocabularyArgs {
    /// Keep the N most frequent terms
    #[arg(long, value_name = "N", value_parser = positive(), help_heading = HEADING)]
    most_frequent: Option<usize>,
    /// Start from the term of this rank
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = 1, help_heading = HEADING)]
    start_rank: usize,
    /// Keep only terms that occur in this percentage of the texts
    #[arg(long, value_name = "PERCENT", value_parser = percentage, help_heading = HEADING)]
    culling: Option<f64>,
    /// Leave out the terms in this file, one a line
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    stop_words: Option<PathBuf>,
    /// Use the terms in this file, such as stylo's wordlist.txt, in its order
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    word_list: Option<PathBuf>,
}

impl VocabularyArgs {
    pub(crate) fn settings(&self, context: &Context) -> Result<VocabularySettings> {
        let read = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| read_word_list(path, &context.read_settings())).transpose()
        };
        let mut settings = VocabularySettings::default();
        settings.most_frequent = self.most_frequent;
        settings.start_rank = self.start_rank;
        settings.culling = self.culling.unwrap_or(settings.culling);
        settings.stop_words = read(&self.stop_words)?.unwrap_or_default();
        settings.word_list = read(&self.word_list)?;
        Ok(settings)
    }

    /// The lists that were read, for the record of the run.
    pub(crate) fn files(&self) -> Vec<&Path> {
        self.stop_words.iter().chain(&self.word_list).map(PathBuf::as_path).collect()
    }
}

#[derive(Debug, Args)]
pub(crate) struct MatrixArgs {
    /// Files or folders of texts
    #[arg(value_name = "INPUT", required_unless_present = "table")]
    inputs: Vec<PathBuf>,
    /// A table of frequencies, such as stylo's table_with_frequencies.txt, in place of texts
    #[arg(long, value_name = "FILE", conflicts_with_all = ["inputs", "CountArgs"])]
    pub(crate) table: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) counting: CountArgs,
    #[command(flatten)]
    pub(crate) terms: VocabularyArgs,
}

impl MatrixArgs {
    /// Runs a job on the texts, or on the table if there is one, and records the run.
    pub(crate) fn study<S: Serialize, T, E: Error + Send + Sync + 'static>(
        &self,
        context: &Context,
        settings: &S,
        on_texts: impl FnOnce(&Corpus, &S) -> Result<T, E>,
        on_table: impl FnOnce(&FeatureMatrix, &S) -> Result<T, E>,
    ) -> Result<(T, Provenance)> {
        let mut files = self.terms.files();
        let Some(path) = &self.table else {
            let corpus = context.corpus(&self.inputs)?;
            let found = context.busy("comparing", || on_texts(&corpus, settings))?;
            return Ok((found, context.provenance(settings, &[&corpus], &files)?));
        };
        if context.read_settings().metadata.is_some() {
            return Err(usage_error(
                "--metadata needs texts; with --table, name the texts Author_Title",
            ));
        }
        let table = read_frequency_table(path, &context.read_settings())?;
        files.push(path);
        let found = context.busy("comparing", || on_table(&table, settings))?;
        Ok((found, context.provenance(settings, &[], &files)?))
    }
}

pub(crate) fn positive() -> ValueParser {
    let parse = |typed: &str| typed.parse::<NonZeroUsize>().map(NonZeroUsize::get);
    ValueParser::new(move |typed: &str| parse(typed).map_err(|_| "give a whole number from 1 up"))
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}
