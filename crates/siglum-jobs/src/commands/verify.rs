use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_authorship::{
    AttributionModel, Verdict, Verification, VerificationMethod, VerificationSettings,
    VerifiedText, verify, verify_table,
};
use siglum_core::wording::how_much;
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_distance::Distance;
use siglum_features::Ranking;
use siglum_report::Report;

use super::classifier::{place_tables, ratios_table};
use super::material::Material;
use super::problems::{self, Problems};
use crate::finding::{Context, Present, as_its_result};
use crate::options::lenient;
use crate::outputs::{WRITTEN, writes};
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{FrequencyTable, Input, Table, TermOptions};

const IMPOSTERS: &str = "General Imposters (any of these selects it)";
/// The words of a sentence that fit across a terminal.
const OPENING: usize = 10;

/// Weigh the evidence that one author wrote a text.
///
/// The result is a likelihood ratio with a range, and the score is the probability at `prior_odds`.
/// By the method imposters, it is the share of trials in which the candidate is nearest.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum verify --known novels/ --candidate Dickens anonymous.txt
  siglum verify --known one.txt another.txt")]
#[serde(default)]
#[non_exhaustive]
pub struct Verify {
    /// The questioned texts.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// Texts by the candidate and by other authors. With no others, the evidence is weak.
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
    /// A model that attribute saved, in place of the known texts and their settings.
    #[arg(long, value_name = "MODEL")]
    pub model: Option<PathBuf>,
    /// A folder of problems in PAN's layout, in place of `inputs`. `known` then gives the other
    /// authors, who by default are those of the other problems.
    #[arg(long, value_name = "FOLDER")]
    pub problems: Option<PathBuf>,
    /// Their right answers, for AUC, c@1 and Cllr. By default any truth.txt in that folder.
    #[arg(long, value_name = "FILE")]
    pub truth: Option<PathBuf>,
    /// A file for each problem's score, as PAN's answers.txt.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub answers: Option<PathBuf>,
    /// The author to test. By default each in turn, and then one must outweigh the rest.
    #[arg(long, value_name = "AUTHOR")]
    pub candidate: Option<String>,
    /// The odds on the candidate before the text is read, such as 0.1 for 1 to 10. 1 by default.
    #[arg(long, value_name = "ODDS")]
    pub prior_odds: Option<f64>,
    /// evidence or imposters. By default evidence, or imposters if any of the next six is given.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub method: Option<VerificationMethod>,
    /// The number of trials. 100 by default.
    #[arg(long, value_name = "N", help_heading = IMPOSTERS)]
    pub trials: Option<usize>,
    /// The share of the terms that a trial draws. 0.1 by default.
    #[arg(long, value_name = "SHARE", help_heading = IMPOSTERS)]
    pub term_share: Option<f64>,
    /// The share of the imposters' texts that a trial draws. 0.5 by default.
    #[arg(long, value_name = "SHARE", help_heading = IMPOSTERS)]
    pub imposter_share: Option<f64>,
    /// A score of at least this accepts a candidate. 0.8 by default.
    #[arg(long, value_name = "SCORE", help_heading = IMPOSTERS)]
    pub accept: Option<f64>,
    /// A score below this rejects them. 0.2 by default.
    #[arg(long, value_name = "SCORE", help_heading = IMPOSTERS)]
    pub reject: Option<f64>,
    /// The distance of the trials. cosine-delta by default.
    #[arg(long, value_name = "NAME", help_heading = IMPOSTERS)]
    #[serde(deserialize_with = "lenient::name")]
    pub distance: Option<Distance>,
    /// What is counted, and which terms are kept.
    #[command(flatten)]
    #[serde(flatten)]
    pub terms: TermOptions,
}

