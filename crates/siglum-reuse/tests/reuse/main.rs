//! The crate through its public API, on generated texts whose origins are known.

mod aligning;
mod common;
mod meaning;
mod memory;
mod scoring;
mod stored;
mod training;
mod translating;
