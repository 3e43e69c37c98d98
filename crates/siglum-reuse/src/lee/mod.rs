//! The model of Lee (2007), as far as the paper gives it and as reconstructed where it does not.
//!
//! A block is a run of derived units with one source text. Inside it, a unit earns
//! `Prox / max(1, |d|)`, and `Order` if `d ≥ 0`, where `d` runs from the previous origin's last
//! column to this one's first. Up to two units in a row may be skipped: each takes its best single
//! column in that source, and earns neither.

mod decode;
mod sweep;

use std::ops::Range;

use rayon::prelude::*;
use siglum_core::{Diagnostic, Result};

use decode::best_single;
pub(crate) use decode::{decode, memory};
use sweep::continuing;

use crate::Weights;
use crate::decoding::confidence::Transitions;
use crate::decoding::reading::{Best, Origin, Role, Row, Step};
use crate::similarity::space::Space;
use crate::texts::Columns;
use crate::tuning::{LONGEST_SKIP, NEGLIGIBLE, PLAUSIBLE, SHARPNESS};

/// Refuses so many sources that a score for each, in each row, might not fit in memory.
pub(crate) fn allow_sources(found: usize) -> Result<()> {
    const LIMIT: usize = 200;
    let problem = format!("Lee's model takes at most {LIMIT} sources, not {found}");
    if found > LIMIT {
        Err(Diagnostic::data(problem).mend("use the default method"))
    } else {
        Ok(())
    }
}

/// Lee's transitions, for summing over the readings near the best.
pub(crate) struct Plausible<'a> {
    columns: &'a Columns,
    weights: Weights,
    pub(crate) origins: Vec<Vec<Origin>>,
    /// What each row gains if it is skipped, for each source.
    skipped: Vec<Vec<f64>>,
}

impl<'a> Plausible<'a> {
    pub(crate) fn new(
        space: &'a Space,
        rows: Range<usize>,
        weights: Weights,
        steps: &[Step],
    ) -> Self {
        let columns = &space.columns;
        let of_row = |cells: &mut Row, row: usize| {
            space.fill(rows.start + row, cells);
            let nearby = &steps[steps.partition_point(|step| step.row + 1 < row)..];
            let nearby = &nearby[..nearby.partition_point(|step| step.row <= row + 1)];
            let mut origins = Vec::new();
            for step in nearby.iter().filter(|step| step.role != Role::Skipped) {
                let around = columns.near(step.origin.first, 1, step.origin.columns().count());
                Origin::within(cells, around).for_each(|origin| origin.join(&mut origins));
            }
            let mut best = Best::<_, _, PLAUSIBLE>::new();
            for source in columns.each() {
                let pairs = source.start..source.end - 1;
                for (cells, firsts, extent) in [(&cells.single, source, 0), (&cells.pair, pairs, 1)]
                {
                    for (first, &similarity) in firsts.clone().zip(&cells[firsts]) {
                        best.offer(similarity, Origin { first, last: first + extent, similarity });
                    }
                }
            }
            best.0.into_iter().for_each(|(_, origin)| origin.join(&mut origins));
            let skipped =
                columns.each().map(|source| weights.gain(best_single(cells, source).similarity));
            (origins, skipped.collect())
        };
        let (origins, skipped) =
            (0..rows.len()).into_par_iter().map_init(Row::default, of_row).unzip();
        Self { columns, weights, origins, skipped }
    }
}

impl Transitions for Plausible<'_> {
    const LONGEST_GAP: usize = LONGEST_SKIP;

    fn opening(&self) -> f64 {
        -self.weights.block
    }

    fn ceiling(&self) -> f64 {
        let skips = LONGEST_SKIP as f64 * self.weights.gain(1.0).max(0.0);
        self.weights.proximity + self.weights.order + skips
    }

    fn reach(&self, last: usize) -> Range<usize> {
        self.columns.around(last)
    }

    fn continuing(&self, row: usize, gap: usize, last: usize, first: usize) -> f64 {
        let score = continuing(&self.weights, last, first).total();
        if gap > 0 {
            let source = self.columns.source(last);
            return score
                + self.skipped[row - gap..row].iter().map(|gains| gains[source]).sum::<f64>();
        }
        // Here no block opens right after another from the same source, so that weight is taken off.
        match SHARPNESS * (self.opening() - score) {
            ..NEGLIGIBLE => score,
            opening => score + (-opening.exp()).ln_1p() / SHARPNESS,
        }
    }
}
