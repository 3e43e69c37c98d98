//! How alike two units of text are, where shared words do not tell.
//!
//! Siglum's aligners and its search take any [`Similarity`]. [`Meaning`] is the one that compares the
//! vectors of an [`Encoder`], and keeps them for the next run. With the feature `transformer`,
//! `Transformer` runs a sentence-transformers model of the BERT family.
//!
//! ```
//! use siglum_encoder::{Encoder, Meaning, Similarity};
//!
//! struct Vowels;
//!
//! impl Encoder for Vowels {
//!     fn encode(&self, texts: &[&str]) -> siglum_core::Result<Vec<Vec<f32>>> {
//!         let vector = |text: &&str| "aeiou".chars().map(|vowel| text.matches(vowel).count() as f32).collect();
//!         Ok(texts.iter().map(vector).collect())
//!     }
//! }
//!
//! let meaning = Meaning::new(Vowels);
//! let units = meaning.prepare(&["arma", "fata", "virum"])?;
//! assert_eq!((units.between(0, 1), units.between(0, 2)), (1.0, 0.0));
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod basis;
mod cache;
mod encoder;
mod everyday;
mod meaning;
mod neighbours;
mod product;
mod similarity;
#[cfg(feature = "transformer")]
mod transformer;

pub use basis::Basis;
pub use encoder::Encoder;
pub use meaning::Meaning;
#[doc(hidden)]
pub use neighbours::{Neighbours, allow_units};
pub use similarity::{Comparison, Similarity};
#[cfg(feature = "transformer")]
pub use transformer::Transformer;
