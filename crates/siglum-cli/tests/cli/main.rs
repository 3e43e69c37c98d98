//! The command line, run as users run it.

mod common;
mod conventions;
mod datasets;
mod distances;
mod inspect;
