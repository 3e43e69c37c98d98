//! Which unit of a text came from where.
//!
//! [`align`] links the verses, lines or sentences of a target to those of its sources, in any
//! script and without training. [`train`] fits the model to a scholar's [`Hypothesis`], and
//! [`evaluate`] scores links against one. [`Method::Lee`] is the model of John Lee, "A
//! Computational Model of Text Reuse in Ancient Literary Texts" (ACL 2007). [`collate`] aligns any
//! two passages word by word.
//!
//! ```
//! use siglum_reuse::{AlignSettings, align};
//! use siglum_text::Text;
//!
//! let mark = Text::from_units("Mark", [
//!     ("2:17", "They that are whole have no need of the physician, but they that are sick"),
//!     ("2:27", "The sabbath was made for man, and not man for the sabbath"),
//! ])?;
//! let luke = Text::from_units("Luke", [
//!     ("2:14", "Glory to God in the highest, and on earth peace"),
//!     ("5:31", "They that are whole need not a physician; but they that are sick"),
//! ])?;
//! let links = align(&[mark], &luke, &AlignSettings::default())?.links;
//! assert_eq!((links.len(), &*links[0].source, &*links[0].target), (1, "2:17", "5:31"));
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod align;
mod collate;
mod decisions;
mod decoding;
mod evaluate;
mod lee;
mod model;
mod ngrams;
mod similarity;
#[cfg(test)]
mod testing;
mod texts;
mod train;
mod translation;
mod tuning;

pub use align::{AlignSettings, AlignedText, Alignment, Block, Link, Score, align, align_by};
pub use collate::{Edit, EditKind, collate};
#[doc(hidden)]
pub use collate::{SynopsisRow, synopsis};
pub use decisions::{Choice, Decision, Fit, Parallel, Quoted};
pub use evaluate::cited::CitedLink;
pub use evaluate::hypothesis::{Hypothesis, HypothesisSettings};
pub use evaluate::links::{Evaluation, Measure, evaluate};
#[doc(hidden)]
pub use evaluate::ranking::{Ranking, RecallAt};
pub use evaluate::spans::{CitedSpan, SpanEvaluation, SpanPair, evaluate_spans};
pub use model::{Feature, Method, Model, Weights};
pub use siglum_encoder::{Basis, Comparison, Similarity};
pub use similarity::compare::{CompareSettings, Resemblance, compare};
pub use train::{TrainSettings, Training, train};
pub use translation::{
    Dictionary, Equivalent, Group, Translation, TranslationSettings, align_translation,
    align_translation_by,
};
