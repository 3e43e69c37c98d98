//! The arguments that `align`, `train` and `evaluate` share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::report::Provenance;
use siglum::reuse::{Hypothesis, HypothesisSettings};
use siglum::{Corpus, Text, Warning};

use crate::context::Context;

#[derive(Debug, Args)]
pub(crate) struct TextArgs {
    /// The text that was drawn on; for several, give more files or a folder
    #[arg(long, required = true, num_args = 1.., value_name = "INPUT")]
    pub(crate) source: Vec<PathBuf>,
    /// The text that drew on it
    #[arg(long, value_name = "FILE")]
    pub(crate) target: PathBuf,
}

pub(crate) struct Texts {
    pub(crate) sources: Vec<Text>,
    pub(crate) target: Text,
    corpora: [Corpus; 2],
}

#[derive(Debug, Args)]
pub(crate) struct HypothesisArgs {
    /// The part of the target that the table speaks for, such as 1:1-9:50 [default: all]
    #[arg(long)]
    range: Option<String>,
    /// Use only the table's rows that have this value, such as scholar=Bovon
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = column_and_value)]
    only: Vec<(String, String)>,
}

fn column_and_value(typed: &str) -> Result<(String, String), &'static str> {
    let (column, value) = typed.split_once('=').ok_or("write it as scholar=Bovon")?;
    Ok((column.trim().to_owned(), value.trim().to_owned()))
}

impl TextArgs {
    pub(crate) fn load(&self, context: &Context) -> Result<Texts> {
        let corpora = [context.corpus(&self.source)?, context.corpus([&self.target])?];
        let (sources, target) = rayon::join(|| corpora[0].load(), || corpora[1].load_one());
        Ok(Texts { sources: sources?, target: target?, corpora })
    }
}

impl Texts {
    /// Puts the warnings about the files before those of a result.
    pub(crate) fn add_warnings(&self, warnings: &mut Vec<Warning>) -> Result<()> {
        warnings.splice(0..0, [self.corpora[0].warnings()?, self.corpora[1].warnings()?].concat());
        Ok(())
    }

    pub(crate) fn provenance(
        &self,
        context: &Context,
        settings: &impl Serialize,
        other: &[&Path],
    ) -> Result<Provenance> {
        context.provenance(settings, &self.corpora.each_ref(), other)
    }
}

impl HypothesisArgs {
    pub(crate) fn settings(&self) -> HypothesisSettings {
        let mut settings = HypothesisSettings::default();
        settings.range.clone_from(&self.range);
        settings.only.clone_from(&self.only);
        settings
    }

    pub(crate) fn read(
        &self,
        path: &Path,
        texts: Option<&Texts>,
        context: &Context,
    ) -> Result<Hypothesis> {
        let (settings, reading) = (self.settings(), context.read_settings());
        Ok(match texts {
            Some(texts) => {
                Hypothesis::read(path, &texts.sources, &texts.target, &settings, &reading)?
            }
            None => Hypothesis::read_pairs(path, &settings, &reading)?,
        })
    }
}
