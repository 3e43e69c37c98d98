use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_authorship::{
    AttributedText, Attribution, AttributionModel, AttributionSettings, Calibration, Classifier,
    attribute_table,
};
use siglum_core::{Diagnostic, Result};
use siglum_distance::Distance;
use siglum_report::Report;

use super::classifier::{
    self, confusion_overview, confusion_table, place_tables, ratios_table, some_terms,
};
use super::material::Material;
use crate::finding::{Context, Present, as_its_result};
use crate::options::lenient;
use crate::outputs::{WRITTEN, writes};
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{FrequencyTable, Input, PriorOptions, Table, TermOptions};

/// Name the author of each questioned text, or say that it is none of the known ones.
///
/// A known text's author is its label: what precedes the first _ of its name, unless `metadata`
/// gives another.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum attribute --known corpora/federalist/known corpora/federalist/disputed
  siglum attribute --known novels/ --save-model novels.json
  siglum attribute --model novels.json anonymous.txt")]
#[serde(default)]
#[non_exhaustive]
pub struct Attribute {
    /// The questioned texts. With none, the model is only fitted and saved.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// Texts whose authors are known.
    #[arg(long, value_name = "INPUT")]
    pub known: Vec<Input>,
    /// Splits the known texts as `split` does the questioned ones. By default they stay whole.
    #[arg(long, value_name = "PART")]
    pub split_known: Option<String>,
    /// The known texts' frequencies or other figures, a row each named Author_Title, in place of
    /// `known`.
    #[arg(long, value_name = "FILE")]
    pub known_table: Option<FrequencyTable>,
    /// The same figures of the questioned texts, in place of `inputs`.
    #[arg(long, value_name = "FILE")]
    pub table: Option<FrequencyTable>,
    /// A saved model, in place of the known texts and their settings.
    #[arg(long, value_name = "MODEL")]
    pub model: Option<PathBuf>,
    /// A file for the fitted model.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub save_model: Option<PathBuf>,
    /// evidence, the default, which gives probabilities; linear; centroid; or delta, which takes
    /// the nearest known text as stylo does.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub classifier: Option<Classifier>,
    /// The distance of the classifier delta, which it implies. Burrows's Delta by default.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub distance: Option<Distance>,
    /// Who is likely before the texts are read.
    #[command(flatten)]
    #[serde(flatten)]
    pub beforehand: PriorOptions,
    /// What is counted, and which terms are kept.
    #[command(flatten)]
    #[serde(flatten)]
    pub terms: TermOptions,
}

/// A model that was only saved.
#[derive(Serialize)]
struct Saved {
    #[serde(skip)]
    model: AttributionModel,
    calibration: Calibration,
    warnings: Vec<Diagnostic>,
}

impl Task for Attribute {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        if self.table.is_some() || self.known_table.is_some() {
            ensure!(
                self.model.is_none() && self.save_model.is_none() && self.split_known.is_none(),
                "{}, {} and {} are for texts", model, save_model, split_known;
                "leave them out with tables"
            );
        }
        let (inputs, tables) = ([&self.known[..], &self.inputs], [&self.known_table, &self.table]);
        if let Some([known, questioned]) = Material::tables(study, inputs, tables, &self.terms)? {
            let settings = self.settings(study)?;
            let found = attribute_table(&known, &questioned, &settings)?;
            let record = classifier::record(&settings, found.terms_used, true);
            return Ok(Outcome::new(found, record));
        }
        let only_saves = self.inputs.is_empty() && self.save_model.is_some();
        ensure!(
            !only_saves || !study.shared.wants_report(),
            "a report needs questioned texts";
            "give {}", inputs
        );
        ensure!(
            !only_saves || (study.reading().split.is_none() && self.beforehand == PriorOptions::default()),
            "{}, {}, {} and {} are for questioned texts", split, complete, someone_else, prior;
            "give them with {}, and split known texts by {}", inputs, split_known
        );
        let questioned = |study: &mut Study<'_>| {
            (!only_saves).then(|| study.corpus("inputs", &self.inputs)).transpose()
        };
        let (questioned, model) = if let Some(path) = &self.model {
            let rest = Self { inputs: Vec::new(), model: None, ..self.clone() };
            ensure!(
                Self { beforehand: PriorOptions::default(), ..rest } == Self::default(),
                "a saved model has its own known texts and settings";
                "give only {}, and what you know beforehand, with {}", inputs, model
            );
            let saved =
                AttributionModel::load(study.file(path)?)?.with_prior(self.beforehand.prior()?)?;
            study.adopt_rules(saved.word_rules(), "model")?;
            (questioned(study)?, saved)
        } else {
            let settings = self.settings(study)?;
            let known = study.known(&self.known, &self.split_known)?;
            (questioned(study)?, AttributionModel::fit(&known, &settings)?)
        };
        study.outputs.write_by(&self.save_model, |path| model.save(path))?;
        let record = classifier::record(model.settings(), model.terms().len(), false)
            .with("/split_known", &self.split_known);
        Ok(match questioned {
            Some(corpus) => Outcome::new(model.attribute(&corpus)?, record),
            None => {
                let (calibration, warnings) =
                    (model.calibration().clone(), model.warnings().to_vec());
                Outcome::new(Saved { model, calibration, warnings }, record)
            }
        })
    }

    writes!(save_model);
}

