//! The best way into each column from the row before, without trying every pair of columns.

use super::continuing;
use crate::Weights;

/// Steps up to this long are all tried, in loops that use vector instructions.
const NEAR: usize = 3;

#[inline]
pub(super) fn larger<T: PartialOrd>(first: T, second: T) -> T {
    // Unlike `f64::max`, this is one instruction. No score is NaN.
    if first > second { first } else { second }
}

/// The greatest of one or more values.
pub(super) fn greatest<T: PartialOrd + Copy>(values: &[T]) -> T {
    let (eights, rest) = values.as_chunks::<8>();
    let mut lanes = [values[0]; 8];
    for eight in eights {
        lanes.iter_mut().zip(eight).for_each(|(lane, &value)| *lane = larger(*lane, value));
    }
    lanes.iter().chain(rest).copied().fold(values[0], larger)
}

pub(super) struct Sweep {
    weights: Weights,
    /// Prox for each distance.
    proximity: Vec<f64>,
    mirrored: Vec<f64>,
    from_later: Vec<f64>,
}

impl Sweep {
    pub(super) fn new(weights: Weights, columns: usize) -> Self {
        let proximity = (0..columns).map(|step| continuing(&weights, 0, step).proximity).collect();
        Self { weights, proximity, mirrored: Vec::new(), from_later: Vec::new() }
    }

    /// Sets `entering[j]` to the greatest of `opening` and every `leaving[p]` plus the step to `j`.
    pub(super) fn enter(&mut self, leaving: &[f64], opening: f64, entering: &mut [f64]) {
        // No step costs anything, so every column does at least as well as the best one leaves.
        let floor = larger(opening, greatest(leaving));
        entering.fill(floor);
        far_steps(leaving, &self.proximity, self.weights.order, entering);
        self.mirrored.clear();
        self.mirrored.extend(leaving.iter().rev());
        self.from_later.clear();
        self.from_later.resize(leaving.len(), floor);
        far_steps(&self.mirrored, &self.proximity, 0.0, &mut self.from_later);
        raise(entering, self.from_later.iter().rev(), 0.0);

        for step in 0..leaving.len().min(NEAR + 1) {
            raise(&mut entering[step..], leaving, self.proximity[step] + self.weights.order);
            if step > 0 {
                raise(entering, &leaving[step..], self.proximity[step]);
            }
        }
    }
}

#[inline]
pub(super) fn raise<'a>(best: &mut [f64], offers: impl IntoIterator<Item = &'a f64>, bonus: f64) {
    best.iter_mut().zip(offers).for_each(|(best, offer)| *best = larger(*best, offer + bonus));
}

/// Offers each column to those more than `NEAR` after it, for as long as it wins.
///
/// Prox is convex, so once an earlier column beats this one it always will. Prox also falls, so a
/// later column that leaves as well as this one takes over from it.
fn far_steps(leaving: &[f64], proximity: &[f64], bonus: f64, entering: &mut [f64]) {
    let Some(&first_step) = proximity.get(NEAR + 1) else { return };
    for from in 0..leaving.len().saturating_sub(NEAR + 1) {
        let (score, mut to) = (leaving[from] + bonus, from + NEAR + 1);
        let mut offer = score + first_step;
        while offer > entering[to] {
            entering[to] = offer;
            to += 1;
            if to == leaving.len() || leaving[to - NEAR - 1] >= leaving[from] {
                break;
            }
            offer = score + proximity[to - from];
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, weights};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn equals_trying_every_pair_of_columns(
            leaving in vec(prop_oneof![Just(f64::NEG_INFINITY), Just(0.0), -1.0..0.0, 0.0..0.05], 1..80),
            opening in -1.0..0.2,
            weights in weights(),
        ) {
            let mut entering = vec![0.0; leaving.len()];
            Sweep::new(weights, leaving.len()).enter(&leaving, opening, &mut entering);
            for (to, found) in entering.into_iter().enumerate() {
                let ways = leaving.iter().enumerate().map(|(from, score)| score + continuing(&weights, from, to).total());
                prop_assert!((found - ways.fold(opening, f64::max)).abs() < 1e-12);
            }
        }
    }
}
