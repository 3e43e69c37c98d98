//! The columns that each marker gets, and the scale that makes markers count equally.

use std::collections::BTreeMap;
use std::path::Path;

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};
use siglum_core::store::Format;
use siglum_core::{Diagnostic, Result, require};
use siglum_text::WordRules;
use smart_default::SmartDefault;
use strum::{Display, VariantArray};

use super::Measurements;
use super::measurements::{Measured, not_measured};
use crate::FeatureMatrix;
use crate::rules::check_word_rules;

const FORMAT: Format = Format::new("siglum-marker-vocabulary", 2);

/// What is done to the columns of a marker before the markers are given equal weight.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scaling {
    /// Nothing, as in the paper, so that common components weigh most; named `none`.
    #[default]
    None,
    /// Each column becomes z-scores, and a constant one zeros; named `z-scores`.
    ZScores,
}

siglum_core::parsed_by_name!(Scaling, "scaling");

/// How measurements become columns.
#[derive(Clone, Debug, SmartDefault, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MarkerVocabularySettings {
    /// How many function words, and how many grammar rules, to keep: 20 by default.
    #[default(20)]
    pub most_frequent: usize,
    /// No scaling by default.
    pub scaling: Scaling,
    /// Weights from 0 to a million, by the marker's name. A marker not listed has the weight 1.
    pub weights: BTreeMap<String, f64>,
}

impl MarkerVocabularySettings {
    /// Checks everything that needs no texts, for the `markers` that will be measured.
    #[doc(hidden)]
    pub fn validate(&self, markers: &[impl ToString]) -> Result<()> {
        let markers = Vec::from_iter(markers.iter().map(ToString::to_string));
        if markers.is_empty() {
            return Err(
                Diagnostic::usage("the number of markers is 0").mend("it must be at least 1")
            );
        }
        require(self.most_frequent > 0, "most_frequent", 0, "at least 1")?;
        for (name, weight) in &self.weights {
            if !markers.contains(name) {
                return Err(not_measured(name, &markers.join(", ")));
            }
            if !(0.0..=1e6).contains(weight) {
                return Err(Diagnostic::usage(format!("a marker's weight is {weight}"))
                    .mend("it must be from 0 to 1000000"));
            }
        }
        Ok(())
    }
}

/// Columns and scales fitted to one corpus, which apply to any texts.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkerVocabulary(Stored);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    markers: Vec<Block>,
    #[serde(default, skip_serializing_if = "WordRules::is_default")]
    word_rules: WordRules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Block {
    name: String,
    is_counted: bool,
    columns: Vec<Column>,
}

/// A cell is `(share or figure - centre) * factor`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Column {
    name: String,
    centre: f64,
    factor: f64,
}

impl MarkerVocabulary {
    /// Chooses each marker's commonest components, ties going to the first in code-point order.
    /// Counts become shares of the chosen components' sum in their text. After any scaling, a
    /// marker is multiplied so that its mean L1 norm over these texts equals its weight.
    ///
    /// # Errors
    /// If there is no marker, one finds nothing in any text, or a setting is out of range.
    pub fn fit(measurements: &Measurements, settings: &MarkerVocabularySettings) -> Result<Self> {
        settings
            .validate(&Vec::from_iter(measurements.markers.iter().map(|marker| &marker.name)))?;
        let markers = measurements.markers.iter().map(|marker| Block::fit(marker, settings));
        Ok(Self(Stored {
            markers: markers.collect::<Result<_, _>>()?,
            word_rules: (*measurements.rules).clone(),
        }))
    }

    /// A row for each text, with columns named as `words:upon`. A row depends on its text alone.
    ///
    /// # Errors
    /// If one of the fitted markers was not measured, or the texts had other word rules.
    pub fn matrix(&self, measurements: &Measurements) -> Result<FeatureMatrix> {
        check_word_rules(&measurements.rules, &self.0.word_rules)?;
        let (mut names, mut cells) = (Vec::new(), Vec::new());
        for block in &self.0.markers {
            names.extend(block.columns.iter().map(|c| format!("{}:{}", block.name, c.name)));
            cells.extend(block.values(measurements.marker(&block.name)?).t());
        }
        let ids: Vec<_> = measurements.samples.iter().map(|text| text.id.clone()).collect();
        let cell = |(row, column)| cells[column * ids.len() + row];
        let values = Array2::from_shape_fn((ids.len(), names.len()), cell);
        FeatureMatrix::new(ids, names, values)
    }

