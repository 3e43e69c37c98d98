use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::json;
use siglum_core::Result;
use siglum_reuse::{Feature, Hypothesis, Method, TrainSettings, Training, Weights, train};

use super::sides::{self, hypothesis_settings};
use crate::finding::{Context, Present, as_its_result};
use crate::options::lenient;
use crate::outputs::{WRITTEN, writes};
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{Input, Table};

/// Fit the model of alignment to your own view of which passages came from where.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(
    after_help = "The hypothesis is a table of passages; units that it does not cite are not derived:
  target,source
  4:31-37,1:21-28
  9:23-27,8:34-9:1

Example:
  siglum train --source Mark.tsv --target Luke.tsv --hypothesis mine.csv --range 1-9 --save-model mine.json
  siglum align --source Mark.tsv --target Luke.tsv --model mine.json"
)]
#[serde(default)]
#[non_exhaustive]
pub struct Train {
    /// The texts that were drawn on.
    #[arg(long, value_name = "TEXT", required = true, num_args = 1..)]
    pub source: Vec<Input>,
    /// The one text that drew on them.
    #[arg(long, value_name = "TEXT", required = true)]
    pub target: Option<Input>,
    /// A table of passages, with the columns target and source, or the decisions that a report saved.
    #[arg(long, value_name = "TABLE", required = true)]
    pub hypothesis: Option<PathBuf>,
    /// The part of the target that the table speaks for, such as 1:1-9:50. All of it by default.
    #[arg(long, value_name = "RANGE")]
    pub range: Option<String>,
    /// Uses only the table's rows that have this value, such as scholar=Bovon.
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = lenient::pair::<String>)]
    pub only: Vec<(String, String)>,
    /// ngrams, the default, which suits any text, or lee, the model of Lee (2007) on lemmas.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub method: Option<Method>,
    /// The only features that stay switched on, of similarity, block, proximity and order.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[serde(deserialize_with = "lenient::names")]
    pub features: Vec<Feature>,
    /// A file for the fitted model.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub save_model: Option<PathBuf>,
}

impl Task for Train {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let mut settings = TrainSettings::default();
        (settings.method, settings.seed) = (self.method.unwrap_or_default(), study.shared.seed);
        if !self.features.is_empty() {
            settings.features.clone_from(&self.features);
        }
        let table = self
            .hypothesis
            .as_ref()
            .ok_or_else(|| usage!("there is nothing to train on"; "give {}", hypothesis))?;
        let (table, scope) = (study.file(table)?, hypothesis_settings(&self.range, &self.only));
        let texts = sides::load(study, &self.source, &self.target)?;
        let (sources, target) = sides::split(&texts);
        let hypothesis = Hypothesis::read(table, sources, target, &scope, study.reading())?;
        let training = train(sources, target, &hypothesis, &settings)?;
        study.outputs.write_by(&self.save_model, |path| training.model.save(path))?;
        Ok(Outcome::new(training, Record::of(&json!({ "train": settings, "hypothesis": scope }))))
    }

    writes!(save_model);
}

impl Present for Training {
    as_its_result!();

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let weight = |name: &str, of: fn(Weights) -> f64| {
            let chosen = of(self.model.weights());
            let tied = || self.tied.iter().map(|model| of(model.weights()));
            row![name, chosen, tied().fold(chosen, f64::min), tied().fold(chosen, f64::max)]
        };
        let weights = [
            weight("threshold", |weights| weights.threshold),
            weight("block", |weights| weights.block),
            weight("proximity", |weights| weights.proximity),
            weight("order", |weights| weights.order),
        ];
        let title = "Weights, and the range of those that fit as well";
        vec![
            Table::new("weights", ["weight", "chosen", "lowest", "highest"], weights).titled(title),
        ]
    }
}
