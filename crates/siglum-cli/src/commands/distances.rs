use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::authorship::{self, DistanceSettings, distances, distances_table};
use siglum::cluster::Network;
use siglum::distance::Distance;
use siglum::formats::{distance_table, gephi_edges};
use siglum::report::Report;
use siglum::{Warning, store};

use crate::context::{Context, Format};
use crate::destination::Destination;
use crate::feature_args::MatrixArgs;
use crate::matrix::matrix_sheet;
use crate::output::Present;
use crate::report_args::{ColourArgs, ReportArgs};
use crate::sheet::{Sheet, row};

/// The most texts whose whole matrix fits across a terminal.
const TEXTS_SHOWN: usize = 6;

/// Measure the distance between every two texts
///
/// Uses the 100 most frequent words unless told otherwise, or all those of a --table or --word-list.
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum distances novels/ --distance cosine-delta --most-frequent 2000 --format csv
  siglum distances --table table_with_frequencies.txt --distance eder --edges edges.csv")]
pub(crate) struct Distances {
    #[command(flatten)]
    matrix: MatrixArgs,
    /// delta, cosine-delta (stylo's wurzburg), argamon, eder, simple, cosine, manhattan,
    /// euclidean, canberra, minmax or entropy
    #[arg(long, value_name = "NAME", default_value_t)]
    distance: Distance,
    /// Also write the distances as stylo's distance table
    #[arg(long, value_name = "FILE")]
    stylo_distances: Option<Destination>,
    /// Also write the network of nearest neighbours as edges for Gephi
    #[arg(long, value_name = "FILE")]
    edges: Option<Destination>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    colour: ColourArgs,
}

#[derive(Serialize)]
struct Output {
    #[serde(flatten)]
    found: authorship::Distances,
    ids: Vec<String>,
    #[serde(skip)]
    whole: bool,
}

impl Distances {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = DistanceSettings::default();
        settings.distance = self.distance;
        settings.counting = self.matrix.counting.settings(context);
        settings.terms = self.matrix.terms.settings(context)?;
        let (found, provenance) =
            self.matrix.study(context, &settings, distances, distances_table)?;
        let ids = Vec::from_iter(found.texts.iter().map(|text| text.id.clone()));
        if let Some(path) = &self.stylo_distances {
            store::write(path, distance_table(found.distances.view(), &ids)?)?;
        }
        if let Some(path) = &self.edges {
            let mut network = Network::new(ids.len());
            network.add(found.distances.view())?;
            store::write(path, gephi_edges(&network.edges(), &ids)?)?;
        }
        self.report.write(context, &provenance, || {
            Ok(Report::distances(&found, &self.colour.settings())?)
        })?;
        let whole = context.format() != Format::Table || ids.len() <= TEXTS_SHOWN;
        context.present(&Output { found, ids, whole }, &provenance)
    }
}

impl Present for Output {
    fn summary(&self) -> String {
        self.found.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let Self { found, ids, whole } = self;
        if *whole {
            return vec![matrix_sheet(ids, ids, found.distances.view())];
        }
        let rows = ids.iter().enumerate().filter_map(|(text, id)| {
            let nearest = found.nearest(text)?;
            Some(row![id, &ids[nearest], found.distances[[text, nearest]]])
        });
        let title = "Each text's nearest neighbour; --format csv gives every distance";
        vec![Sheet::new(["id", "nearest", "distance"], rows).titled(title)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.found.warnings
    }
}
