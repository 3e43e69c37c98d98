use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use siglum::Warning;
use siglum::reuse::{Feature, Method, TrainSettings, Training, Weights, train};

use crate::context::Context;
use crate::destination::Destination;
use crate::output::Present;
use crate::reuse_args::{HypothesisArgs, TextArgs};
use crate::sheet::{Sheet, row};

/// Fit the model of `align` to your own view of which passages came from where
#[derive(Debug, Args)]
#[command(
    after_help = "The hypothesis is a table of passages; units that it does not cite are not derived:
  target,source
  4:31-37,1:21-28
  9:23-27,8:34-9:1

Example:
  siglum train --source Mark.tsv --target Luke.tsv --hypothesis mine.csv --range 1-9 --save-model mine.json
  siglum align --source Mark.tsv --target Luke.tsv --model mine.json"
)]
pub(crate) struct Train {
    #[command(flatten)]
    texts: TextArgs,
    /// A table of passages, with the columns target and source
    #[arg(long, value_name = "FILE")]
    hypothesis: PathBuf,
    #[command(flatten)]
    scope: HypothesisArgs,
    /// Write the model here, for `siglum align --model`
    #[arg(long, value_name = "FILE")]
    save_model: Option<Destination>,
    /// ngrams, for any text, or lee, the model of Lee (2007) on lemmas
    #[arg(long, value_name = "NAME", default_value_t)]
    method: Method,
    /// Switch off all features but these: similarity, block, proximity, order
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Option<Vec<Feature>>,
}

impl Train {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = TrainSettings::default();
        settings.method = self.method;
        settings.features = self.features.unwrap_or(settings.features);
        settings.seed = context.seed;
        let texts = self.texts.load(context)?;
        let hypothesis = self.scope.read(&self.hypothesis, Some(&texts), context)?;
        let mut training = context
            .busy("training", || train(&texts.sources, &texts.target, &hypothesis, &settings))?;
        texts.add_warnings(&mut training.warnings)?;
        let settings = json!({ "train": settings, "hypothesis": self.scope.settings() });
        let provenance = texts.provenance(context, &settings, &[&self.hypothesis])?;
        if let Some(path) = &self.save_model {
            training.model.save(path)?;
        }
        context.present(&training, &provenance)
    }
}

impl Present for Training {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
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
        vec![Sheet::new(["weight", "chosen", "lowest", "highest"], weights).titled(title)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
