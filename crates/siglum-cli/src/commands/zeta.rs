use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{self, ZetaSettings, zeta};
use siglum::features::Feature;
use siglum::report::Report;

use crate::context::Context;
use crate::feature_args::positive;
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Sheet, row};

/// Find the words that one group of texts prefers and avoids, by Craig's Zeta
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum zeta corpora/federalist --primary Hamilton --secondary Madison
  siglum zeta novels/ --metadata novels.csv --group-by gender --primary female")]
pub(crate) struct Zeta {
    /// Files or folders of texts
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The group to study
    #[arg(long, value_name = "GROUP")]
    primary: String,
    /// The group to compare it with [default: all other groups]
    #[arg(long, value_name = "GROUP")]
    secondary: Option<String>,
    /// The column of --metadata that gives the groups [default: the labels]
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// The words in a segment
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = ZetaSettings::default().segment)]
    segment: usize,
    /// The most terms in each of the two lists
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = ZetaSettings::default().list_length)]
    list_length: usize,
    /// What to count: words, lemmas, words:N or chars:N
    #[arg(long, value_name = "KIND", default_value_t)]
    features: Feature,
    #[command(flatten)]
    report: ReportArgs,
}

impl Zeta {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = ZetaSettings::default();
        (settings.secondary, settings.group_by) = (self.secondary, self.group_by);
        (settings.segment, settings.list_length) = (self.segment, self.list_length);
        settings.feature = self.features;
        let corpus = context.corpus(&self.inputs)?;
        let found = zeta(&corpus, &self.primary, &settings)?;
        let mut record = serde_json::to_value(&settings)?;
        record["primary"] = self.primary.into();
        let provenance = context.provenance(&record, &[&corpus], &[])?;
        self.report.write(context, &provenance, || Ok(Report::zeta(&found)))?;
        context.present(&found, &provenance)
    }
}

impl Present for authorship::Zeta {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let lists = [("preferred", &self.preferred), ("avoided", &self.avoided)];
        let rows = lists.into_iter().flat_map(|(list, terms)| {
            terms
                .iter()
                .map(move |term| row![list, &term.term, term.zeta, term.primary, term.secondary])
        });
        vec![Sheet::new(["list", "term", "zeta", "primary", "secondary"], rows)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
