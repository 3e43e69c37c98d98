//! The options that write a report and its figures.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::report::{Provenance, Report, ReportSettings};
use siglum::store;

use crate::context::Context;
use crate::destination::Destination;

const HEADING: &str = "Report";

#[derive(Debug, Args)]
pub(crate) struct ReportArgs {
    /// Also write a page with figures, which opens in any browser
    #[arg(long, value_name = "FILE.html", value_parser = Destination::html, help_heading = HEADING)]
    report: Option<Destination>,
    /// Also write each of the page's figures into this folder, as SVG
    #[arg(long, value_name = "FOLDER", help_heading = HEADING)]
    svg: Option<PathBuf>,
}

impl ReportArgs {
    pub(crate) fn wanted(&self) -> bool {
        self.report.is_some() || self.svg.is_some()
    }

    /// Draws the report only if it was asked for.
    pub(crate) fn write(
        &self,
        context: &Context,
        provenance: &Provenance,
        draw: impl FnOnce() -> Result<Report>,
    ) -> Result<()> {
        if !self.wanted() {
            return Ok(());
        }
        let report = context.busy("drawing", draw)?;
        if let Some(folder) = &self.svg {
            store::create_folder(folder)?;
            for figure in report.figures() {
                store::write(folder.join(format!("{}.svg", figure.name)), &figure.svg)?;
            }
        }
        if let Some(path) = &self.report {
            report.save(path, provenance)?;
        }
        Ok(())
    }
}

#[derive(Debug, Args)]
pub(crate) struct ColourArgs {
    /// Colour the texts by this column of --metadata, or by label or cluster
    #[arg(long, alias = "color-by", value_name = "COLUMN", help_heading = HEADING)]
    colour_by: Option<String>,
}

impl ColourArgs {
    pub(crate) fn settings(&self) -> ReportSettings {
        let mut settings = ReportSettings::default();
        settings.colour_by.clone_from(&self.colour_by);
        settings
    }
}
