//! Files to texts, and texts to words and sentences.
//!
//! A [`Corpus`] reads plain text, editions, documents, scans, tables and JSON Lines. A [`Text`]
//! keeps its original spelling, and every span is a range of bytes in it; [`Folding`] gives the form under which a word is compared.
//!
//! ```
//! use siglum_text::{Folding, words};
//!
//! let verse = "Μῆνιν ἄειδε, θεά";
//! let folded: Vec<_> = words(verse).map(|span| Folding::Loose.folded(&verse[span])).collect();
//! assert_eq!(folded, ["μηνιν", "αειδε", "θεα"]);
//! ```
#![forbid(unsafe_code)]

mod breaks;
mod checks;
mod corpus;
mod folding;
mod inspect;
mod lexicon;
mod offsets;
mod read;
mod refusals;
mod remarks;
mod rules;
#[doc(hidden)]
pub mod runs;
mod sentences;
mod source;
mod text;
mod words;

#[doc(hidden)]
pub use corpus::Origin;
pub use corpus::{Corpus, InputFile};
pub use folding::Folding;
pub use inspect::{Inspection, TextSummary, UnitSummary, inspect, inspect_units};
#[doc(hidden)]
pub use lexicon::{Interner, Lexicon};
pub use offsets::CharOffsets;
pub use read::ReadSettings;
#[doc(hidden)]
pub use read::{Row, Table, read_to_string};
pub use rules::WordRules;
pub use sentences::sentences;
pub use source::SkippedFile;
#[doc(hidden)]
pub use text::{Abridgement, Extract, Outline};
pub use text::{Text, Unit};
pub use words::words;
