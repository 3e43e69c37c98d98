//! Texts to a labelled matrix of features.
//!
//! [`count`] reads a corpus once and counts every term. A [`Vocabulary`] chooses the columns from
//! those counts, and then applies to any texts.
//!
//! ```
//! use siglum_features::{CountSettings, Vocabulary, VocabularySettings, count};
//! use siglum_text::{Corpus, Text};
//!
//! let corpus = Corpus::from_texts([Text::new("a", "The cat and the hat"), Text::new("b", "the end")])?;
//! let counts = count(&corpus, &CountSettings::default())?;
//! let table = Vocabulary::fit(&counts, &VocabularySettings::default())?.frequencies(&counts)?;
//! assert_eq!(table.columns()[0], "the");
//! assert_eq!(table.values().column(0).to_vec(), [40.0, 50.0]);
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
//!
//! [`measure`] and [`MarkerVocabulary`] do the same for the [`Marker`]s of Aaronson (2001): letters,
//! punctuation, sentence length, function words, grammar rules, and any of your own.
#![forbid(unsafe_code)]

mod budget;
mod counter;
mod counts;
mod feature;
mod frequencies;
mod marks;
mod matrix;
mod pairs;
mod paper;
mod parts;
mod rules;
mod runs;
mod sampling;
mod settings;
mod stream;
mod vocabulary;

pub use counts::{Counts, count, count_in_parts, number_of_samples};
pub use feature::{Feature, Several};
pub use frequencies::{Frequencies, frequencies};
pub use matrix::FeatureMatrix;
pub use paper::{
    CustomMarker, Marker, MarkerVocabulary, MarkerVocabularySettings, MeasureSettings,
    Measurements, Parsing, Scaling, measure,
};
pub use rules::check_word_rules;
pub use runs::Runs;
pub use sampling::{Sample, Sampling};
pub use settings::CountSettings;
pub use vocabulary::{Ranking, Vocabulary, VocabularySettings};
