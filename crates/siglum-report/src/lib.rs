//! Results as SVG figures and self-contained HTML reports.
//!
//! [`Report`] has a constructor for each kind of result. It gives a page that works offline, and
//! each of the page's figures by itself, for print.
//!
//! ```
//! use siglum_report::{Provenance, Report};
//! use siglum_text::Text;
//!
//! let source = Text::new("Kings", "And Solomon slept with his fathers, and was buried in the city of David.");
//! let target = Text::new("Chronicles", "Solomon slept with his fathers, and he was buried in the city of David.");
//! let (sources, settings) = ([source], Default::default());
//! let alignment = siglum_reuse::align(&sources, &target, &settings)?;
//!
//! let report = Report::alignment(&alignment, &sources, &target)?;
//! assert_eq!(report.figures()[0].name, "dot-plot");
//! let page = report.html(&Provenance::new(&settings, 0, Vec::new()));
//! assert!(page.contains("<b>Solomon slept with his fathers, and</b> he <b>was buried"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod authorship;
mod charts;
mod collation;
mod draw;
mod page;
mod provenance;
mod reuse;
mod settings;

pub use charts::{BarChart, DotPlot};
pub use draw::is_untouched;
pub use page::{Figure, Report};
pub use provenance::Provenance;
pub use settings::ReportSettings;
