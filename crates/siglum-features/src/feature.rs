use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Result};

const NAMES: &str = "style, words, punctuation, lemmas, pos, grammar, or with N from 1 to 20 words:N, chars:N, masked:N, lemmas:N or pos:N; or up to four different ones joined by +";

/// What is counted. Words are in lower case, and terms hold punctuation only where that is said.
///
/// ```
/// use siglum_features::Feature;
/// assert_eq!("chars:4".parse::<Feature>()?, Feature::CharNgrams(4));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Feature {
    /// Single words, named `words`.
    #[default]
    Words,
    /// The lemmas that the texts' units supply, named `lemmas`.
    Lemmas,
    /// Runs of so many words, named `words:N`.
    #[strum(to_string = "words:{0}")]
    WordNgrams(usize),
    /// Runs of so many characters from the words joined by spaces, as in stylo; named `chars:N`.
    #[strum(to_string = "chars:{0}")]
    CharNgrams(usize),
    /// Words, punctuation marks, and pairs of them in which a word of five characters or more is
    /// `*`; named `style`. Their frequencies are per hundred words.
    Style,
    /// Punctuation marks alone, named `punctuation`. All quotation marks are one, and all dashes.
    Punctuation,
    /// Runs of so many words and marks, in which a word of five characters or more is `*` and its last two,
    /// so that little of the subject shows; named `masked:N`.
    #[strum(to_string = "masked:{0}")]
    MaskedNgrams(usize),
    /// Runs of so many lemmas, named `lemmas:N`.
    #[strum(to_string = "lemmas:{0}")]
    LemmaNgrams(usize),
    /// Runs of so many of the parts of speech that the texts' units supply, named `pos:N`.
    #[strum(to_string = "pos:{0}")]
    PartsOfSpeech(usize),
    /// The types of link in Link Grammar's parses of English, as for
    /// [`Marker::Grammar`](crate::Marker::Grammar); named `grammar`.
    Grammar,
    /// Several of these at once, named as in `words+chars:3`. Each gives its own most frequent terms,
    /// whose frequencies are per hundred terms of the first.
    #[strum(to_string = "{0}")]
    Several(Several),
}

impl Feature {
    /// The single features that it is made of.
    #[doc(hidden)]
    pub fn kinds(self) -> Vec<Self> {
        if let Self::Several(several) = self { several.features() } else { vec![self] }
    }

    /// Whether a text's length is that of its annotation, and not of its words.
    pub(crate) fn is_annotation(self) -> bool {
        matches!(self, Self::Lemmas | Self::LemmaNgrams(_) | Self::PartsOfSpeech(_))
    }

    pub(crate) fn validate(self) -> Result<Self> {
        match self {
            Self::WordNgrams(1) => Ok(Self::Words),
            Self::Words | Self::Lemmas | Self::WordNgrams(2..=20) | Self::CharNgrams(1..=20) => {
                Ok(self)
            }
            Self::LemmaNgrams(1) => Ok(Self::Lemmas),
            Self::Style | Self::Punctuation | Self::MaskedNgrams(1..=20) => Ok(self),
            Self::LemmaNgrams(2..=20) | Self::PartsOfSpeech(1..=20) | Self::Grammar => Ok(self),
            Self::Several(_) => Ok(self),
            _ => Err(Diagnostic::bad_setting("features", self, NAMES)),
        }
    }
}

impl FromStr for Feature {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self> {
        if name.contains(['+', ',']) {
            let kinds = name.split(['+', ',']).map(str::parse).collect::<Result<Vec<_>>>()?;
            let several = Several::of(&kinds).map(Self::Several);
            return several.ok_or_else(|| Diagnostic::bad_setting("features", name, NAMES));
        }
        let lower = name.trim().to_lowercase();
        let (unit, length) = lower.split_once(':').unwrap_or((&lower, "1"));
        match (unit, length.parse()) {
            ("lemmas", Ok(length)) => Self::LemmaNgrams(length).validate(),
            ("pos", Ok(length)) => Self::PartsOfSpeech(length).validate(),
            ("grammar", Ok(1)) => Ok(Self::Grammar),
            ("words", Ok(length)) => Self::WordNgrams(length).validate(),
            ("chars", Ok(length)) => Self::CharNgrams(length).validate(),
            ("style", Ok(1)) => Ok(Self::Style),
            ("punctuation", Ok(1)) => Ok(Self::Punctuation),
            ("masked", Ok(length)) => Self::MaskedNgrams(length).validate(),
            _ => Err(Diagnostic::bad_setting("features", name, NAMES)),
        }
    }
}

impl TryFrom<String> for Feature {
    type Error = Diagnostic;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> Self {
        feature.to_string()
    }
}

const MOST_KINDS: usize = 4;

/// Two to four kinds of term, whose names are joined by `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Several([Option<u8>; MOST_KINDS]);

/// Every single feature. A feature cannot hold others and be `Copy`, so it holds their places here.
fn singles() -> impl Iterator<Item = Feature> {
    use Feature::*;
    let runs = [WordNgrams, CharNgrams, MaskedNgrams, LemmaNgrams, PartsOfSpeech];
    let runs = runs.into_iter().flat_map(|run| (1..=20).map(run));
    [Words, Lemmas, Style, Punctuation, Grammar].into_iter().chain(runs)
}

impl Several {
    /// None if the `features` are too many, or one is there twice.
    fn of(features: &[Feature]) -> Option<Self> {
        let mut places = [None; MOST_KINDS];
        for (at, feature) in features.iter().enumerate() {
            let place = singles().position(|single| single == *feature)? as u8;
            *places.get_mut(at).filter(|_| !features[..at].contains(feature))? = Some(place);
        }
        Some(Self(places))
    }

    /// The kinds, in the order in which they were named.
    pub fn features(self) -> Vec<Feature> {
        self.0.into_iter().filter_map(|place| singles().nth(place?.into())).collect()
    }
}

impl fmt::Display for Several {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        to.write_str(&Vec::from_iter(self.features().iter().map(Feature::to_string)).join("+"))
    }
}

/// A term of one of several kinds, as in `chars:3=the`.
pub(crate) fn named(feature: Feature, term: &str) -> String {
    format!("{feature}={term}")
}
