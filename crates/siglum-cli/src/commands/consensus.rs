use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{self, ConsensusSettings, consensus, consensus_table};
use siglum::cluster::Linkage;
use siglum::distance::Distance;
use siglum::report::Report;

use crate::authorship_args::ExportArgs;
use crate::context::Context;
use crate::feature_args::{MatrixArgs, positive};
use crate::output::Present;
use crate::report_args::{ColourArgs, ReportArgs};
use crate::sheet::{Sheet, row};

/// A larger group is given by its first texts and the number of the others.
const TEXTS_NAMED: usize = 6;

/// Find the groups that hold over a range of word counts: stylo's consensus tree and network
///
/// The range ends at --most-frequent: by default 1,000, or the last term of a --table or --word-list.
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum consensus novels/ --from 100 --most-frequent 2000 --newick tree.nwk --edges edges.csv")]
pub(crate) struct Consensus {
    /// The fewest most frequent terms
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = ConsensusSettings::default().from)]
    from: usize,
    /// The terms added for each further tree
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = ConsensusSettings::default().step)]
    step: usize,
    /// The share of the trees that a group needs, from 0.5 to 1
    #[arg(long, value_name = "SHARE", default_value_t = ConsensusSettings::default().min_support)]
    min_support: f64,
    /// The distance; see `siglum distances --help`
    #[arg(long, value_name = "NAME", default_value_t)]
    distance: Distance,
    /// ward.D, ward.D2, single, complete or average
    #[arg(long, value_name = "NAME", default_value_t)]
    linkage: Linkage,
    #[command(flatten)]
    exports: ExportArgs,
    #[command(flatten)]
    matrix: MatrixArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    colour: ColourArgs,
}

impl Consensus {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = ConsensusSettings::default();
        (settings.from, settings.step, settings.min_support) =
            (self.from, self.step, self.min_support);
        (settings.distance, settings.linkage) = (self.distance, self.linkage);
        settings.counting = self.matrix.counting.settings(context);
        settings.terms = self.matrix.terms.settings(context)?;
        let (found, provenance) =
            self.matrix.study(context, &settings, consensus, consensus_table)?;
        let ids: Vec<&str> = found.texts.iter().map(|text| text.id.as_str()).collect();
        self.exports.write(&found.tree, &found.edges, &ids)?;
        self.report.write(context, &provenance, || {
            Ok(Report::consensus(&found, &self.colour.settings())?)
        })?;
        context.present(&found, &provenance)
    }
}

impl Present for authorship::Consensus {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let mut groups: Vec<(usize, Vec<&str>)> =
            self.texts.iter().map(|text| (1, vec![text.id.as_str()])).collect();
        let mut rows = Vec::new();
        for node in &self.tree.nodes()[self.texts.len()..] {
            let children = || node.children.iter().map(|&child| &groups[child]);
            let size: usize = children().map(|(size, _)| size).sum();
            let named: Vec<&str> =
                children().flat_map(|(_, ids)| ids).take(TEXTS_NAMED).copied().collect();
            let more = if size > named.len() {
                format!(" and {} more", size - named.len())
            } else {
                String::new()
            };
            rows.extend(node.support.map(|support| row![support, size, named.join(", ") + &more]));
            groups.push((size, named));
        }
        vec![Sheet::new(["support", "size", "texts"], rows)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