    /// The rules of the texts that it was fitted to, which other texts must be read with.
    pub fn word_rules(&self) -> &WordRules {
        &self.0.word_rules
    }

    /// Writes the vocabulary as versioned JSON.
    ///
    /// ```json
    /// {"format": "siglum-marker-vocabulary", "version": 2,
    ///  "markers": [{"name": "words", "is_counted": true,
    ///               "columns": [{"name": "the", "centre": 0.0, "factor": 1.0}]}]}
    /// ```
    ///
    /// A cell is (x − `centre`) × `factor`. If `is_counted`, x is the component's share of the marker's
    /// columns in that text, and otherwise it is the figure itself. Any `word_rules` must be those of the
    /// texts that it is applied to.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        FORMAT.save(path, &self.0)
    }

    /// Opens a saved vocabulary.
    ///
    /// # Errors
    /// If the file is unreadable, damaged or of a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let stored: Stored = FORMAT.load(&path)?;
        if stored.markers.is_empty() || stored.markers.iter().any(|m| m.columns.is_empty()) {
            return Err(FORMAT.damaged(path, "it needs markers, each with columns"));
        }
        Ok(Self(stored))
    }
}

impl Block {
    fn fit(measured: &Measured, settings: &MarkerVocabularySettings) -> Result<Self> {
        let name = measured.name.clone();
        let mut totals = BTreeMap::<&str, f64>::new();
        for (component, value) in measured.texts.iter().flatten() {
            *totals.entry(component).or_default() += value;
        }
        if totals.is_empty() {
            let hint =
                "leave it out (function words and grammar rules are English unless you set others)";
            return Err(Diagnostic::data(format!("the marker {name:?} finds nothing in any text"))
                .mend(hint));
        }
        let mut ranked = Vec::from_iter(totals);
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(measured.marker.map_or(usize::MAX, |m| m.columns(settings.most_frequent)));
        let column =
            |(name, _): (&str, f64)| Column { name: name.into(), centre: 0.0, factor: 1.0 };
        let columns = ranked.into_iter().map(column).collect();
        let mut block = Self { name, is_counted: measured.is_counted, columns };

        if settings.scaling == Scaling::ZScores {
            let unscaled = block.values(measured);
            for (column, values) in block.columns.iter_mut().zip(unscaled.columns()) {
                let (mean, deviation) = (values.mean().unwrap_or(0.0), values.std(0.0));
                // Rounding gives a constant column a deviation just above zero.
                let varies = deviation > mean.abs() * 1e-12;
                (column.centre, column.factor) =
                    (mean, if varies { deviation.recip() } else { 0.0 });
            }
        }
        let norms = block.values(measured).abs().sum_axis(Axis(1));
        let mean_norm = norms.mean().filter(|&norm| norm > 0.0).unwrap_or(1.0);
        let weight = settings.weights.get(&block.name).unwrap_or(&1.0);
        block.columns.iter_mut().for_each(|column| column.factor *= weight / mean_norm);
        Ok(block)
    }

    fn values(&self, measured: &Measured) -> Array2<f64> {
        let raw = |(text, column): (usize, usize)| {
            measured.texts[text].get(&self.columns[column].name).copied().unwrap_or(0.0)
        };
        let mut values = Array2::from_shape_fn((measured.texts.len(), self.columns.len()), raw);
        for mut row in values.rows_mut() {
            let sum = Some(row.sum()).filter(|&sum| self.is_counted && sum > 0.0).unwrap_or(1.0);
            for (value, column) in row.iter_mut().zip(&self.columns) {
                *value = (*value / sum - column.centre) * column.factor;
            }
        }
        values
    }
}
