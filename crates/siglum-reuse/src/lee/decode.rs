//! Exact Viterbi decoding of Lee's model.
//!
//! A row's state is one score for each last column. Pairs need no more, since a pair enters at one
//! column and leaves at the next; nor do skips, which leave from two or three rows back. Long
//! targets are decoded in stretches, of which only the openings are kept and the rest is computed
//! again on the way back.

use std::ops::Range;

use super::sweep::{Sweep, at_least, continuing, greatest, larger, raise};
use crate::decoding::reading::{Origin, Role, Row, Step};
use crate::texts::Columns;
use crate::tuning::LONGEST_SKIP;
use crate::{Score, Weights};

/// How many scores are held at once, unless the target is so long that more take less room.
const HELD_SCORES: usize = 1 << 22;
/// How many earlier rows a row depends on.
const HISTORY: usize = LONGEST_SKIP + 1;
/// Scores that differ by less are equal.
const ROUNDING: f64 = 1e-8;

/// The best reading of `rows` rows, whose similarities `fill` gives. Among equals it leaves a unit
/// underived, then does not skip, then takes the earliest column.
pub(crate) fn decode(
    rows: usize,
    columns: &Columns,
    weights: Weights,
    fill: impl Fn(usize, &mut Row),
) -> Vec<Step> {
    Decoder::new(rows, columns, weights, fill, stretch(rows, columns)).run()
}

fn stretch(rows: usize, columns: &Columns) -> usize {
    (HELD_SCORES / columns.len()).max((HISTORY * rows).isqrt()).min(rows).max(1)
}

/// The bytes that [`decode`] holds: a stretch, every opening, and the gains of skipping.
pub(crate) fn memory(rows: usize, columns: &Columns) -> u64 {
    let stretch = stretch(rows, columns);
    let held = (stretch + HISTORY * (1 + rows.div_ceil(stretch))) as u64;
    8 * (held * columns.len() as u64 + rows as u64 * columns.each().len() as u64)
}

/// The origin of a skipped unit: the first of its best columns in one source.
pub(super) fn best_single(row: &Row, source: Range<usize>) -> Origin {
    let cells = &row.single[source.clone()];
    let similarity = greatest(cells);
    let first = source.start + cells.iter().take_while(|&&cell| cell < similarity).count();
    Origin { first, last: first, similarity }
}

struct Decoder<'a, F> {
    rows: usize,
    columns: &'a Columns,
    weights: Weights,
    fill: F,
    stretch: usize,
    /// The first row of the stretch that is held.
    start: usize,
    /// For each row from `start - HISTORY`, the best reading that ends unskipped in each column.
    scores: Vec<f64>,
    /// The best reading of the rows before each.
    before: Vec<f64>,
    /// What each row gains if it is skipped, for each source.
    skipped: Vec<f64>,
    cells: Row,
}

impl<'a, F: Fn(usize, &mut Row)> Decoder<'a, F> {
    fn new(rows: usize, columns: &'a Columns, weights: Weights, fill: F, stretch: usize) -> Self {
        let stretch = stretch.min(rows).max(1);
        let mut scores = Vec::with_capacity((HISTORY + stretch) * columns.len());
        scores.resize(HISTORY * columns.len(), f64::NEG_INFINITY);
        Self {
            rows,
            columns,
            weights,
            fill,
            stretch,
            start: 0,
            scores,
            before: vec![0.0; rows + 1],
            skipped: vec![0.0; rows * columns.each().len()],
            cells: Row::default(),
        }
    }

    fn run(mut self) -> Vec<Step> {
        let mut openings = Vec::new();
        for start in (0..self.rows).step_by(self.stretch) {
            openings.push(self.scores[self.scores.len() - HISTORY * self.columns.len()..].to_vec());
            self.advance(start, &openings[openings.len() - 1]);
        }

        let mut steps = Vec::new();
        // The rows before `end` are still to be read; `last` is where the one before it ends.
        let (mut end, mut last) = (self.rows, None);
        while let Some(row) = end.checked_sub(1) {
            if last.is_none() && self.before[end] <= self.before[row] {
                end = row;
                continue;
            }
            if row < self.start {
                self.advance(row / self.stretch * self.stretch, &openings[row / self.stretch]);
            }
            let best = || {
                self.scores_before(end, 1)
                    .iter()
                    .take_while(|&&score| score < self.before[end])
                    .count()
            };
            let column = last.unwrap_or_else(best);
            (end, last) = self.step_back(row, column, &mut steps);
        }
        steps.reverse();
        steps
    }

