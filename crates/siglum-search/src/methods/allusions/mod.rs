//! Short parallels, in any order of words and any inflection.
//!
//! Every word of a target is looked up with all its kin, so no seed is needed and nothing is missed.
//! Time is therefore proportional to the product of the two sides' lengths.

mod echo;
mod families;
mod hunt;
mod kin;
mod places;
mod scan;
mod shortlist;
mod synonyms;
mod tuning;

pub(super) use self::hunt::find;
pub use self::synonyms::Synonyms;
