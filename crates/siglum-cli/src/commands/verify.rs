use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{Verdict, Verification, VerificationSettings, verify};
use siglum::distance::Distance;
use siglum::report::Report;

use crate::context::Context;
use crate::feature_args::{CountArgs, VocabularyArgs, positive};
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Sheet, row};

/// Test whether one author wrote a text, by the General Imposters method
///
/// The score is the share of trials in which the candidate is nearer than all the imposters drawn.
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum verify --known novels/ --candidate Dickens anonymous.txt")]
pub(crate) struct Verify {
    /// Files or folders of questioned texts
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A file or folder of texts by the candidate and the imposters; may be repeated
    #[arg(long, required = true, value_name = "INPUT")]
    known: Vec<PathBuf>,
    /// The author to test [default: each in turn]
    #[arg(long, value_name = "AUTHOR")]
    candidate: Option<String>,
    /// The number of trials
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = defaults().trials)]
    trials: usize,
    /// The share of the terms that a trial draws
    #[arg(long, value_name = "SHARE", default_value_t = defaults().term_share)]
    term_share: f64,
    /// The share of the imposters' texts that a trial draws
    #[arg(long, value_name = "SHARE", default_value_t = defaults().imposter_share)]
    imposter_share: f64,
    /// Accept a candidate with at least this score
    #[arg(long, value_name = "SCORE", default_value_t = defaults().accept)]
    accept: f64,
    /// Reject a candidate below this score
    #[arg(long, value_name = "SCORE", default_value_t = defaults().reject)]
    reject: f64,
    /// The distance; see `siglum distances --help`
    #[arg(long, value_name = "NAME", default_value_t = defaults().distance)]
    distance: Distance,
    #[command(flatten)]
    counting: CountArgs,
    #[command(flatten)]
    terms: VocabularyArgs,
    #[command(flatten)]
    report: ReportArgs,
}

fn defaults() -> VerificationSettings {
    VerificationSettings::default()
}

impl Verify {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = defaults();
        (settings.candidate, settings.trials) = (self.candidate, self.trials);
        (settings.term_share, settings.imposter_share) = (self.term_share, self.imposter_share);
        (settings.accept, settings.reject) = (self.accept, self.reject);
        (settings.distance, settings.seed) = (self.distance, context.seed);
        settings.counting = self.counting.settings(context);
        settings.terms = self.terms.settings(context)?;
        let (known, questioned) = (context.corpus(&self.known)?, context.corpus(&self.inputs)?);
        let found = context.busy("testing", || verify(&known, &questioned, &settings))?;
        let provenance =
            context.provenance(&settings, &[&known, &questioned], &self.terms.files())?;
        self.report.write(context, &provenance, || Ok(Report::verification(&found)))?;
        context.present(&found, &provenance)
    }
}

impl Present for Verification {
    fn summary(&self) -> String {
        self.summary()
    }

    /// The best candidate of each text, and any other who is not rejected.
    fn sheets(&self) -> Vec<Sheet> {
        let rows = self.texts.iter().flat_map(|tested| {
            let ranked = tested.candidates.iter().enumerate();
            (ranked.filter(|(rank, found)| *rank == 0 || found.verdict != Verdict::Rejected)).map(
                |(_, found)| {
                    row![&tested.text.id, &found.author, found.score, found.verdict.to_string()]
                },
            )
        });
        vec![Sheet::new(["id", "candidate", "score", "verdict"], rows)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
