use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::report::Report;
use siglum::reuse::{AlignSettings, Alignment, EditKind, Feature, Link, Method, Model, align};
use siglum::text::CharOffsets;

use crate::context::{Context, Format, usage_error};
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::reuse_args::{TextArgs, Texts};
use crate::sheet::{Cell, Sheet, row};

/// Find which verse, line or sentence of a text came from where
#[derive(Debug, Args)]
#[command(
    after_help = "Only likely pairs of units are compared, unless --exact is given or the method is lee.

Examples:
  siglum align --source Mark.tsv --target Luke.tsv
  siglum align --source Mark.tsv Matt.tsv --target Luke.tsv --range 22-24 --format csv"
)]
pub(crate) struct Align {
    #[command(flatten)]
    texts: TextArgs,
    /// ngrams, for any text, or lee, the model of Lee (2007) on lemmas
    #[arg(long, value_name = "NAME", default_value_t)]
    method: Method,
    /// A model from `siglum train`, in place of --method
    #[arg(long, value_name = "FILE", conflicts_with = "method")]
    model: Option<PathBuf>,
    /// The similarity at which a link begins to pay; lower finds more [default: the model's]
    #[arg(long, value_name = "NUMBER")]
    threshold: Option<f64>,
    /// Switch off all features but these: similarity, block, proximity, order
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Option<Vec<Feature>>,
    /// Align only this part of the target, such as 22:1-24:53
    #[arg(long)]
    range: Option<String>,
    /// Compare every pair of units, which is slower
    #[arg(long)]
    exact: bool,
    /// Leave out the word-by-word alignment of each link
    #[arg(long)]
    no_words: bool,
    #[command(flatten)]
    report: ReportArgs,
}

impl Align {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let settings = self.settings()?;
        let texts = self.texts.load(context)?;
        let mut alignment =
            context.busy("aligning", || align(&texts.sources, &texts.target, &settings))?;
        texts.add_warnings(&mut alignment.warnings)?;
        let provenance = texts.provenance(context, &settings, self.model.as_deref().as_slice())?;
        self.report.write(context, &provenance, || {
            Ok(Report::alignment(&alignment, &texts.sources, &texts.target)?)
        })?;
        if context.format() == Format::Csv {
            return context.present(&Spreadsheet { alignment, texts }, &provenance);
        }
        to_code_points(&mut alignment, &texts);
        context.present(&alignment, &provenance)
    }

    fn settings(&self) -> Result<AlignSettings> {
        let model = self.model.as_ref().map_or(Ok(Model::built_in(self.method)), Model::load)?;
        let model = model.keeping(self.features.as_deref().unwrap_or(Feature::ALL));
        let mut weights = model.weights();
        weights.threshold = self.threshold.unwrap_or(weights.threshold);
        let mut settings = AlignSettings::default();
        settings.model = Model::new(model.method(), weights).map_err(usage_error)?;
        settings.exact = self.exact;
        settings.range.clone_from(&self.range);
        settings.words = !self.no_words;
        Ok(settings)
    }
}

fn to_code_points(alignment: &mut Alignment, texts: &Texts) {
    let sources: Vec<_> =
        texts.sources.iter().map(|source| CharOffsets::new(source.content())).collect();
    let target = CharOffsets::new(texts.target.content());
    let convert = |offsets: &CharOffsets<'_>, span: &mut Range<usize>| {
        *span = offsets.at(span.start)..offsets.at(span.end)
    };
    for link in &mut alignment.links {
        let source = &sources[link.source_index];
        convert(source, &mut link.source_span);
        convert(&target, &mut link.target_span);
        for edit in &mut link.words {
            edit.source.iter_mut().for_each(|span| convert(source, span));
            edit.target.iter_mut().for_each(|span| convert(&target, span));
        }
    }
}

const LINK_COLUMNS: [&str; 11] = [
    "target",
    "source",
    "source_id",
    "block",
    "confidence",
    "similarity",
    "kept",
    "changed",
    "moved",
    "added",
    "dropped",
];

fn link_cells(link: &Link) -> Vec<Cell> {
    use EditKind::{Added, Changed, Dropped, Kept, Moved};
    let count = |kind| link.words.iter().filter(|edit| edit.kind == kind).count();
    let counts = [Kept, Changed, Moved, Added, Dropped]
        .map(|kind| (!link.words.is_empty()).then(|| count(kind)));
    let mut cells = row![
        &link.target,
        &link.source,
        &link.source_id,
        link.block,
        link.confidence,
        link.similarity
    ];
    cells.extend(counts.map(Cell::from));
    cells
}

impl Present for Alignment {
    fn summary(&self) -> String {
        let pruning = if self.pruned {
            " Only likely pairs were compared; --exact compares all."
        } else {
            ""
        };
        self.summary() + pruning
    }

    fn sheets(&self) -> Vec<Sheet> {
        let passage = |[first, last]: &[String; 2]| {
            if first == last { first.clone() } else { format!("{first} - {last}") }
        };
        let blocks = self.blocks.iter().enumerate().map(|(index, block)| {
            row![
                index,
                passage(&block.target),
                passage(&block.source),
                &block.source_id,
                block.links.len()
            ]
        });
        vec![
            Sheet::new(["block", "target", "source", "source_id", "links"], blocks)
                .titled("Blocks"),
            Sheet::new(LINK_COLUMNS, self.links.iter().map(link_cells))
                .titled("Links, and what became of their words"),
        ]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A spreadsheet has room for the scores and for the units themselves.
#[derive(serde::Serialize)]
struct Spreadsheet {
    alignment: Alignment,
    #[serde(skip)]
    texts: Texts,
}

impl Present for Spreadsheet {
    fn summary(&self) -> String {
        self.alignment.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let more = [
            "score_similarity",
            "score_block",
            "score_proximity",
            "score_order",
            "target_text",
            "source_text",
        ];
        let cells = |link: &Link| {
            let target = &self.texts.target.content()[link.target_span.clone()];
            let source = &self.texts.sources[link.source_index].content()[link.source_span.clone()];
            let score = link.score;
            [
                link_cells(link),
                row![score.similarity, score.block, score.proximity, score.order, target, source],
            ]
            .concat()
        };
        vec![Sheet::new(
            LINK_COLUMNS.into_iter().chain(more),
            self.alignment.links.iter().map(cells),
        )]
    }

    fn warnings(&self) -> &[Warning] {
        &self.alignment.warnings
    }
}
