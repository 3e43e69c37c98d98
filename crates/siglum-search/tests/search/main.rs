//! Searches of texts that are written or generated here.

mod allusions;
mod bounds;
mod citing;
mod common;
mod concordance;
mod finding;
mod index;
mod keeping;
mod network;
mod phrases;
mod scope;
mod threads;
