#![doc = include_str!("guide.md")]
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
