//! The command line, run as users run it.

mod common;
mod conventions;
mod inspect;
