//! The options that every command shares.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use siglum::{Corpus, ReadSettings};

use crate::destination::Destination;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Table,
    Json,
    Csv,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command", next_display_order = 900)]
pub(crate) struct Context {
    /// How to print the result [default: table, or as --output ends in .json or .csv]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write the result to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    pub(crate) output: Option<Destination>,
    /// A table of id, label and any groups, in place of labels from file names
    #[arg(long, global = true, value_name = "FILE")]
    metadata: Option<PathBuf>,
    /// The encoding of files that are not UTF-8, such as windows-1252
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<String>,
    /// The seed of every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print no progress and no warnings
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

impl Context {
    pub(crate) fn start_threads(&self) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        Ok(())
    }

    pub(crate) fn format(&self) -> Format {
        self.format.unwrap_or(match &self.output {
            Some(file) if file.has_extension("json") => Format::Json,
            Some(file) if file.has_extension("csv") => Format::Csv,
            _ => Format::Table,
        })
    }

    pub(crate) fn read_settings(&self) -> ReadSettings {
        let mut settings = ReadSettings::default();
        settings.encoding.clone_from(&self.encoding);
        settings.metadata.clone_from(&self.metadata);
        settings
    }

    /// Opens files and folders, with a progress bar for each pass over them.
    pub(crate) fn corpus(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Corpus> {
        let corpus = Corpus::open(paths, &self.read_settings())?;
        if !self.shows_progress() {
            return Ok(corpus);
        }
        let style = ProgressStyle::with_template("reading {bar:30} {pos}/{len} files")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(corpus.with_progress(move |done, total| {
            if bar.is_finished() {
                bar.reset();
            }
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            if done == total {
                bar.finish_and_clear();
            }
        }))
    }

    /// Runs `work` behind a spinner.
    pub(crate) fn busy<T>(&self, doing: &'static str, work: impl FnOnce() -> T) -> T {
        if !self.shows_progress() {
            return work();
        }
        let style = ProgressStyle::with_template("{msg} {spinner} {elapsed}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_message(doing);
        spinner.enable_steady_tick(Duration::from_millis(120));
        let result = work();
        spinner.finish_and_clear();
        result
    }

    fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }
}

/// An error in how the command was called, which exits with status 2.
pub(crate) fn usage_error(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}
