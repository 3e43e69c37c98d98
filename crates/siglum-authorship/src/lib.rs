//! Who wrote these texts?
//!
//! | Question | Job |
//! |---|---|
//! | Which texts share an author, and how many authors are there? | [`cluster`] |
//! | Which groups hold however many words are used? | [`consensus()`] |
//! | How far apart are they? | [`distances()`], [`map()`] |
//! | Which of these authors wrote it, if any? | [`attribute`], [`AttributionModel`] |
//! | How often is that answer right? | [`cross_validate`] |
//! | Did this one author write it? | [`verify`] |
//! | Where does the hand change? | [`rolling`]; with no known texts, [`changes()`] |
//! | Which words does a group prefer and avoid? | [`zeta()`] |
//!
//! A known text's author is its label. Every result has a `summary` in one sentence and a list of
//! warnings, and serialises with serde. The same input and seed give the same result on any number
//! of threads.
//!
//! ```
//! use siglum_text::{Corpus, Text};
//!
//! let corpus = Corpus::from_texts([
//!     Text::new("Ann_1", "upon the whole there is a power upon it ".repeat(30)),
//!     Text::new("Ann_2", "there is upon the whole a power in it ".repeat(30)),
//!     Text::new("Bob_1", "whilst on the whole it is by a law ".repeat(30)),
//!     Text::new("Bob_2", "by a law it is on the whole whilst in ".repeat(30)),
//! ])?;
//! let found = siglum_authorship::cluster(&corpus, &Default::default())?;
//! assert_eq!(found.summary(), "The 4 texts fall into 2 groups by style, which agrees with every label.");
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod attribution;
mod calibration;
mod changes;
mod clustering;
mod consensus;
mod constants;
mod distances;
mod doubts;
mod editions;
mod evidence;
#[doc(hidden)]
pub mod fitting;
mod folds;
mod known;
mod known_table;
mod map;
mod numeric;
mod peak;
mod prior;
mod ratio_test;
mod ridge;
mod roster;
mod sections;
mod style;
mod subject;
mod table;
#[cfg(test)]
mod testing;
mod verification;
mod wording;
mod zeta;

pub use attribution::{
    AttributedText, Attribution, AttributionModel, AttributionSettings, Candidate, Classifier,
    CrossValidation, CrossValidationSettings, Evidence, HeldOutText, Rolling, RollingSettings,
    Section, Window, attribute, attribute_table, cross_validate, cross_validate_table, rolling,
};
pub use calibration::{AuthorTest, Calibration, Confusion};
pub use changes::{Border, ChangeSettings, Changes, StyleSection, changes};
pub use clustering::{
    AaronsonSettings, Choice, ClusterFigures, ClusterMethod, ClusterSettings, ClusteredText,
    Clustering, Criterion, DistinctiveTerm, KCandidate, StyleGroup, cluster, cluster_table,
};
pub use consensus::{Consensus, ConsensusSettings, consensus};
pub use distances::{DistanceSettings, Distances, distances};
pub use evidence::Place;
pub use map::{Map, MapMethod, MapSettings, map};
pub use prior::Prior;
pub use ratio_test::{RatioBand, RatioTest};
pub use subject::Subject;
pub use table::Tabulate;
#[doc(hidden)]
pub use verification::support;
pub use verification::{
    Verdict, Verification, VerificationMethod, VerificationSettings, VerifiedCandidate,
    VerifiedText, WeighedSentence, WeighedTerm, verify, verify_table,
};
pub use zeta::{Zeta, ZetaSegment, ZetaSettings, ZetaSide, ZetaTerm, zeta};
