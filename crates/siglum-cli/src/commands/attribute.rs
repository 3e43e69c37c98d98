use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::Warning;
use siglum::authorship::{AttributedText, Attribution, AttributionModel, Calibration};
use siglum::report::Report;

use crate::authorship_args::{ClassifierArgs, confusion_sheet, some_terms};
use crate::context::{Context, usage_error};
use crate::destination::Destination;
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Sheet, row};

/// Name the author of each questioned text, or say that it is none of the known ones
///
/// A known text's author is what precedes the first _ of its file's name, or its label in --metadata.
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum attribute --known corpora/federalist/known corpora/federalist/disputed
  siglum attribute --known novels/ --save-model novels.json
  siglum attribute --model novels.json anonymous.txt")]
pub(crate) struct Attribute {
    /// Files or folders of questioned texts
    #[arg(value_name = "INPUT", required_unless_present = "save_model")]
    inputs: Vec<PathBuf>,
    /// A file or folder of texts whose authors are known; may be repeated
    #[arg(long, value_name = "INPUT", required_unless_present = "model")]
    known: Vec<PathBuf>,
    /// A saved model, in place of the known texts
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["known", "save_model", "classifier", "distance", "CountArgs", "VocabularyArgs"])]
    model: Option<PathBuf>,
    /// Save the fitted model to this file
    #[arg(long, value_name = "FILE")]
    save_model: Option<Destination>,
    #[command(flatten)]
    classifier: ClassifierArgs,
    #[command(flatten)]
    report: ReportArgs,
}

/// What is printed when a model is only saved.
#[derive(Serialize)]
struct Fitted<'a> {
    calibration: &'a Calibration,
    warnings: &'a [Warning],
}

impl Attribute {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        if self.inputs.is_empty() && self.report.wanted() {
            return Err(usage_error("a report needs questioned texts"));
        }
        let open =
            |paths: &[PathBuf]| (!paths.is_empty()).then(|| context.corpus(paths)).transpose();
        let questioned = open(&self.inputs)?;
        let (mut files, mut known) = (self.classifier.terms.files(), None);
        let model = if let Some(path) = &self.model {
            files.push(path);
            AttributionModel::load(path)?
        } else {
            let (corpus, settings) =
                (known.insert(context.corpus(&self.known)?), self.classifier.settings(context)?);
            context.busy("learning the authors", || AttributionModel::fit(corpus, &settings))?
        };
        if let Some(path) = &self.save_model {
            model.save(path)?;
        }
        let found = questioned.as_ref().map(|corpus| model.attribute(corpus)).transpose()?;
        let corpora = Vec::from_iter(known.iter().chain(&questioned));
        let provenance = context.provenance(model.settings(), &corpora, &files)?;
        match found {
            Some(found) => {
                self.report.write(context, &provenance, || Ok(Report::attribution(&found)))?;
                context.present(&found, &provenance)
            }
            None => context.present(
                &Fitted { calibration: model.calibration(), warnings: model.warnings() },
                &provenance,
            ),
        }
    }
}

impl Present for Attribution {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let verdicts = self.texts.iter().map(|judged| {
            let (first, second) = (&judged.candidates[0], &judged.candidates[1]);
            let verdict = judged.author.as_deref().unwrap_or(self.calibration.abstention());
            row![&judged.text.id, verdict, &first.author, first.score, &second.author, first.margin]
        });
        let terms = |judged: &AttributedText, more: bool| {
            let favouring = judged.evidence.iter().filter(|term| term.weight > 0.0);
            some_terms(
                favouring
                    .filter(|term| (term.in_text > term.in_runner_up) == more)
                    .map(|term| &term.term),
            )
        };
        let evidence = self
            .texts
            .iter()
            .map(|judged| row![&judged.text.id, terms(judged, true), terms(judged, false)]);
        vec![
            Sheet::new(["id", "verdict", "nearest", "score", "runner_up", "margin"], verdicts),
            Sheet::new(["id", "uses more than the runner-up", "uses less"], evidence)
                .titled("The words that weighed most for the nearest author"),
            calibration_sheet(&self.calibration),
        ]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Present for Fitted<'_> {
    fn summary(&self) -> String {
        format!("A model of {} authors was saved.", self.calibration.confusion.authors.len())
    }

    fn sheets(&self) -> Vec<Sheet> {
        vec![calibration_sheet(self.calibration), confusion_sheet(&self.calibration.confusion)]
    }

    fn warnings(&self) -> &[Warning] {
        self.warnings
    }
}

fn calibration_sheet(found: &Calibration) -> Sheet {
    let rows = found.threshold.map(|threshold| row![threshold, found.named, found.refused]);
    Sheet::new(["threshold", "present_named", "absent_refused"], rows)
        .titled("The score that a verdict needs, and how it did on known texts held out")
}