impl Task for Verify {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let mut settings = VerificationSettings::default();
        settings.candidate.clone_from(&self.candidate);
        settings.prior_odds = self.prior_odds.unwrap_or(settings.prior_odds);
        if let Some(path) = &self.model {
            settings.validate()?;
            return self.by_model(path, study, &settings);
        }
        let shares = [self.term_share, self.imposter_share, self.accept, self.reject];
        let sets_imposters =
            self.trials.is_some() || self.distance.is_some() || shares.iter().any(Option::is_some);
        ensure!(
            !sets_imposters || self.method != Some(VerificationMethod::Evidence),
            "this method takes no {}, {}, {}, {}, {} or {}", trials, term_share, imposter_share, accept, reject, distance;
            "give {}", method = "imposters"
        );
        settings.method = self
            .method
            .or(sets_imposters.then_some(VerificationMethod::Imposters))
            .unwrap_or_default();
        settings.trials = self.trials.unwrap_or(settings.trials);
        settings.term_share = self.term_share.unwrap_or(settings.term_share);
        settings.imposter_share = self.imposter_share.unwrap_or(settings.imposter_share);
        settings.accept = self.accept.unwrap_or(settings.accept);
        settings.reject = self.reject.unwrap_or(settings.reject);
        settings.distance = self.distance.unwrap_or(settings.distance);
        settings.seed = study.shared.seed;
        (settings.counting, settings.terms) = self.terms.settings(study)?;
        settings.validate()?;
        ensure!(
            self.split_known.is_none() || (!self.known.is_empty() && self.problems.is_none()),
            "{} is for known texts beside questioned ones", split_known;
            "leave it out with tables or {}", problems
        );
        if let Some(folder) = &self.problems {
            ensure!(
                self.inputs.is_empty()
                    && self.prior_odds.is_none()
                    && self.candidate.is_none()
                    && self.table.is_none()
                    && self.known_table.is_none(),
                "each problem has its own text and candidate, at even odds";
                "leave out {}, {}, {} and any table", inputs, candidate, prior_odds
            );
            let Self { known, truth, answers, .. } = self;
            let batch = Problems { folder, known, truth, answers };
            let settings = settings.in_effect();
            let record = record(&settings).only_if(false, &["/candidate"]);
            return problems::run(&batch, record, study, settings);
        }
        ensure!(
            self.truth.is_none() && self.answers.is_none(),
            "{} and {} are for a batch", truth, answers;
            "give {}", problems
        );
        let (inputs, tables) = ([&self.known[..], &self.inputs], [&self.known_table, &self.table]);
        let (found, ranking) = match Material::tables(study, inputs, tables, &self.terms)? {
            Some([known, questioned]) => (verify_table(&known, &questioned, &settings)?, None),
            None => {
                let known = study.known(&self.known, &self.split_known)?;
                study.warn(self.lone_known_file());
                let questioned = study.corpus("inputs", &self.inputs)?;
                (verify(&known, &questioned, &settings)?, Some(Ranking::MeanFrequency))
            }
        };
        let record = Record::of_terms(&record(&settings.in_effect()), found.terms_used, ranking);
        Ok(Outcome::new(found, record.with("/split_known", &self.split_known)))
    }

    writes!(answers);
}

impl Verify {
    /// A shell turns `--known one/*` into one known file and further questioned ones.
    fn lone_known_file(&self) -> Option<Diagnostic> {
        let ([Input::Path(known)], [Input::Path(next), _, ..]) =
            (&self.known[..], &self.inputs[..])
        else {
            return None;
        };
        let hint =
            message!("give {} a folder, or repeat it before each known file", setting("known"));
        let warning = Diagnostic::new(
            Kind::Setting,
            "only this file is known, and those after it are questioned",
        );
        (known.is_file() && known.parent() == next.parent())
            .then(|| warning.in_file(known).mend(hint))
    }

    fn by_model(
        &self,
        path: &Path,
        study: &mut Study<'_>,
        settings: &VerificationSettings,
    ) -> Result<Outcome> {
        let Self { inputs, model, candidate, prior_odds, .. } = self.clone();
        ensure!(
            *self == Self { inputs, model, candidate, prior_odds, ..Self::default() },
            "a saved model has its own known texts and settings";
            "give only {}, {} and {} with {}", inputs, candidate, prior_odds, model
        );
        let model = AttributionModel::load(study.file(path)?)?;
        study.adopt_rules(model.word_rules(), "model")?;
        let found = model.verify(&*study.corpus("inputs", &self.inputs)?, settings)?;
        let fitted = model.settings();
        let record =
            record(settings).with("/counting", &fitted.counting).with("/terms", &fitted.terms);
        let record = Record::of_terms(&record, found.terms_used, Some(Ranking::MeanFrequency));
        Ok(Outcome::new(found, record))
    }
}

