//! What Siglum's crates share. Programs need only [`Diagnostic`] with its [`Message`], and [`store`].
//! The other modules serve Siglum's own crates, and may change in any release.
//!
//! ```
//! use siglum_core::{Kind, store};
//!
//! let folder = tempfile::tempdir()?;
//! // A file is written whole or not at all.
//! store::write(folder.path().join("note.txt"), "Hamilton")?;
//!
//! let nowhere = folder.path().join("note.txt/inside.txt");
//! let error = store::write(&nowhere, "Madison").unwrap_err();
//! assert!(matches!(error.kind(), Kind::Io(_)) && error.file() == Some(&*nowhere));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod diagnostic;
pub mod groups;
pub mod intervals;
pub mod memory;
mod message;
pub mod names;
pub mod progress;
pub mod random;
pub mod store;
pub mod wording;

pub use diagnostic::{Diagnostic, Kind, Result, require};
#[doc(hidden)]
pub use message::Draft;
pub use message::{Message, Part, choice, job, setting};