    /// The scores of the row `back` rows before `row`.
    fn scores_before(&self, row: usize, back: usize) -> &[f64] {
        &self.scores[(row + HISTORY - back - self.start) * self.columns.len()..]
            [..self.columns.len()]
    }

    /// What the `skip` rows before `row` gain if they are skipped.
    fn skipping(&self, row: usize, skip: usize, source: usize) -> f64 {
        (row - skip..row).map(|row| self.skipped[row * self.columns.each().len() + source]).sum()
    }

    /// Computes the stretch that begins at `start`, from the scores of the rows just before it.
    fn advance(&mut self, start: usize, history: &[f64]) {
        let (width, weights) = (self.columns.len(), self.weights);
        self.start = start;
        self.scores.clear();
        self.scores.extend(history);
        let mut sweep = Sweep::new(weights, width);
        let (mut leaving, mut entering) = (Vec::new(), vec![0.0; width]);
        for row in start..self.rows.min(start + self.stretch) {
            (self.fill)(row, &mut self.cells);
            for (source, columns) in self.columns.each().enumerate() {
                leaving.clear();
                leaving.extend(&self.scores_before(row, 1)[columns.clone()]);
                for skip in 1..=LONGEST_SKIP.min(row) {
                    let earlier = &self.scores_before(row, skip + 1)[columns.clone()];
                    raise(&mut leaving, earlier, self.skipping(row, skip, source));
                }
                let entering = &mut entering[columns.clone()];
                sweep.enter(&leaving, self.before[row] - weights.block, entering);

                let (single, pair) =
                    (&self.cells.single[columns.clone()], &self.cells.pair[columns.start..]);
                self.skipped[row * self.columns.each().len() + source] =
                    weights.gain(greatest(single));
                self.scores.push(entering[0] + weights.gain(single[0]));
                let alone = entering[1..]
                    .iter()
                    .zip(&single[1..])
                    .map(|(way, &cell)| way + weights.gain(cell));
                let paired = entering.iter().zip(pair).map(|(way, &cell)| way + weights.gain(cell));
                self.scores.extend(alone.zip(paired).map(|(alone, paired)| larger(alone, paired)));
            }
            self.before[row + 1] =
                larger(self.before[row], greatest(self.scores_before(row + 1, 1)));
        }
    }

    /// The best way into the column `first`, if it scores about `needed`: its score and, unless it
    /// opens a block, the rows that it skips and the column that it comes from.
    fn way_into(&self, row: usize, first: usize, needed: f64) -> (f64, Option<(usize, usize)>) {
        let (weights, source) = (self.weights, self.columns.source(first));
        let (mut best, mut way) = (self.before[row] - weights.block, None);
        for skip in 0..=LONGEST_SKIP.min(row) {
            let (earlier, skipping) =
                (self.scores_before(row, skip + 1), self.skipping(row, skip, source));
            let least = needed - skipping - weights.proximity - weights.order - ROUNDING;
            let columns = self.columns.of(source);
            for from in at_least(&earlier[columns.clone()], least).map(|at| columns.start + at) {
                let score = earlier[from] + skipping + continuing(&weights, from, first).total();
                // A run of derived units is one block, even where blocks cost nothing.
                if score > best + ROUNDING || (way.is_none() && skip == 0 && score >= best) {
                    (best, way) = (score, Some((skip, from)));
                }
            }
        }
        (best, way)
    }

