//! Each of Siglum's commands as one call, from a [`Request`] to a [`Finding`].
//!
//! A request is plain data: a job, its inputs and its settings, under the names of the command
//! line's options. Build one field by field, or [parse](Request::parse) it from JSON or any other
//! format that serde reads.
//!
//! ```
//! use siglum_jobs::{Cluster, Input, Request};
//!
//! let papers = [("Ann_1", "upon the whole "), ("Ann_2", "upon the the whole "),
//!               ("Bob_1", "whilst on a whole "), ("Bob_2", "whilst on a a whole ")];
//! let mut job = Cluster::default();
//! job.inputs = papers.map(|(id, words)| Input::text(id, words.repeat(100))).to_vec();
//! job.k = Some(2);
//!
//! let finding = Request::from(job).run()?;
//! assert!(finding.summary().ends_with("which agrees with every label."));
//! assert_eq!(finding.tables()[0].columns()[..3], ["id", "label", "cluster"]);
//! assert_eq!(finding.report()?.figures()[0].name, "dendrogram");
//! # Ok::<(), siglum_jobs::Error>(())
//! ```
#![forbid(unsafe_code)]

#[macro_use]
mod usage;

mod commands;
mod decided;
mod finding;
mod options;
mod outputs;
mod record;
mod request;
mod study;
mod table;

pub use commands::*;
pub use finding::{Finding, Format};
pub use options::encoder::EncoderOption;
pub use options::input::{InlineLoc, InlineText, InlineUnit, Input};
pub use options::prior::PriorOptions;
pub use options::shared::SharedOptions;
pub use options::terms::{FrequencyTable, InlineTable, TermList, TermOptions};
#[doc(hidden)]
pub use outputs::save;
pub use request::Request;
#[doc(hidden)]
pub use request::declared::{Declaration, declarations};
pub use siglum_core::progress::{Progress, Watch};
pub use siglum_core::{Diagnostic as Error, Kind as ErrorKind, Message, Part};
pub use table::{Cell, Table};
