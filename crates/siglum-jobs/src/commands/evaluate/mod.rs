mod printed;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Result, job, message};
use siglum_reuse::{
    CitedLink, Evaluation, Hypothesis, HypothesisSettings, Measure, Ranking, RecallAt,
    SpanEvaluation, SpanPair, evaluate, evaluate_spans,
};
use siglum_text::read_to_string;
use siglum_validity::{McNemar, mcnemar};

use self::printed::Printed;
use super::sides::{self, hypothesis_settings};
use crate::finding::{Context, Present, as_its_result, holds_result};
use crate::options::lenient;
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{Input, Table};

/// Score the result of an alignment or a search against the right answers.
///
/// For links, the table of answers has the columns target and source: either one pair of units a
/// row or, if the texts are given, passages as for training. For spans it has source_id,
/// source_start, source_end, target_id, target_start and target_end. The table of decisions that a
/// report saves will do for either.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Example:
  siglum align --source Mark.tsv --target Luke.tsv --format json --output links.json
  siglum evaluate links.json --gold mine.tsv --source Mark.tsv --target Luke.tsv")]
#[serde(default)]
#[non_exhaustive]
pub struct Evaluate {
    /// The JSON or the CSV of an alignment or a search, or any table of links.
    #[arg(value_name = "RESULT", required = true)]
    pub result: Option<PathBuf>,
    /// The table of right answers.
    #[arg(long, value_name = "TABLE", required = true)]
    pub gold: Option<PathBuf>,
    /// The sources, if the table cites passages.
    #[arg(long, value_name = "TEXT", num_args = 1..)]
    pub source: Vec<Input>,
    /// The target, likewise.
    #[arg(long, value_name = "TEXT")]
    pub target: Option<Input>,
    /// The part of the target that the table speaks for, such as 1:1-9:50. All of it by default.
    #[arg(long, value_name = "RANGE")]
    pub range: Option<String>,
    /// Uses only the table's rows that have this value, such as scholar=Bovon.
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = lenient::pair::<String>)]
    pub only: Vec<(String, String)>,
    /// A second result, to be compared with the first by McNemar's test. It needs the texts.
    #[arg(long, value_name = "RESULT")]
    pub against: Option<PathBuf>,
    /// For a search, the numbers of matches at which to give the recall. By default 10, 100 and so
    /// on, and all.
    #[arg(long, value_name = "K", value_delimiter = ',')]
    pub at: Vec<usize>,
}

#[derive(Serialize)]
struct LinkScores {
    #[serde(flatten)]
    evaluation: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    mcnemar: Option<McNemar>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    recall_at: Vec<RecallAt>,
}

#[derive(Serialize)]
struct SpanScores {
    #[serde(flatten)]
    evaluation: SpanEvaluation,
    recall_at: Vec<RecallAt>,
}

impl Task for Evaluate {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let (Some(result), Some(gold)) = (&self.result, &self.gold) else {
            return Err(usage!("there is nothing to compare"; "give {} and {}", result, gold));
        };
        ensure!(!self.at.contains(&0), "no match is read"; "give {} numbers from 1 up", at);
        let scope = hypothesis_settings(&self.range, &self.only);
        for path in [result, gold].into_iter().chain(&self.against) {
            study.file(path)?;
        }
        let content = read_to_string(gold, study.reading())?;
        let has = |columns| siglum_text::Table::parse(gold, &content, &[columns]).is_ok();
        let printed = Printed::read(result, study.reading())?;
        // Decisions have both references and spans, and only a search has spans to compare.
        let by_units = has("decision") && (!printed.is_ranked() || self.target.is_some());
        if by_units || !has("source_start|target_start") {
            return Ok(Outcome::new(
                self.score_links(study, (result, printed), gold, &scope)?,
                Record::of(&scope),
            ));
        }
        ensure!(
            self.against.is_none() && scope == HypothesisSettings::default(),
            "the gold file has spans";
            "leave out {}, {} and {}, which are for links", against, range, only
        );
        let found = printed.spans().ok_or_else(|| {
            let problem = format!("it has links, but {} has spans", gold.display());
            Diagnostic::data(problem)
                .in_file(result)
                .mend(message!("score the result of {}", job("search")))
        })?;
        let gold = SpanPair::read(gold, study.reading())?;
        let evaluation = evaluate_spans(&found, &gold)?;
        let recall_at = self.recall(&evaluation.ranking, found.len());
        Ok(Outcome::new(SpanScores { evaluation, recall_at }, Record::of(&scope)))
    }
}

