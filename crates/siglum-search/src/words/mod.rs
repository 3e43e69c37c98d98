//! What a source gives and a method reads: a text's words, their counts and weights, and their places.

pub(crate) mod cite;
pub mod counts;
pub mod date;
pub mod document;
pub mod fingerprint;
pub(crate) mod groups;
pub mod hash;
pub mod identity;
pub mod ignore;
pub mod join;
pub mod layout;
pub(crate) mod list;
pub(crate) mod passes;
pub mod phrase_counts;
pub mod prepare;
pub(crate) mod slot;
mod spans;
pub mod spelling;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod vocabulary;
pub mod weigh;