/// The settings, less those of a method that did not run.
fn record(settings: &VerificationSettings) -> Record {
    let is_imposters = settings.method == VerificationMethod::Imposters;
    let own =
        ["/trials", "/term_share", "/imposter_share", "/accept", "/reject", "/distance", "/seed"];
    Record::of(settings).only_if(is_imposters, &own).only_if(!is_imposters, &["/prior_odds"])
}

impl Present for Verification {
    as_its_result!();

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let mut tables = vec![candidates_table(self)];
        if self.method == VerificationMethod::Evidence {
            let terms = self.texts.iter().flat_map(|tested| {
                tested.terms.iter().map(|found| {
                    row![
                        &tested.text.id,
                        &found.term,
                        found.weight,
                        found.in_text,
                        found.in_candidate,
                        found.in_others
                    ]
                })
            });
            let columns = ["id", "term", "weight", "in_text", "in_candidate", "in_others"];
            tables.extend([
                Table::new("terms", columns, terms),
                sentences_table(self, usize::MAX),
                advice_table(self),
            ]);
            tables.extend(places_of(self));
            tables.extend(self.calibration.as_ref().and_then(ratios_table));
        }
        tables
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let mut tables = vec![candidates_table(self)];
        if self.method == VerificationMethod::Evidence {
            let terms = |tested: &VerifiedText, favour: bool| {
                let side = tested.terms.iter().filter(|found| (found.weight > 0.0) == favour);
                let named = side.take(6).map(|found| {
                    let usual = found.in_candidate.midpoint(found.in_others);
                    format!("{} “{}”", how_much(found.in_text, usual), found.term)
                });
                Vec::from_iter(named).join(", ")
            };
            tables.extend(places_of(self));
            let rows =
                self.texts.iter().filter(|tested| !tested.terms.is_empty()).map(move |tested| {
                    row![&tested.text.id, terms(tested, true), terms(tested, false)]
                });
            tables.push(
                Table::new("terms", ["id", "for", "against"], rows)
                    .titled("The words that weighed most on the first candidate"),
            );
            if self.texts.len() == 1 {
                tables.push(sentences_table(self, OPENING));
            }
            tables.push(advice_table(self));
        }
        tables
    }

    fn report(&self, _: &Context) -> Result<Report> {
        Ok(Report::verification(self))
    }
}

/// The best candidate of each text, and any other who is not rejected.
fn candidates_table(verified: &Verification) -> Table<'_> {
    let has_ratios = verified.method == VerificationMethod::Evidence;
    let rows = verified.texts.iter().flat_map(move |tested| {
        let ranked = tested.candidates.iter().enumerate();
        let shown = ranked.filter(|(rank, found)| *rank == 0 || found.verdict != Verdict::Rejected);
        shown.map(move |(_, found)| {
            let [low, high] = [0, 1].map(|end| found.log10_range.map(|range| range[end]));
            let (id, verdict) = (&tested.text.id, found.verdict.to_string());
            row![
                id,
                &found.author,
                found.score,
                verdict,
                found.log10_ratio,
                low,
                high,
                found.support.as_ref()
            ]
        })
    });
    let columns = ["id", "candidate", "score", "verdict", "log10_ratio", "low", "high", "support"];
    Table::new("candidates", columns, rows).with_last(4, has_ratios)
}

fn sentences_table(verified: &Verification, most_words: usize) -> Table<'_> {
    let rows = verified.texts.iter().flat_map(move |tested| {
        tested.sentences.iter().map(move |found| {
            let mut words = found.text.split(' ');
            let mut shown = Vec::from_iter(words.by_ref().take(most_words));
            shown.extend(words.next().map(|_| "…"));
            row![&tested.text.id, &found.reference, found.weight, shown.join(" ")]
        })
    });
    Table::new("sentences", ["id", "reference", "weight", "text"], rows)
        .titled("The sentences that weighed most, for and against")
}

fn advice_table(verified: &Verification) -> Table<'_> {
    let texts = verified.texts.iter();
    let rows = texts.filter_map(|tested| Some(row![&tested.text.id, tested.advice.as_ref()?]));
    Table::new("advice", ["id", "advice"], rows).titled("Where the material cannot tell")
}

fn places_of(verified: &Verification) -> [Table<'_>; 2] {
    place_tables(verified.texts.iter().map(|tested| (&tested.text.id, &tested.place)))
}
