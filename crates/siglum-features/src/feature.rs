use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::FeatureError;

const NAMES: &str = "words, lemmas, words:N or chars:N, with N from 1 to 20";

/// What is counted. Terms are in lower case, without punctuation.
///
/// ```
/// use siglum_features::Feature;
/// assert_eq!("chars:4".parse::<Feature>()?, Feature::CharNgrams(4));
/// # Ok::<(), siglum_features::FeatureError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Feature {
    /// Single words, named `words`.
    #[default]
    Words,
    /// The lemmas that the texts' units supply, named `lemmas`.
    Lemmas,
    /// Runs of so many words, named `words:N`.
    WordNgrams(usize),
    /// Runs of so many characters from the words joined by spaces, as in stylo; named `chars:N`.
    CharNgrams(usize),
}

impl Feature {
    pub(crate) fn validate(self) -> Result<Self, FeatureError> {
        match self {
            Self::WordNgrams(1) => Ok(Self::Words),
            Self::Words | Self::Lemmas | Self::WordNgrams(2..=20) | Self::CharNgrams(1..=20) => {
                Ok(self)
            }
            _ => Err(FeatureError::setting("the feature", self, NAMES)),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words => write!(formatter, "words"),
            Self::Lemmas => write!(formatter, "lemmas"),
            Self::WordNgrams(length) => write!(formatter, "words:{length}"),
            Self::CharNgrams(length) => write!(formatter, "chars:{length}"),
        }
    }
}

impl FromStr for Feature {
    type Err = FeatureError;

    fn from_str(name: &str) -> Result<Self, FeatureError> {
        let lower = name.trim().to_lowercase();
        let (unit, length) = lower.split_once(':').unwrap_or((&lower, "1"));
        match (unit, length.parse()) {
            ("lemmas", Ok(1)) => Ok(Self::Lemmas),
            ("words", Ok(length)) => Self::WordNgrams(length).validate(),
            ("chars", Ok(length)) => Self::CharNgrams(length).validate(),
            _ => Err(FeatureError::setting("the feature", name, NAMES)),
        }
    }
}

impl TryFrom<String> for Feature {
    type Error = FeatureError;

    fn try_from(name: String) -> Result<Self, FeatureError> {
        name.parse()
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> Self {
        feature.to_string()
    }
}
