//! The options and tables that several commands on authorship share.

use anyhow::Result;
use clap::Args;
use siglum::authorship::{AttributionSettings, Classifier, Confusion};
use siglum::cluster::{Edge, Tree};
use siglum::distance::Distance;
use siglum::formats::{gephi_edges, newick};
use siglum::store;

use crate::context::{Context, usage_error};
use crate::destination::Destination;
use crate::feature_args::{CountArgs, VocabularyArgs};
use crate::sheet::{Cell, Sheet, row};

/// The most authors whose confusion matrix fits across a terminal.
const AUTHORS_SHOWN: usize = 8;

#[derive(Debug, Args)]
pub(crate) struct ClassifierArgs {
    /// linear, centroid, or delta (the nearest known text, as in stylo) [default: linear]
    #[arg(long, value_name = "NAME")]
    classifier: Option<Classifier>,
    /// The distance of the classifier delta, which it implies; see `siglum distances --help`
    #[arg(long, value_name = "NAME")]
    distance: Option<Distance>,
    #[command(flatten)]
    counting: CountArgs,
    #[command(flatten)]
    pub(crate) terms: VocabularyArgs,
}

impl ClassifierArgs {
    pub(crate) fn settings(&self, context: &Context) -> Result<AttributionSettings> {
        let mut settings = AttributionSettings::default();
        settings.classifier = match (self.classifier, self.distance) {
            (None | Some(Classifier::Delta), Some(_)) => Classifier::Delta,
            (Some(_), Some(_)) => return Err(usage_error("--distance needs --classifier delta")),
            (classifier, None) => classifier.unwrap_or_default(),
        };
        settings.distance = self.distance.unwrap_or_default();
        settings.counting = self.counting.settings(context);
        settings.terms = self.terms.settings(context)?;
        Ok(settings)
    }
}

#[derive(Debug, Args)]
pub(crate) struct ExportArgs {
    /// Also write the tree in Newick format
    #[arg(long, value_name = "FILE")]
    newick: Option<Destination>,
    /// Also write the network of nearest neighbours as edges for Gephi
    #[arg(long, value_name = "FILE")]
    edges: Option<Destination>,
}

impl ExportArgs {
    pub(crate) fn write(&self, tree: &Tree, edges: &[Edge], ids: &[&str]) -> Result<()> {
        if let Some(path) = &self.newick {
            store::write(path, newick(tree, ids)?)?;
        }
        if let Some(path) = &self.edges {
            store::write(path, gephi_edges(edges, ids)?)?;
        }
        Ok(())
    }
}

/// The matrix, or for many authors its cells that are not zero.
pub(crate) fn confusion_sheet(Confusion { authors, counts, .. }: &Confusion) -> Sheet {
    let rows = authors.iter().zip(counts);
    if authors.len() > AUTHORS_SHOWN {
        let cells = rows.flat_map(|(author, counts)| {
            let found = authors.iter().zip(counts).filter(|&(_, &count)| count > 0);
            found.map(move |(nearest, &count)| row![author, nearest, count])
        });
        return Sheet::new(["author", "nearest", "texts"], cells).titled("Who was taken for whom");
    }
    let rows = rows.map(|(author, counts)| {
        row![author].into_iter().chain(counts.iter().map(|&count| Cell::from(count))).collect()
    });
    Sheet::new(["author"].into_iter().chain(authors.iter().map(String::as_str)), rows)
        .titled("Who (a row) was taken for whom (a column)")
}

/// The first few of `terms`, for one cell of a table.
pub(crate) fn some_terms<'a>(terms: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(terms.take(6).map(String::as_str)).join(", ")
}
