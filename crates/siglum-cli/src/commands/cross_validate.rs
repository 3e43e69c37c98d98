use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{CrossValidation, CrossValidationSettings, cross_validate};
use siglum::report::Report;

use crate::authorship_args::{ClassifierArgs, confusion_sheet};
use crate::context::{Context, Format};
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Sheet, row};

/// Test how often attribution is right on texts whose authors are known
///
/// Whole works are held out in turn. To keep several files together, give them the same value in a
/// column `work` of --metadata.
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum cross-validate corpora/federalist/known
  siglum cross-validate novels/ --sample-size 5000 --classifier delta --most-frequent 500")]
pub(crate) struct CrossValidate {
    /// Files or folders of texts whose authors are known
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The number of folds; as many as there are works, or more, holds out each alone
    #[arg(long, value_name = "N", default_value_t = CrossValidationSettings::default().folds)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(2..))]
    folds: usize,
    #[command(flatten)]
    classifier: ClassifierArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(serde::Serialize)]
struct Output {
    #[serde(flatten)]
    found: CrossValidation,
    #[serde(skip)]
    every_text: bool,
}

impl CrossValidate {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = CrossValidationSettings::default();
        (settings.attribution, settings.folds) = (self.classifier.settings(context)?, self.folds);
        let corpus = context.corpus(&self.inputs)?;
        let found = context.busy("testing", || cross_validate(&corpus, &settings))?;
        let provenance =
            context.provenance(&settings, &[&corpus], &self.classifier.terms.files())?;
        self.report.write(context, &provenance, || Ok(Report::cross_validation(&found)))?;
        context.present(&Output { found, every_text: context.format() == Format::Csv }, &provenance)
    }
}

impl Present for Output {
    fn summary(&self) -> String {
        self.found.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let texts = self.found.texts.iter().filter(|held| self.every_text || !held.is_right());
        let rows = texts
            .map(|held| row![&held.text.id, held.text.label.as_ref(), &held.nearest, held.fold]);
        vec![
            Sheet::new(["id", "author", "nearest", "fold"], rows).titled("The mistakes"),
            confusion_sheet(&self.found.confusion),
        ]
    }

    fn warnings(&self) -> &[Warning] {
        &self.found.warnings
    }
}
