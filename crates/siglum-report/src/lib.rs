//! Results as SVG figures and self-contained HTML reports.
#![forbid(unsafe_code)]

mod provenance;

pub use provenance::Provenance;
