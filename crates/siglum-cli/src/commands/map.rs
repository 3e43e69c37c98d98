use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::authorship::{self, MapMethod, MapSettings, map, map_table};
use siglum::distance::Distance;
use siglum::report::Report;

use crate::context::{Context, usage_error};
use crate::feature_args::{MatrixArgs, positive};
use crate::matrix::matrix_sheet;
use crate::output::Present;
use crate::report_args::{ColourArgs, ReportArgs};
use crate::sheet::Sheet;

/// Place texts on the axes along which they differ most: PCA or MDS
///
/// Uses the 100 most frequent words unless told otherwise, or all those of a --table or --word-list.
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum map novels/ --most-frequent 300 --report map.html")]
pub(crate) struct Map {
    /// pca (stylo's PCR), pca-covariance (PCV) or mds [default: pca, or mds with --distance]
    #[arg(long, value_name = "NAME")]
    method: Option<MapMethod>,
    /// The distance of mds; see `siglum distances --help` [default: delta]
    #[arg(long, value_name = "NAME")]
    distance: Option<Distance>,
    /// How many axes to give
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = MapSettings::default().components)]
    components: usize,
    #[command(flatten)]
    matrix: MatrixArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    colour: ColourArgs,
}

impl Map {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = MapSettings::default();
        settings.method = match (self.method, self.distance) {
            (None | Some(MapMethod::Mds), Some(_)) => MapMethod::Mds,
            (Some(_), Some(_)) => return Err(usage_error("--distance needs --method mds")),
            (method, None) => method.unwrap_or_default(),
        };
        (settings.distance, settings.components) =
            (self.distance.unwrap_or_default(), self.components);
        settings.counting = self.matrix.counting.settings(context);
        settings.terms = self.matrix.terms.settings(context)?;
        let (found, provenance) = self.matrix.study(context, &settings, map, map_table)?;
        self.report
            .write(context, &provenance, || Ok(Report::map(&found, &self.colour.settings())?))?;
        context.present(&found, &provenance)
    }
}

impl Present for authorship::Map {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let ids = Vec::from_iter(self.texts.iter().map(|text| text.id.clone()));
        let axes =
            Vec::from_iter((1..=self.projection.shares.len()).map(|axis| format!("axis_{axis}")));
        vec![matrix_sheet(&ids, &axes, self.projection.coordinates.view())]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
