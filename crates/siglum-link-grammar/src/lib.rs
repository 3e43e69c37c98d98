//! A safe binding to the [Link Grammar](https://github.com/opencog/link-grammar) parser.
//!
//! The C library is loaded at run time, so this crate builds without it, and [`Parser::new`] says
//! what to install if it is missing. `SIGLUM_LINK_GRAMMAR` may name the library's file.
//!
//! ```
//! use siglum_link_grammar::{Parser, ParserSettings};
//!
//! let parser = Parser::new(&ParserSettings::default())?;
//! let linkage = parser.parse("James Madison wrote the disputed papers.")?;
//! let subject = linkage.links.iter().find(|link| link.link_type() == "S").unwrap();
//! assert!(linkage.words[subject.left].starts_with("Madison"));
//! assert!(linkage.words[subject.right].starts_with("wrote"));
//! assert_eq!(linkage.null_count, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
#![doc = include_str!("guide.md")]

mod cache;
#[allow(unsafe_code, reason = "calls the C library")]
mod ffi;
mod input;
mod linkage;
mod parser;
mod settings;
mod time_limit;

pub use linkage::{Link, Linkage, Parses, Skip};
pub use parser::Parser;
pub use settings::ParserSettings;
