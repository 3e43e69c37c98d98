use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde::{Deserialize, Serialize};
use siglum::Warning;
use siglum::reuse::{
    CitedLink, CitedSpan, Evaluation, Measure, SpanEvaluation, SpanPair, evaluate, evaluate_spans,
};
use siglum::text::{Table, read_to_string};
use siglum::validity::{McNemar, mcnemar};

use crate::context::{Context, usage_error};
use crate::output::Present;
use crate::reuse_args::{HypothesisArgs, TextArgs};
use crate::sheet::{Sheet, row};

/// Score the result of `align` or `search` against a gold file
#[derive(Debug, Args)]
#[command(
    after_help = "The gold file is a table. For links it has the columns target and source: either one pair of \
units a row or, if the texts are given, passages as for `siglum train`. For spans it has source_id, source_start, \
source_end, target_id, target_start and target_end.

Example:
  siglum align --source Mark.tsv --target Luke.tsv --format json --output links.json
  siglum evaluate links.json --gold mine.tsv --source Mark.tsv --target Luke.tsv"
)]
pub(crate) struct Evaluate {
    /// What `align` or `search` printed with --format json, or a table of links
    #[arg(value_name = "RESULT")]
    result: PathBuf,
    /// The table of right answers
    #[arg(long, value_name = "FILE")]
    gold: PathBuf,
    /// The sources, if the gold file cites passages
    #[arg(long, num_args = 1.., value_name = "INPUT", requires = "target")]
    source: Vec<PathBuf>,
    /// The target, likewise
    #[arg(long, value_name = "FILE", requires = "source")]
    target: Option<PathBuf>,
    #[command(flatten)]
    scope: HypothesisArgs,
    /// A second result: test by McNemar whether the two agree with the gold equally often
    #[arg(long, value_name = "RESULT", requires = "target")]
    against: Option<PathBuf>,
}

/// The parts of a printed result that are scored.
#[derive(Deserialize)]
struct Printed {
    links: Option<Vec<CitedLink>>,
    matches: Option<Vec<PrintedMatch>>,
}

#[derive(Deserialize)]
struct PrintedMatch {
    source: PrintedSpan,
    target: PrintedSpan,
}

#[derive(Deserialize)]
struct PrintedSpan {
    #[serde(flatten)]
    span: CitedSpan,
    #[serde(default)]
    refs: Vec<String>,
}

#[derive(Serialize)]
struct LinkScores {
    #[serde(flatten)]
    evaluation: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    mcnemar: Option<McNemar>,
}

impl Evaluate {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let gold = read_to_string(&self.gold, &context.read_settings())?;
        if Table::parse(&self.gold, &gold, &["source_start|target_start"]).is_ok() {
            self.score_spans(context)
        } else {
            self.score_links(context)
        }
    }

    fn score_spans(&self, context: &Context) -> Result<()> {
        if self.against.is_some() || self.scope.settings() != Default::default() {
            return Err(usage_error(
                "--against, --range and --only are for links, and the gold file has spans",
            ));
        }
        let Some(matches) = Printed::read(&self.result, context)?.matches else {
            bail!(
                "{} has spans, but {} has links; score the result of `siglum search`",
                self.gold.display(),
                self.result.display()
            );
        };
        let found: Vec<_> = matches
            .into_iter()
            .map(|found| SpanPair::new(found.source.span, found.target.span))
            .collect();
        let evaluation =
            evaluate_spans(&found, &SpanPair::read(&self.gold, &context.read_settings())?)?;
        context.present(
            &evaluation,
            &context.provenance(&self.scope.settings(), &[], &[&self.result, &self.gold])?,
        )
    }

    fn score_links(&self, context: &Context) -> Result<()> {
        let texts = self
            .target
            .clone()
            .map(|target| TextArgs { source: self.source.clone(), target }.load(context));
        let texts = texts.transpose()?;
        let gold = self.scope.read(&self.gold, texts.as_ref(), context)?;
        let score = |path: &Path| -> Result<Evaluation> {
            evaluate(Printed::read(path, context)?.links(path)?, &gold)
                .map_err(|error| anyhow!("{}: {error}", path.display()))
        };
        let evaluation = score(&self.result)?;
        let other = self.against.as_deref().map(score).transpose()?;
        let discordant = other.map(|other| evaluation.discordant(&other)).transpose()?;
        let mcnemar = discordant.map(|(only_first, only_second)| mcnemar(only_first, only_second));

        let files: Vec<&Path> = [&self.result, &self.gold]
            .into_iter()
            .chain(&self.against)
            .map(AsRef::as_ref)
            .collect();
        let provenance = match &texts {
            Some(texts) => texts.provenance(context, &self.scope.settings(), &files)?,
            None => context.provenance(&self.scope.settings(), &[], &files)?,
        };
        context.present(&LinkScores { evaluation, mcnemar }, &provenance)
    }
}

impl Printed {
    fn read(path: &Path, context: &Context) -> Result<Self> {
        let content = read_to_string(path, &context.read_settings())?;
        let refuse = |problem: String| {
            anyhow!(
                "{}: {problem}; give what `siglum align` or `siglum search` prints with --format json",
                path.display()
            )
        };
        if !content.trim_start().starts_with('{') {
            let table = Table::parse(path, &content, &["target", "source"])
                .map_err(|_| refuse("neither JSON nor a table of target and source".to_owned()))?;
            let links = table.rows().map(|row| {
                let id = Some(row.get("source_id").to_owned()).filter(|id| !id.is_empty());
                CitedLink::new(row.get("source"), row.get("target"), id)
            });
            return Ok(Self { links: Some(links.collect()), matches: None });
        }
        match serde_json::from_str(&content).map_err(|error| refuse(error.to_string()))? {
            Self { links: None, matches: None } => Err(refuse("no links or matches".to_owned())),
            printed => Ok(printed),
        }
    }

    /// A match stands for every pair of the units that it touches.
    fn links(self, path: &Path) -> Result<Vec<CitedLink>> {
        const MOST_LINKS: usize = 10_000_000;
        let mut links = self.links.unwrap_or_default();
        for PrintedMatch { source, target } in self.matches.unwrap_or_default() {
            let pairs = source.refs.len().saturating_mul(target.refs.len());
            if pairs == 0 || pairs > MOST_LINKS.saturating_sub(links.len()) {
                let problem = if pairs == 0 {
                    "cite no units"
                } else {
                    "cover over 10 million pairs of units"
                };
                bail!(
                    "the matches in {} {problem}; score them against a gold file of spans",
                    path.display()
                );
            }
            for from in &source.refs {
                links.extend(
                    target
                        .refs
                        .iter()
                        .map(|to| CitedLink::new(from, to, Some(source.span.id.clone()))),
                );
            }
        }
        Ok(links)
    }
}

impl Present for LinkScores {
    fn summary(&self) -> String {
        let agreement = self
            .evaluation
            .agreement
            .map(|share| format!(" Agreement on what is derived: {share:.3}."));
        self.evaluation.summary() + &agreement.unwrap_or_default()
    }

    fn sheets(&self) -> Vec<Sheet> {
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
            Sheet::new(["measure", "precision", "recall", "f", "right", "found", "gold"], measures),
            Sheet::new(["only_first", "only_second", "p_value"], test)
                .titled("McNemar's test: the units that one result has right"),
        ]
    }

    fn warnings(&self) -> &[Warning] {
        &self.evaluation.warnings
    }
}

impl Present for SpanEvaluation {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let scores = row![self.precision, self.recall, self.f, self.granularity, self.plagdet];
        vec![Sheet::new(["precision", "recall", "f", "granularity", "plagdet"], [scores])]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