    /// Records the step of `row` that ends in `last`, and any skipped just before it. Returns how
    /// many rows are left and, if the block goes on, the column in which they end.
    fn step_back(
        &mut self,
        row: usize,
        last: usize,
        steps: &mut Vec<Step>,
    ) -> (usize, Option<usize>) {
        let (weights, source) = (self.weights, self.columns.source(last));
        let columns = self.columns.of(source);
        (self.fill)(row, &mut self.cells);
        let alone = Origin { first: last, last, similarity: self.cells.single[last] };
        let paired = (last > columns.start).then(|| Origin {
            first: last - 1,
            last,
            similarity: self.cells.pair[last - 1],
        });
        let reached = self.scores_before(row + 1, 1)[last];
        let (mut best, mut origin, mut way) = (f64::NEG_INFINITY, alone, None);
        for tried in [alone].into_iter().chain(paired) {
            let gain = weights.gain(tried.similarity);
            let (score, found) = self.way_into(row, tried.first, reached - gain);
            if score + gain > best + ROUNDING {
                (best, origin, way) = (score + gain, tried, found);
            }
        }

        let mut record = |row, origin: Origin, score, role| {
            let score = Score { similarity: weights.gain(origin.similarity), ..score };
            steps.push(Step { row, origin, score, role });
        };
        let (score, role) = match way {
            Some((_, from)) => (continuing(&weights, from, origin.first), Role::Continues),
            None => (Score { block: 0.0 - weights.block, ..Score::default() }, Role::Opens),
        };
        record(row, origin, score, role);
        let Some((skip, from)) = way else { return (row, None) };
        for skipped in (row - skip..row).rev() {
            (self.fill)(skipped, &mut self.cells);
            let origin = best_single(&self.cells, columns.clone());
            record(skipped, origin, Score::default(), Role::Skipped);
        }
        (row - skip, Some(from))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, table, weights};

    /// Tries every reading. `block` holds the open block's last column and the skips since.
    fn brute_force(
        rows: &[Row],
        columns: &Columns,
        weights: &Weights,
        block: Option<(usize, usize)>,
    ) -> f64 {
        let may_close = block.is_none_or(|(_, skips)| skips == 0);
        let Some((row, rest)) = rows.split_first() else {
            return if may_close { 0.0 } else { f64::NEG_INFINITY };
        };
        let then = |block| brute_force(rest, columns, weights, block);
        let mut best = if may_close { then(None) } else { f64::NEG_INFINITY };
        if let Some((last, skips @ 0..2)) = block {
            let cosine = row.single[columns.around(last)].iter().copied().fold(0.0, f32::max);
            best = best.max(f64::from(cosine) - weights.threshold + then(Some((last, skips + 1))));
        }
        for origin in Origin::all(row, columns) {
            let way = match block {
                Some((last, _)) if columns.source(last) == columns.source(origin.first) => {
                    let step = origin.first as f64 - last as f64;
                    weights.proximity / step.abs().max(1.0) + weights.order * f64::from(step >= 0.0)
                }
                _ if may_close => -weights.block,
                _ => continue,
            };
            best = best.max(
                way + f64::from(origin.similarity) - weights.threshold
                    + then(Some((origin.last, 0))),
            );
        }
        best
    }

    fn decoded(rows: &[Row], columns: &Columns, weights: Weights, stretch: usize) -> Vec<Step> {
        Decoder::new(
            rows.len(),
            columns,
            weights,
            |row, cells: &mut Row| cells.clone_from(&rows[row]),
            stretch,
        )
        .run()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn finds_the_best_of_all_readings((columns, rows) in table(5, 4), weights in weights()) {
            let steps = decoded(&rows, &columns, weights, usize::MAX);
            let score: f64 = steps.iter().map(|step| step.score.total()).sum();
            prop_assert!((score - brute_force(&rows, &columns, &weights, None)).abs() < 1e-7);
            for pair in steps.windows(2) {
                let same_source = columns.source(pair[0].origin.first) == columns.source(pair[1].origin.first);
                prop_assert_eq!(pair[1].role != Role::Opens, same_source && pair[0].row + 1 == pair[1].row);
            }
        }

        #[test]
        fn stretches_do_not_change_the_reading((columns, rows) in table(24, 16), weights in weights(), stretch in 1..6_usize) {
            let origins = |stretch| -> Vec<_> {
                decoded(&rows, &columns, weights, stretch).iter().map(|step| (step.row, step.origin, step.role)).collect()
            };
            prop_assert_eq!(origins(stretch), origins(usize::MAX));
        }
    }
}
