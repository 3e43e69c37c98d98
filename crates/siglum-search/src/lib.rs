//! Finds the passages that the documents of a corpus share: verbatim, edited, reordered or damaged.
//! [`Preset::Allusions`] ranks parallels of two or three words instead.
//!
//! [`search`] compares every text with every other, [`search_between`] sources with targets, and
//! [`search_pairs`] listed pairs. A [`Searcher`] does the same with a library, synonyms or wording
//! to ignore, and searches a saved [`Index`]. A [`Network`] sums up who draws on whom, and
//! [`concordance`] finds every place of a word or phrase.
//!
//! ```
//! use siglum_search::{Preset, search_between};
//! use siglum_text::Text;
//!
//! let psalm = [Text::new("Psalm", "The stone which the builders refused is become the head stone of the corner.")];
//! let mark = [Text::new("Mark", "Have ye not read? The stone which the builders rejected is become the head of the corner.")];
//! let found = search_between(&psalm, &mark, &Preset::Quotations.into())?;
//! let quotation = &mark[0].content()[found.matches[0].target.range()];
//! assert_eq!(quotation, "The stone which the builders rejected is become the head of the corner.");
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod found;
mod index;
mod names;
mod network;
mod outcome;
mod refusals;
mod runner;
mod settings;
mod source;

// siglum-spread does the same work on many machines, with these parts.
#[doc(hidden)]
pub mod methods;
#[doc(hidden)]
pub mod warnings;
#[doc(hidden)]
pub mod words;

pub use found::{Agreement, Context, Match, Piece, Span, Step};
pub use index::{Addition, Index, IndexWriter, IndexedText};
pub use methods::allusions::Synonyms;
pub use methods::concordance::{
    Concordance, ConcordanceSettings, FormCount, GroupCount, Hit, HitOrder, TextCount,
};
#[doc(hidden)]
pub use names::field_named;
pub use network::{Borrowing, Network, Party};
pub use outcome::{Compared, Dropped, Role, Search, SearchedText, SharedPassage};
pub use runner::{Searcher, check_query, concordance, search, search_between, search_pairs};
pub use settings::{Preset, SearchSettings};
pub use siglum_encoder::Basis;
