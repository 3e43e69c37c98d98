//! The command line, run as users run it.

mod aaronson;
mod align;
mod authorship;
mod browser;
mod collation;
mod common;
mod concordance;
mod conventions;
mod datasets;
mod decisions;
mod distances;
#[cfg(feature = "encoder")]
mod encoder;
mod evaluate;
mod harm;
mod index;
mod inspect;
#[cfg(unix)]
mod manual;
mod navigation;
mod problems;
mod reports;
mod search;
mod translation;
mod words;
