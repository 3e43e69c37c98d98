//! Units to vectors: each distinct one encoded once, whole.

use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::progress::{Stage, checkpoint};
use siglum_core::{Diagnostic, Result, memory, store};

use crate::cache::Cache;
use crate::everyday::everyday;
use crate::product::{Packed, dot};
use crate::{Comparison, Encoder, Similarity};

/// The units that an encoder is given at once, and that make one file of the cache.
const BATCH: usize = 512;

/// The [`Similarity`] that is the cosine of an [`Encoder`]'s vectors.
///
/// The encoder is given each unit on one line, without the points of Hebrew, Arabic and Syriac, and with
/// Greek in its modern accents.
pub struct Meaning {
    encoder: Box<dyn Encoder>,
    cache: Option<PathBuf>,
}

impl Meaning {
    /// Keeps the vectors in Siglum's [cache](siglum_core::store::cache_folder).
    pub fn new(encoder: impl Encoder + 'static) -> Self {
        Self { encoder: Box::new(encoder), cache: Some(store::cache_folder()) }
    }

    /// Keeps them in another `folder`, or nowhere.
    #[must_use]
    pub fn cached_in(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// A vector of length 1 for each of the `units`.
    ///
    /// # Errors
    /// If the encoder fails or gives no proper vectors, or they fit neither in memory nor in the cache.
    pub fn vectors(&self, units: &[&str]) -> Result<Vec<Vec<f32>>> {
        let units: Vec<String> = units.par_iter().map(|unit| everyday(unit)).collect();
        // In an order of their own, so that no batch depends on the order of the files.
        let order = |text: &&str| (text.len(), text.to_string());
        let distinct =
            units.iter().map(String::as_str).sorted_by_cached_key(order).dedup().collect_vec();
        let cache = self.cache.as_ref().zip(self.encoder.identity());
        let cache = cache.map(|(folder, identity)| Cache::new(folder, &identity));
        let mut vectors = cache
            .as_ref()
            .map_or_else(|| vec![None; distinct.len()], |cache| cache.find(&distinct));
        let missing = vectors.iter().positions(Option::is_none).collect_vec();
        let mut width = vectors.iter().flatten().next().map(Vec::len);
        let stage = (!missing.is_empty()).then(|| Stage::new("encoding", missing.len()));
        for (number, batch) in missing.chunks(BATCH).enumerate() {
            let texts = Vec::from_iter(batch.iter().map(|&at| distinct[at]));
            let made = self.encode_whole(&texts, &mut width)?;
            if number == 0 {
                let bytes = 4 * made[0].len() * (units.len() + missing.len());
                memory::require(bytes as u64, "holding the units' vectors", "give fewer texts")?;
            }
            cache.iter().try_for_each(|cache| cache.keep(&texts, &made))?;
            for (&at, vector) in batch.iter().zip(made) {
                vectors[at] = Some(vector);
                stage.iter().for_each(|stage| stage.step(|| ()));
            }
        }
        let vector = |unit: &String| {
            let at = distinct.partition_point(|text| (text.len(), *text) < (unit.len(), unit));
            vectors[at].clone().unwrap_or_default()
        };
        Ok(units.iter().map(vector).collect())
    }

    /// Every vector must have the `width` of the first.
    fn encode_whole(&self, texts: &[&str], width: &mut Option<usize>) -> Result<Vec<Vec<f32>>> {
        let divided: Vec<Result<Vec<&str>>> =
            texts.par_iter().map(|text| self.pieces(text)).collect();
        let divided: Vec<Vec<&str>> = divided.into_iter().try_collect()?;
        let pieces = divided.concat();
        let vectors = self.encoder.encode(&pieces)?;
        let improper = |problem: String| {
            Err(Diagnostic::data(format!("the encoder gave {problem}"))
                .mend("it must give each text one vector of finite numbers, all of one length"))
        };
        if vectors.len() != pieces.len() {
            return improper(format!("{} vectors for {} texts", vectors.len(), pieces.len()));
        }
        let width = *width.get_or_insert(vectors[0].len());
        if let Some(odd) = vectors.iter().find(|vector| vector.len() != width || width == 0) {
            return improper(format!("vectors of {width} and of {} numbers", odd.len()));
        }
        if !vectors.iter().flatten().all(|value| value.is_finite()) {
            return improper("a number that is not finite".to_owned());
        }
        let mut vectors = vectors.into_iter().map(of_length_one);
        let mean = |pieces: &Vec<&str>| {
            let mut sum = vec![0.0; width];
            for (piece, vector) in pieces.iter().zip(&mut vectors) {
                let weight = piece.len().max(1) as f32;
                sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += weight * value);
            }
            of_length_one(sum)
        };
        Ok(divided.iter().map(mean).collect())
    }

    /// Halves `text`, at a space if one is near, until each piece fits.
    fn pieces<'a>(&self, text: &'a str) -> Result<Vec<&'a str>> {
        checkpoint();
        let middle = text.floor_char_boundary(text.len() / 2);
        if middle == 0 || self.encoder.fits(text)? {
            return Ok(vec![text]);
        }
        let space = text[..middle].rfind(' ').filter(|&space| space > middle / 2);
        let (first, second) = text.split_at(space.unwrap_or(middle));
        Ok([self.pieces(first)?, self.pieces(second.trim_start())?].concat())
    }
}

/// A vector of zeros stays as it is.
fn of_length_one(mut vector: Vec<f32>) -> Vec<f32> {
    let length = vector.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length > 0.0 {
        vector.iter_mut().for_each(|value| *value = (f64::from(*value) / length) as f32);
    }
    vector
}

impl Similarity for Meaning {
    fn prepare<'a>(&'a self, units: &'a [&'a str]) -> Result<Box<dyn Comparison + 'a>> {
        let vectors = self.vectors(units)?;
        let width = vectors.first().map_or(0, Vec::len);
        Ok(Box::new(Vectors { width, values: vectors.into_iter().flatten().collect() }))
    }
}

struct Vectors {
    width: usize,
    values: Vec<f32>,
}

impl Vectors {
    fn of(&self, units: Range<usize>) -> &[f32] {
        &self.values[units.start * self.width..units.end * self.width]
    }
}

impl Comparison for Vectors {
    fn between(&self, first: usize, second: usize) -> f32 {
        dot(self.of(first..first + 1), self.of(second..second + 1))
    }

    fn table(&self, rows: Range<usize>, columns: Range<usize>) -> Vec<f32> {
        let (width, mut table) = (self.width, vec![0.0; rows.len() * columns.len()]);
        let packed = Packed::of_rows(self.of(columns.clone()), width, columns.len(), width);
        packed.add_products(self.of(rows.clone()), width, rows.len(), &mut table, columns.len());
        table
    }
}
