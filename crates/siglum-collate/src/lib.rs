//! The witnesses of a text, side by side: their table, their apparatus and their stemma.
//!
//! ```
//! use siglum_collate::{Apparatus, collate};
//! use siglum_text::Text;
//!
//! let witnesses = [
//!     Text::new("A", "Sapientia vincit malitiam, ut in libro scribitur."),
//!     Text::new("B", "Sapiencia vincit maliciam, ut scribitur."),
//!     Text::new("C", "Sapientia superat malitiam, ut in libro scribitur."),
//! ];
//! let table = collate(&witnesses, &Default::default())?;
//! let apparatus = Apparatus::new(&table, Some("A"), false)?;
//! let entries = Vec::from_iter(apparatus.entries.iter().map(ToString::to_string));
//! assert_eq!(entries, ["vincit] superat C", "in libro] om. B"]);
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod align;
mod apparatus;
mod characters;
mod collation;
mod formats;
mod forms;
mod readings;
mod stemma;
mod variants;
mod witness;

pub use apparatus::{Apparatus, Entry, Reading};
#[doc(hidden)]
pub use collation::columns_of;
pub use collation::{Agreement, Cell, CollateSettings, Collation, Word, collate};
pub use stemma::{Branch, Change, Mixture, Stemma, stemma};
pub use variants::{Variant, VariantKind};
