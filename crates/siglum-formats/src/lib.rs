//! Other tools' files, in and out.
//!
//! Readers take a path. Writers return the file's contents, which `siglum_core::store::write` saves in
//! one step. A table may be large, so it is returned as something to display.
//!
//! ```
//! use siglum_formats::{read_word_list, word_list};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("wordlist.txt");
//! siglum_core::store::write(&path, word_list(&["upon", "whilst"]))?;
//! assert_eq!(read_word_list(&path, &Default::default())?, ["upon", "whilst"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod lines;
mod pan_problems;
#[cfg(feature = "search")]
mod search;
mod spreadsheet;
#[cfg(feature = "stylo")]
mod stylo;
#[cfg(feature = "tmx")]
mod tmx;

pub use pan_problems::{PanProblem, list_pan_problems, read_pan_truth};
#[cfg(feature = "search")]
pub use search::*;
#[doc(hidden)]
pub use spreadsheet::spreadsheet_text;
#[cfg(feature = "stylo")]
pub use stylo::*;
#[cfg(feature = "tmx")]
pub use tmx::{check_language, tmx};
