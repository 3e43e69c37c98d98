//! Results as SVG figures and self-contained HTML reports.
#![forbid(unsafe_code)]

mod charts;
mod draw;
mod provenance;

pub use charts::{BarChart, DotPlot};
pub use provenance::Provenance;
