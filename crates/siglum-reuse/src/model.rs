//! A method with its weights.

use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};
use siglum_core::store::Format;
use siglum_core::{Diagnostic, Result, names, require};
use siglum_text::WordRules;
use strum::{Display, VariantArray};

const FORMAT: Format = Format::new("siglum-alignment-model", 3);
/// Far above any useful weight, and low enough that no probability overflows.
const HEAVIEST: f64 = 4.0;

/// How units are compared and how links in sequence are scored.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Shared character 4-grams, and blocks that may have gaps. It needs no lemmas or training.
    #[default]
    Ngrams,
    /// The model of Lee (2007): the cosine of lemmas, and unbroken blocks. It is always exact.
    Lee,
}

/// A term of the score, which can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// Lee's Sim: how alike two units are.
    Similarity,
    /// Lee's Block: derived units come in runs.
    Block,
    /// Lee's Prox: neighbours have neighbouring sources.
    Proximity,
    /// Lee's Order: the source's order is kept.
    Order,
}

/// The numbers of a [`Model`], in units of similarity. Each lies between 0 and 4.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// The factor on similarity: 1, or 0 to switch it off.
    pub similarity: f64,
    /// Lee's C: what a unit scores if it is not derived.
    pub threshold: f64,
    /// The cost of a block.
    pub block: f64,
    /// The worth of lying near the previous link's source.
    pub proximity: f64,
    /// The worth of keeping the source's order.
    pub order: f64,
}

/// A [`Method`] with valid [`Weights`].
///
/// ```
/// use siglum_reuse::{Feature, Method, Model};
///
/// let baseline = Model::built_in(Method::Lee).keeping(&[Feature::Similarity]);
/// assert_eq!(baseline.weights().block, 0.0);
/// let folder = tempfile::tempdir()?;
/// baseline.save(folder.path().join("model.json"))?;
/// assert_eq!(Model::load(folder.path().join("model.json"))?, baseline);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    method: Method,
    #[serde(deserialize_with = "Weights::read")]
    weights: Weights,
    /// False for Lee's method, and for models saved before version 3.
    #[serde(default)]
    pub(crate) discounts_formulas: bool,
    /// The default for models saved before version 2.
    #[serde(default, skip_serializing_if = "WordRules::is_default")]
    pub(crate) word_rules: WordRules,
}

impl Model {
    /// The same model with other weights.
    ///
    /// # Errors
    /// If a weight is not a number from 0 to 4.
    pub fn with_weights(self, weights: Weights) -> Result<Self> {
        Ok(Self { weights: weights.checked()?, ..self })
    }

    /// The method with the weights that come with Siglum. Lee's were trained on Luke and Mark
    /// with Greek lemmas.
    pub fn built_in(method: Method) -> Self {
        let weights = match method {
            Method::Ngrams => Weights::new(1.0, [0.18, 0.125, 0.066, 0.07]),
            Method::Lee => Weights::new(1.0, [0.853, 0.415, 0.36, 0.309]),
        };
        let discounts_formulas = method == Method::Ngrams;
        Self { method, weights, discounts_formulas, word_rules: WordRules::default() }
    }

    /// Switches off every feature but these. The other weights stay as they are; to refit them,
    /// [`train`](crate::train) with the same features.
    #[must_use]
    pub fn keeping(mut self, features: &[Feature]) -> Self {
        let Weights { similarity, block, proximity, order, .. } = &mut self.weights;
        for (feature, weight) in Feature::ALL.iter().zip([similarity, block, proximity, order]) {
            *weight = if features.contains(feature) { *weight } else { 0.0 };
        }
        self
    }

    /// How the texts that it was trained on were divided into words.
    pub fn word_rules(&self) -> &WordRules {
        &self.word_rules
    }

    /// Its method.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Its weights.
    pub fn weights(&self) -> Weights {
        self.weights
    }

    /// Writes the model as JSON.
    ///
    /// ```json
    /// {"format": "siglum-alignment-model", "version": 3, "method": "lee", "discounts_formulas": false,
    ///  "weights": {"similarity": 1.0, "threshold": 0.65, "block": 0.51, "proximity": 0.31, "order": 0.13}}
    /// ```
    ///
    /// `method` is `ngrams` or `lee`. Each weight lies between 0 and 4, and 0 switches its feature off. The
    /// file holds nothing of the texts but any `word_rules`, which version 1 lacks. `discounts_formulas` is
    /// true for a new `ngrams` model. Versions 1 and 2 lack it, and give the links that they always did.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Opens a saved model.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, of another format or of a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        FORMAT.load(path)
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::built_in(Method::default())
    }
}

impl Weights {
    pub(crate) fn new(similarity: f64, [threshold, block, proximity, order]: [f64; 4]) -> Self {
        Self { similarity, threshold, block, proximity, order }
    }

    fn checked(self) -> Result<Self> {
        for (name, value) in [
            ("similarity", self.similarity),
            ("threshold", self.threshold),
            ("block", self.block),
            ("proximity", self.proximity),
            ("order", self.order),
        ] {
            let expected = format!("a number from 0 to {HEAVIEST}");
            require((0.0..=HEAVIEST).contains(&value), name, value, &expected)?;
        }
        Ok(self)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from)?.checked().map_err(serde::de::Error::custom)
    }

    /// What a link of this similarity gains over leaving its target underived.
    #[inline]
    pub(crate) fn gain(&self, similarity: f32) -> f64 {
        self.similarity * f64::from(similarity) - self.threshold
    }
}

impl Feature {
    /// Every feature.
    pub const ALL: &[Self] = VariantArray::VARIANTS;
}

siglum_core::parsed_by_name!(Method, "method");

impl FromStr for Feature {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self> {
        let full = match name.to_lowercase().as_str() {
            "sim" => "similarity",
            "prox" => "proximity",
            _ => name,
        };
        names::parse("feature", full)
    }
}
