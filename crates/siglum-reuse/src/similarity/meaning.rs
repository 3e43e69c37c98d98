//! A user's similarity on the scale of the built-in one, so that one model reads both.

use std::ops::Range;

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::checkpoint;
use siglum_encoder::{Neighbours, Similarity, allow_units};

use crate::decoding::reading::Origin;
use crate::texts::Texts;
use crate::tuning::{NEARBY, SHARPNESS};

/// How many of its nearest columns each row is weighed with, and how many of them lead the rows nearby.
const NEAREST: usize = 6;
const LEADING: usize = 2;
/// The surprise at which a link inside a block begins to pay, and the default's threshold, which answers to it.
const PAYS_FROM: f32 = 4.5;
const THRESHOLD: f32 = 0.18;
/// The surprise that a second source unit must add.
const SECOND_UNIT: f32 = 1.5;

/// What a similarity says of the likely origins of each row.
#[derive(Default)]
pub(crate) struct Raised {
    /// For each row from the first that is aligned, in order.
    pub(crate) origins: Vec<Vec<Origin>>,
    /// For each such row, the columns that it was weighed with, and their similarities as given.
    given: Vec<Vec<(usize, f32)>>,
    first_row: usize,
}

impl Raised {
    pub(crate) fn new(
        texts: &Texts<'_>,
        rows: Range<usize>,
        similarity: &dyn Similarity,
    ) -> Result<Self> {
        let (units, columns) = (texts.wording(rows.clone()), &texts.columns);
        allow_units(units.len())?;
        let comparison = similarity.prepare(&units)?;
        let spans = [0..columns.len(), columns.len()..units.len()];
        let sides = spans.each_ref().map(std::slice::from_ref);
        let neighbours =
            Neighbours::find(&*comparison, &units, sides, |side, _, _| spans[1 - side].clone())?;
        let of_row = |row: usize| {
            checkpoint();
            let unit = columns.len() + row;
            let mut likely = Vec::from_iter(neighbours.of(1, unit).take(NEAREST));
            for other in row.saturating_sub(NEARBY)..rows.len().min(row + NEARBY + 1) {
                let (back, on) = (other.saturating_sub(row) + 1, row.saturating_sub(other) + 1);
                likely.extend(
                    neighbours
                        .of(1, columns.len() + other)
                        .take(LEADING)
                        .flat_map(|column| columns.near(column, back, on)),
                );
            }
            likely.sort_unstable();
            likely.dedup();
            let mut found = Vec::new();
            let mut add = |first, last, surprise: f32| {
                let similarity = THRESHOLD + (surprise - PAYS_FROM) / SHARPNESS as f32;
                found.extend((similarity > 0.0).then_some(Origin {
                    first,
                    last,
                    similarity: similarity.min(1.0),
                }));
            };
            let values =
                Vec::from_iter(likely.iter().map(|&column| comparison.between(column, unit)));
            for (at, (&column, &value)) in likely.iter().zip(&values).enumerate() {
                add(column, column, neighbours.surprise_at(value, [column, unit]));
                if likely.get(at + 1) == Some(&(column + 1))
                    && columns.around(column).contains(&(column + 1))
                {
                    // The cosine with the sum of the two.
                    let joined = (value + values[at + 1])
                        / (2.0 + 2.0 * comparison.between(column, column + 1).max(0.0)).sqrt();
                    let [a, b] = [column, column + 1]
                        .map(|column| neighbours.surprise_at(joined, [column, unit]));
                    add(column, column + 1, a.min(b) - SECOND_UNIT);
                }
            }
            (found, likely.into_iter().zip(values).collect())
        };
        let (origins, given) = (0..rows.len()).into_par_iter().map(of_row).unzip();
        Ok(Self { origins, given, first_row: rows.start })
    }

    /// None if the row is not aligned, or there is no similarity.
    pub(crate) fn of(&self, row: usize) -> &[Origin] {
        row.checked_sub(self.first_row)
            .and_then(|row| self.origins.get(row))
            .map_or(&[], Vec::as_slice)
    }

    /// The similarity of a row and a column as it was given, if they were weighed.
    pub(crate) fn given(&self, row: usize, column: usize) -> Option<f32> {
        let given = self.given.get(row.checked_sub(self.first_row)?)?;
        given.iter().find(|(own, _)| *own == column).map(|&(_, similarity)| similarity)
    }
}
