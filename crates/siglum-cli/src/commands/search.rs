use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::formats::{pan_detections, passim_clusters, passim_pairs, read_pan_pairs};
use siglum::report::Report;
use siglum::search::{self, Match, Preset, SearchSettings, Span};
use siglum::{Text, Warning, store};

use crate::context::{Context, Format};
use crate::destination::Destination;
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Sheet, row};

/// The rows of each table for people, and the characters of each passage in them.
const ROWS_SHOWN: usize = 20;
const OPENING: usize = 48;

/// Find the passages that the texts of a corpus share
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum search newspapers.jsonl --passim-clusters reprints.jsonl
  siglum search --source kings.tsv --target chronicles.tsv
  siglum search --source bible.tsv --target sermons/ --preset quotations --format csv")]
pub(crate) struct Search {
    /// Files or folders of texts, each to be compared with all the others
    #[arg(value_name = "INPUT", required_unless_present_any = ["source", "target"])]
    #[arg(conflicts_with_all = ["source", "target", "pairs"])]
    inputs: Vec<PathBuf>,
    /// The texts that may have been drawn on
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "target")]
    source: Vec<PathBuf>,
    /// The texts that may have drawn on them
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "source")]
    target: Vec<PathBuf>,
    /// Compare only these pairs: on each line a target's file name, a space, and a source's
    #[arg(long, value_name = "FILE", requires = "source")]
    pairs: Option<PathBuf>,
    /// passages (a long sentence or more) or quotations (a few words or more)
    #[arg(long, value_name = "NAME", default_value_t)]
    preset: Preset,
    /// The least evidence for a match; a shared word gives about 6 [default: 90, quotations 35]
    #[arg(long, value_name = "BITS")]
    min_score: Option<f64>,
    /// Join shared wording across this many words of both texts [default: 40, quotations 0]
    #[arg(long, value_name = "WORDS")]
    max_gap: Option<usize>,
    /// Join an abridgement across this many words of its source [default: 1000, quotations 0]
    #[arg(long, value_name = "WORDS")]
    max_omission: Option<usize>,
    /// Compare every pair of the places of a phrase up to this many places [default: 30]
    #[arg(long, value_name = "N")]
    max_repeats: Option<usize>,
    /// Keep weak, loose matches on words that a stronger match explains, as quotations does
    #[arg(long)]
    keep_overshadowed: bool,
    /// Also write passim's pairwise records to this file
    #[arg(long, value_name = "FILE")]
    passim_pairs: Option<Destination>,
    /// Also write passim's cluster records to this file
    #[arg(long, value_name = "FILE")]
    passim_clusters: Option<Destination>,
    /// Also write PAN's XML, a file for each pair, to this folder
    #[arg(long, value_name = "FOLDER")]
    pan: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Search {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let settings = self.settings(context);
        let sides = [&self.inputs, &self.source, &self.target].into_iter();
        let corpora = sides.filter(|paths| !paths.is_empty()).map(|paths| context.corpus(paths));
        let corpora = corpora.collect::<Result<Vec<_>>>()?;
        let (mut texts, mut warnings, mut last_side) = (Vec::new(), Vec::new(), 0);
        for corpus in &corpora {
            last_side = texts.len();
            texts.extend(corpus.load()?);
            warnings.extend(corpus.warnings()?);
        }
        let (sources, targets) = texts.split_at(last_side);
        let read_pairs = |path| read_pan_pairs(path, sources, targets, &context.read_settings());
        let pairs = self.pairs.as_ref().map(read_pairs).transpose()?;

        let mut found = context.busy("searching", || match &pairs {
            Some(pairs) => search::search_pairs(sources, targets, pairs, &settings),
            None if sources.is_empty() => search::search(&texts, &settings),
            None => search::search_between(sources, targets, &settings),
        })?;
        found.warnings.extend(warnings);

        self.export(&found, &texts, &pairs.unwrap_or_default())?;
        let corpora = Vec::from_iter(&corpora);
        let provenance =
            context.provenance(&settings, &corpora, &Vec::from_iter(self.pairs.as_deref()))?;
        self.report.write(context, &provenance, || Ok(Report::search(&found, &texts)?))?;
        let in_code_points = found.in_code_points(&texts)?;
        let shown =
            Shown { in_code_points, found: &found, texts: &texts, format: context.format() };
        context.present(&shown, &provenance)
    }

    fn settings(&self, context: &Context) -> SearchSettings {
        let mut settings = SearchSettings::from(self.preset);
        settings.min_score = self.min_score.unwrap_or(settings.min_score);
        settings.max_gap = self.max_gap.unwrap_or(settings.max_gap);
        settings.max_omission = self.max_omission.unwrap_or(settings.max_omission);
        settings.max_repeats = self.max_repeats.unwrap_or(settings.max_repeats);
        settings.keep_overshadowed |= self.keep_overshadowed;
        settings.seed = context.seed;
        settings
    }

    fn export(
        &self,
        found: &search::Search,
        texts: &[Text],
        pairs: &[(usize, usize)],
    ) -> Result<()> {
        if let Some(path) = &self.passim_pairs {
            store::write(path, passim_pairs(found, texts)?)?;
        }
        if let Some(path) = &self.passim_clusters {
            store::write(path, passim_clusters(found, texts)?)?;
        }
        if let Some(folder) = &self.pan {
            store::create_folder(folder)?;
            for (name, xml) in pan_detections(found, texts, pairs)? {
                store::write(folder.join(name), xml)?;
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    in_code_points: search::Search,
    #[serde(skip)]
    found: &'a search::Search,
    #[serde(skip)]
    texts: &'a [Text],
    #[serde(skip)]
    format: Format,
}

impl Present for Shown<'_> {
    fn summary(&self) -> String {
        self.found.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        if self.format == Format::Csv {
            return vec![self.every_match()];
        }
        vec![self.best_matches(), self.largest_clusters()]
    }

    fn warnings(&self) -> &[Warning] {
        &self.found.warnings
    }
}

impl Shown<'_> {
    fn matches(&self) -> impl Iterator<Item = (&Match, &Match)> {
        self.found.matches.iter().zip(&self.in_code_points.matches)
    }

    fn every_match(&self) -> Sheet {
        let sides = ["source", "target"].into_iter().flat_map(|side| {
            ["id", "start", "end", "refs", "text"].map(|field| format!("{side}_{field}"))
        });
        let side = |bytes: &Span, span: &Span| {
            row![&span.id, span.start, span.end, refs(span), self.passage(bytes)]
        };
        let rows = self.matches().map(|(bytes, found)| {
            let figures = row![found.score, found.similarity, found.cluster];
            [figures, side(&bytes.source, &found.source), side(&bytes.target, &found.target)]
                .concat()
        });
        Sheet::new(
            ["score", "similarity", "cluster"].map(String::from).into_iter().chain(sides),
            rows,
        )
    }

    fn best_matches(&self) -> Sheet {
        let rows = self.matches().take(ROWS_SHOWN).map(|(bytes, found)| {
            let (source, target) = (place(&found.source), place(&found.target));
            row![
                found.score as usize,
                found.similarity,
                source,
                target,
                self.opening(&bytes.target)
            ]
        });
        let sheet = Sheet::new(["score", "similarity", "source", "target", "opening"], rows);
        match self.found.matches.len() {
            ..=ROWS_SHOWN => sheet,
            _ => sheet.titled(format!("The best {ROWS_SHOWN}; --format csv gives all, in full")),
        }
    }

    fn largest_clusters(&self) -> Sheet {
        let widespread = self.found.clusters.iter().filter(|cluster| cluster.passages.len() > 2);
        let rows = widespread.zip(&self.in_code_points.clusters).enumerate().take(ROWS_SHOWN);
        let rows = rows.map(|(number, (bytes, cluster))| {
            let first = place(&cluster.passages[0]);
            row![number, cluster.passages.len(), first, self.opening(&bytes.passages[0])]
        });
        Sheet::new(["cluster", "places", "first place", "opening"], rows)
            .titled("The most widespread passages")
    }

    fn passage(&self, span: &Span) -> &str {
        &self.texts[span.text].content()[span.range()]
    }

    fn opening(&self, span: &Span) -> String {
        let words = self.passage(span).split_whitespace();
        let mut characters =
            words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
        let opening: String = characters.by_ref().take(OPENING).collect();
        if characters.next().is_some() { opening + "…" } else { opening }
    }
}

fn refs(span: &Span) -> String {
    match span.refs.as_slice() {
        [first, .., last] => format!("{first}–{last}"),
        few => few.concat(),
    }
}

fn place(span: &Span) -> String {
    match span.refs.first() {
        None => format!("{} {}–{}", span.id, span.start, span.end),
        Some(first) if first.starts_with(&format!("{}.", span.id)) => refs(span),
        Some(_) => format!("{} {}", span.id, refs(span)),
    }
}