impl Evaluate {
    fn recall(&self, ranking: &Ranking, matches: usize) -> Vec<RecallAt> {
        let tens = std::iter::successors(Some(10_usize), |k| k.checked_mul(10));
        let usual = Vec::from_iter(tens.take_while(|&k| k < matches).chain([matches]));
        (if self.at.is_empty() { &usual } else { &self.at })
            .iter()
            .map(|&k| ranking.at(k))
            .collect()
    }

    fn score_links(
        &self,
        study: &mut Study<'_>,
        (result, printed): (&Path, Printed),
        gold: &Path,
        scope: &HypothesisSettings,
    ) -> Result<LinkScores> {
        let reading = study.reading();
        let gold = if self.source.is_empty() && self.target.is_none() {
            ensure!(
                self.against.is_none() && self.range.is_none(),
                "{} and {} need the texts", against, range;
                "give {} and {}", source, target
            );
            Hypothesis::read_pairs(gold, &scope.only, reading)?
        } else {
            let texts = sides::load(study, &self.source, &self.target)?;
            let (sources, target) = sides::split(&texts);
            Hypothesis::read(gold, sources, target, scope, reading)?
        };
        let score = |path: &Path, links: Vec<CitedLink>| {
            evaluate(links, &gold).map_err(|error| error.in_file(path))
        };
        let is_ranked = printed.is_ranked();
        ensure!(
            is_ranked || self.at.is_empty(),
            "links are not ranked";
            "leave out {}, or score the result of a search", at
        );
        let matches = printed.links(result)?;
        let recall_at =
            is_ranked.then(|| self.recall(&Ranking::of_links(&matches, &gold), matches.len()));
        let evaluation = score(result, matches.into_iter().flatten().collect())?;
        let other = self
            .against
            .as_deref()
            .map(|path| score(path, Printed::read(path, reading)?.links(path)?.concat()));
        let other = other.transpose()?;
        let discordant = other.map(|other| evaluation.discordant(&other)).transpose()?;
        let mcnemar = discordant.map(|(only_first, only_second)| mcnemar(only_first, only_second));
        Ok(LinkScores { evaluation, mcnemar, recall_at: recall_at.unwrap_or_default() })
    }
}

impl Present for LinkScores {
    holds_result!(evaluation);

    fn summary(&self) -> String {
        let agreement = self
            .evaluation
            .agreement
            .map(|share| format!(" Agreement on what is derived: {share:.3}."));
        self.evaluation.summary() + &agreement.unwrap_or_default()
    }

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let Evaluation { source, align, pairs, .. } = &self.evaluation;
        let measure = |(name, measure): (&str, &Measure)| {
            row![
                name,
                measure.precision,
                measure.recall,
                measure.f,
                measure.right,
                measure.found,
                measure.gold
            ]
        };
        let measures = [("source", source), ("align", align), ("pairs", pairs)].map(measure);
        let test = self.mcnemar.map(|test| row![test.only_first, test.only_second, test.p_value]);
        vec![
            Table::new(
                "measures",
                ["measure", "precision", "recall", "f", "right", "found", "gold"],
                measures,
            ),
            Table::new("mcnemar", ["only_first", "only_second", "p_value"], test)
                .titled("McNemar's test: the units that one result has right"),
            recall_table(&self.recall_at),
        ]
    }
}

impl Present for SpanScores {
    as_its_result!(evaluation);

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let SpanEvaluation { precision, recall, f, granularity, plagdet, .. } = self.evaluation;
        let columns = ["precision", "recall", "f", "granularity", "plagdet"];
        let measures =
            Table::new("measures", columns, [row![precision, recall, f, granularity, plagdet]]);
        vec![measures, recall_table(&self.recall_at)]
    }
}

fn recall_table(recall: &[RecallAt]) -> Table<'_> {
    let rows = recall.iter().map(|at| row![at.k, at.found, at.gold, at.recall]);
    Table::new("recall_at", ["k", "found", "gold", "recall"], rows)
        .titled("The parallels that the first k matches find")
}
