//! The measure that a user can supply.

use std::ops::Range;

use siglum_core::Result;

/// How alike two units of text are, on the scale of a cosine: 1 for the same, and less for less alike.
///
/// Siglum judges from the texts at hand what is high by chance, so the scale need not be exact. A
/// function of two strings is a similarity:
///
/// ```
/// use siglum_encoder::Similarity;
///
/// let same_length = |a: &str, b: &str| f32::from(a.len() == b.len());
/// assert_eq!(same_length.prepare(&["arma", "cano"])?.between(0, 1), 1.0);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub trait Similarity: Sync {
    /// Does what is needed once for each of the `units`, which are those of all the texts.
    ///
    /// # Errors
    /// If they cannot be compared.
    fn prepare<'a>(&'a self, units: &'a [&'a str]) -> Result<Box<dyn Comparison + 'a>>;
}

/// Units that a [`Similarity`] has prepared, known by their positions.
pub trait Comparison: Sync {
    /// How alike two units are, in either order. They may be of one text. It must be finite.
    fn between(&self, first: usize, second: usize) -> f32;

    /// The same for each of `rows` with each of `columns`, row by row.
    fn table(&self, rows: Range<usize>, columns: Range<usize>) -> Vec<f32> {
        rows.flat_map(|row| columns.clone().map(move |column| self.between(row, column))).collect()
    }
}

impl<F: Fn(&str, &str) -> f32 + Sync> Similarity for F {
    fn prepare<'a>(&'a self, units: &'a [&'a str]) -> Result<Box<dyn Comparison + 'a>> {
        Ok(Box::new(Direct { function: self, units }))
    }
}

struct Direct<'a, F> {
    function: &'a F,
    units: &'a [&'a str],
}

impl<F: Fn(&str, &str) -> f32 + Sync> Comparison for Direct<'_, F> {
    fn between(&self, first: usize, second: usize) -> f32 {
        (self.function)(self.units[first], self.units[second])
    }
}
