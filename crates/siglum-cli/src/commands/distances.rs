use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::json;
use siglum::cluster::Network;
use siglum::distance::{Distance, distances};
use siglum::formats::{distance_table, gephi_edges};
use siglum::ndarray::ArrayView2;
use siglum::{Warning, store};

use crate::context::{Context, Format};
use crate::feature_args::MatrixArgs;
use crate::matrix::{as_rows, matrix_sheet};
use crate::output::Present;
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
    stylo_distances: Option<PathBuf>,
    /// Also write the network of nearest neighbours as edges for Gephi
    #[arg(long, value_name = "FILE")]
    edges: Option<PathBuf>,
}

#[derive(Serialize)]
struct Output<'a> {
    distance: Distance,
    terms: &'a [String],
    ids: &'a [String],
    #[serde(serialize_with = "as_rows")]
    distances: ArrayView2<'a, f64>,
    warnings: &'a [Warning],
    #[serde(skip)]
    whole: bool,
}

impl Distances {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let (found, provenance) =
            self.matrix.load(context, &json!({ "distance": self.distance }))?;
        let ids = found.table.rows();
        let matrix =
            context.busy("measuring", || distances(found.table.values(), self.distance))?;
        if let Some(path) = &self.stylo_distances {
            store::write(path, distance_table(matrix.view(), ids)?)?;
        }
        if let Some(path) = &self.edges {
            let mut network = Network::new(ids.len());
            network.add(matrix.view())?;
            store::write(path, gephi_edges(&network.edges(), ids)?)?;
        }
        let output = Output {
            distance: self.distance,
            terms: found.table.columns(),
            ids,
            distances: matrix.view(),
            warnings: &found.warnings,
            whole: context.format != Format::Table || ids.len() <= TEXTS_SHOWN,
        };
        context.present(&output, &provenance)
    }
}

impl Output<'_> {
    /// Each text with its nearest neighbour and their distance.
    fn nearest(&self) -> impl Iterator<Item = (&String, &String, f64)> {
        self.ids.iter().enumerate().filter_map(|(text, id)| {
            let others = self.distances.row(text).into_iter().enumerate();
            let (other, &distance) =
                others.filter(|&(other, _)| other != text).min_by(|a, b| a.1.total_cmp(b.1))?;
            Some((id, &self.ids[other], distance))
        })
    }
}

impl Present for Output<'_> {
    fn summary(&self) -> String {
        let Some((first, second, apart)) = self.nearest().min_by(|a, b| a.2.total_cmp(&b.2)) else {
            return "There is only one text, so there is nothing to compare it with.".to_owned();
        };
        let (texts, distance, terms) = (self.ids.len(), self.distance, self.terms.len());
        format!(
            "Of {texts} texts, {first} and {second} are closest, at {apart:.3} ({distance} on {terms} terms)."
        )
    }

    fn sheets(&self) -> Vec<Sheet> {
        if self.whole {
            return vec![matrix_sheet(self.ids, self.ids, self.distances)];
        }
        let rows = self.nearest().map(|(id, nearest, distance)| row![id, nearest, distance]);
        let title = "Each text's nearest neighbour; --format csv gives every distance";
        vec![Sheet::new(["id", "nearest", "distance"], rows).titled(title)]
    }

    fn warnings(&self) -> &[Warning] {
        self.warnings
    }
}
