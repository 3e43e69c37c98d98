use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{
    Choice, ClusterMethod, ClusterSettings, Clustering, Criterion, DistinctiveTerm, cluster,
    cluster_table,
};
use siglum::cluster::Linkage;
use siglum::distance::Distance;
use siglum::report::Report;
use siglum::validity::Validity;

use crate::aaronson_args::AaronsonArgs;
use crate::authorship_args::{ExportArgs, some_terms};
use crate::context::{Context, usage_error};
use crate::feature_args::{MatrixArgs, positive};
use crate::output::Present;
use crate::report_args::{ColourArgs, ReportArgs};
use crate::sheet::{Sheet, row};

/// Group texts by author, and find how many authors there are
///
/// Labels (what precedes the first _ of a file's name) are used only to judge the result.
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum cluster novels/
  siglum cluster novels/ -k 25 --format csv
  siglum cluster novels/ --distance cosine-delta --most-frequent 2000 --newick tree.nwk
  siglum cluster essays/ -k 2 --method aaronson --markers grammar,words
  siglum cluster --table table_with_frequencies.txt --method medoids -k 9")]
pub(crate) struct Cluster {
    /// The number of clusters [default: chosen from the texts]
    #[arg(short, value_name = "N", value_parser = positive())]
    k: Option<usize>,
    /// adaptive, tree (stylo's cluster analysis), medoids or aaronson [default: adaptive, or tree
    /// with --distance, --linkage or --table]
    #[arg(long, value_name = "NAME")]
    method: Option<ClusterMethod>,
    /// The distance of tree and medoids; see `siglum distances --help` [default: delta]
    #[arg(long, value_name = "NAME")]
    distance: Option<Distance>,
    /// ward.D, ward.D2, single, complete or average [default: ward.D]
    #[arg(long, value_name = "NAME")]
    linkage: Option<Linkage>,
    /// Also work out the tree's support values, and for JSON the distances and a map
    #[arg(long)]
    support: bool,
    #[command(flatten)]
    exports: ExportArgs,
    #[command(flatten)]
    matrix: MatrixArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    colour: ColourArgs,
    #[command(flatten)]
    aaronson: AaronsonArgs,
}

impl Cluster {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let settings = self.settings(context)?;
        let (found, provenance) = self.matrix.study(context, &settings, cluster, cluster_table)?;
        let ids: Vec<&str> = found.texts.iter().map(|placed| placed.text.id.as_str()).collect();
        self.exports.write(&found.tree, &found.edges, &ids)?;
        self.report.write(context, &provenance, || {
            Ok(Report::clustering(&found, &self.colour.settings())?)
        })?;
        context.present(&found, &provenance)
    }

    fn settings(&self, context: &Context) -> Result<ClusterSettings> {
        let by_distance =
            self.distance.is_some() || self.linkage.is_some() || self.matrix.table.is_some();
        let mut settings = ClusterSettings::default();
        settings.method = match self.method {
            Some(ClusterMethod::Adaptive | ClusterMethod::Aaronson) if by_distance => {
                return Err(usage_error(
                    "--distance, --linkage and --table need --method tree or medoids",
                ));
            }
            None if by_distance => ClusterMethod::Tree,
            method => method.unwrap_or_default(),
        };
        settings.k = self.k;
        settings.distance = self.distance.unwrap_or_default();
        settings.linkage = self.linkage.unwrap_or_default();
        settings.counting = self.matrix.counting.settings(context);
        settings.terms = self.matrix.terms.settings(context)?;
        settings.figures = self.support || self.report.wanted();
        settings.seed = context.seed;
        self.aaronson.apply(&mut settings)?;
        Ok(settings)
    }
}

impl Present for Clustering {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let mut texts = Vec::from_iter(&self.texts);
        texts.sort_by_key(|placed| placed.cluster);
        let texts = texts.into_iter().map(|placed| {
            row![
                &placed.text.id,
                placed.text.label.as_ref(),
                placed.cluster,
                placed.firmness,
                placed.next_cluster
            ]
        });
        let names = |terms: &[DistinctiveTerm]| some_terms(terms.iter().map(|found| &found.term));
        let clusters = (self.clusters.iter().filter(|_| self.k > 1)).map(|cluster| {
            row![cluster.number, cluster.size, names(&cluster.preferred), names(&cluster.avoided)]
        });
        let mut sheets = vec![
            Sheet::new(["id", "label", "cluster", "firmness", "next_cluster"], texts),
            Sheet::new(["cluster", "texts", "prefers", "avoids"], clusters)
                .titled("What sets each cluster apart"),
        ];
        sheets.extend(self.choice.as_ref().map(choice_sheet));
        sheets.extend(self.validity.as_ref().map(validity_sheet));
        sheets
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

fn choice_sheet(choice: &Choice) -> Sheet {
    let rows = choice.candidates.iter().map(|candidate| row![candidate.k, candidate.score]);
    match choice.criterion {
        Criterion::Gap => Sheet::new(["k", "gap"], rows)
            .titled("The texts are close in style, so a split counts only if its gap beats the one shown for 1"),
        _ => Sheet::new(["k", "silhouette"], rows).titled("The number of clusters, and the runners-up"),
    }
}

fn validity_sheet(found: &Validity) -> Sheet {
    let figures = row![found.errors, found.accuracy, found.p_bound, found.p_permutation, found.ari];
    Sheet::new(["errors", "accuracy", "p_bound", "p_permutation", "ari"], [figures])
        .titled("Agreement with the labels; accuracy and ari are 0 by chance and 1 at best")
}
