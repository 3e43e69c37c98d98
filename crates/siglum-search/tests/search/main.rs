//! Searches of texts that are written or generated here.

mod bounds;
mod common;
mod finding;
mod scope;
mod stages;
