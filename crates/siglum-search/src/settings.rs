use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_core::require;

const LEAST_SCORE: f64 = 10.0;

/// A starting point for [`SearchSettings`], to which it converts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// A long sentence or more, reported whole across edits and changes of order.
    #[default]
    Passages,
    /// A few words or more, ranked by how rare the shared words are.
    Quotations,
    /// Two or three words in any order and inflection, ranked likewise.
    Allusions,
}

/// What counts as a match, and how much work a repetitive corpus may cause.
///
/// ```
/// use siglum_search::{Preset, SearchSettings};
///
/// let mut settings = SearchSettings::from(Preset::Quotations);
/// settings.min_score += 10.0;
/// assert!(settings.min_score < SearchSettings::default().min_score);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchSettings {
    /// The kind of match that is looked for, which decides how. Allusions use only `min_score`,
    /// `max_matches` and `within` of the other settings.
    pub preset: Preset,
    /// The least [score](crate::Match::score) of a match, in bits. A shared word is worth about 6.
    pub min_score: f64,
    /// Stretches of shared wording at most this many words apart in both texts join into one
    /// passage, in any order. With 0, nothing is joined.
    pub max_gap: usize,
    /// Edited sentences that adjoin in a target, and lie at most this many words apart in a
    /// source, join into one abridgement. Where all texts are compared with all, none do.
    pub max_omission: usize,
    /// Whether the ends of an edited passage move to the nearby ends of sentences or units.
    pub round_to_sentences: bool,
    /// Whether to keep a weak, loose match on words that a stronger match between the same two
    /// texts explains.
    pub keep_overshadowed: bool,
    /// A phrase that occurs in more places than this is not compared in every pair of them.
    pub max_repeats: usize,
    /// The most allusions, or exact places of phrases, that are listed.
    pub max_matches: usize,
    /// Where all texts are compared with all, whether each is also compared with itself.
    pub within: bool,
    /// The seed of the hash that fingerprints phrases.
    pub seed: u64,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Preset::default().into()
    }
}

impl From<Preset> for SearchSettings {
    fn from(preset: Preset) -> Self {
        let passages = Self {
            preset,
            min_score: 90.0,
            max_gap: 40,
            max_omission: 1000,
            round_to_sentences: true,
            keep_overshadowed: false,
            max_repeats: 30,
            max_matches: 250_000,
            within: false,
            seed: 0,
        };
        let quotations = Self {
            min_score: 35.0,
            max_gap: 0,
            max_omission: 0,
            round_to_sentences: false,
            keep_overshadowed: true,
            ..passages
        };
        match preset {
            Preset::Passages => passages,
            Preset::Quotations => quotations,
            Preset::Allusions => Self { min_score: 17.0, ..quotations },
        }
    }
}

impl SearchSettings {
    /// The score from which a match that is too weak is still counted. It costs little to count, and
    /// takes in the short quotations that the default preset passes over.
    pub(crate) fn least_near_miss(&self) -> f64 {
        let floor = match self.preset {
            Preset::Allusions => self.min_score - 1.0,
            _ => (self.min_score / 2.0).min(30.0),
        };
        floor.floor().max(LEAST_SCORE)
    }

    /// Checks everything that needs no texts.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn validate(&self) -> Result<()> {
        let Self { min_score, max_gap, max_repeats, max_matches, .. } = *self;
        let is_score = min_score.is_finite() && min_score >= LEAST_SCORE;
        require(is_score, "min_score", min_score, "a number of bits from 10 up")?;
        require(max_gap <= 10_000, "max_gap", max_gap, "at most 10,000 words")?;
        let is_cap = (2..=100_000).contains(&max_repeats);
        require(is_cap, "max_repeats", max_repeats, "from 2 to 100,000")?;
        require(max_matches > 0, "max_matches", max_matches, "at least 1")
    }
}

siglum_core::parsed_by_name!(Preset, "preset");