impl Attribute {
    fn settings(&self, study: &mut Study<'_>) -> Result<AttributionSettings> {
        let mut settings =
            classifier::settings(study, self.classifier, self.distance, &self.terms)?;
        settings.prior = self.beforehand.prior()?;
        settings.validate()?;
        Ok(settings)
    }
}

impl Present for Attribution {
    as_its_result!();

    fn tables<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        self.overview(context).into_iter().chain(ratios_table(&self.calibration)).collect()
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let terms = |judged: &AttributedText, more: bool| {
            let favouring = judged.evidence.iter().filter(|term| term.weight > 0.0);
            some_terms(
                favouring
                    .filter(|term| (term.in_text > term.in_runner_up) == more)
                    .map(|term| &term.term),
            )
        };
        let evidence = self
            .verdicts()
            .iter()
            .map(move |judged| row![&judged.text.id, terms(judged, true), terms(judged, false)]);
        let mut tables = vec![verdicts_table("texts", &self.texts, &self.calibration)];
        if !self.whole_texts.is_empty() {
            let whole = verdicts_table("whole_texts", &self.whole_texts, &self.calibration);
            tables.push(whole.titled("Each text as a whole"));
        }
        if self.classifier == Classifier::Evidence {
            tables.extend(place_tables(
                self.verdicts().iter().map(|judged| (&judged.text.id, &judged.place)),
            ));
        }
        tables.extend([
            Table::new("evidence", ["id", "uses more than the runner-up", "uses less"], evidence)
                .titled("The words that weighed most for the nearest author"),
            calibration_table(&self.calibration, self.prior.is_some()),
            authors_table(&self.calibration),
        ]);
        tables
    }

    fn report(&self, _: &Context) -> Result<Report> {
        Ok(Report::attribution(self))
    }
}

impl Present for Saved {
    fn result(&self) -> &dyn std::any::Any {
        &self.model
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn warnings_mut(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.warnings
    }

    fn summary(&self) -> String {
        format!("A model of {} authors was saved.", self.model.authors().len())
    }

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let found = &self.calibration;
        let tables = [
            calibration_table(found, false),
            confusion_table(&found.confusion),
            authors_table(found),
        ];
        tables.into_iter().chain(ratios_table(found)).collect()
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let found = &self.calibration;
        vec![
            calibration_table(found, false),
            confusion_overview(&found.confusion),
            authors_table(found),
        ]
    }
}

fn calibration_table(found: &Calibration, has_prior: bool) -> Table<'_> {
    let when = if has_prior { " without your prior" } else { "" };
    let rows = found.threshold.map(|threshold| row![threshold, found.named, found.refused]);
    Table::new("calibration", ["threshold", "present_named", "absent_refused"], rows).titled(
        format!("The score that a verdict needs{when}, and how it did on known texts held out"),
    )
}

fn authors_table(found: &Calibration) -> Table<'_> {
    let tested = found.by_author.iter().filter(|_| found.threshold.is_some());
    let rows = tested.map(|test| row![&test.author, test.held_out, test.named, test.refused]);
    Table::new("self_test", ["author", "held_out", "present_named", "absent_refused"], rows)
        .titled("The same for each author")
}

fn verdicts_table<'a>(
    name: &'static str,
    texts: &'a [AttributedText],
    calibration: &'a Calibration,
) -> Table<'a> {
    let has_probabilities = texts.iter().any(|judged| judged.someone_else.is_some());
    let rows = texts.iter().map(move |judged| {
        let (first, second) = (&judged.candidates[0], &judged.candidates[1]);
        let verdict = judged.verdict(calibration);
        row![
            &judged.text.id,
            verdict,
            &first.author,
            first.score,
            &second.author,
            first.margin,
            first.probability,
            judged.someone_else
        ]
    });
    let columns =
        ["id", "verdict", "nearest", "score", "runner_up", "margin", "probability", "someone_else"];
    Table::new(name, columns, rows).with_last(2, has_probabilities)
}
