//! Forward-backward: how probable each group is, over every way through the band.
//!
//! A way is a run of groups and of gaps, in which units of one text have nothing in the other.

use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::band::Band;
use super::group::{Candidate, SHAPES};
use super::tuning::{EXTEND, OPEN};

/// A less probable group is not reported.
const FAINT: f64 = -5.0;
/// A term so much smaller changes no sum that matters.
const NEGLIGIBLE: f64 = -12.0;
const NEVER: f64 = -1e30;

/// The summed weights, as logarithms, of the ways on one side of a node.
#[derive(Clone, Copy)]
struct Ways {
    all: f64,
    /// Those that border on it with a gap in the source, and in the target.
    gaps: [f64; 2],
}

/// The groups that are at all probable, with their probabilities. `score` is the evidence for a group of
/// the shape with this number that ends at these borders.
pub(super) fn probable_groups(
    band: &Band,
    score: impl Fn([usize; 2], usize) -> f32 + Sync,
) -> Vec<Candidate> {
    let start = |row: usize, column: usize, [down, across]: [usize; 2]| {
        band.node(row.checked_sub(down)?, column.checked_sub(across)?)
    };
    let of_row = |row: usize| {
        checkpoint();
        let score = &score;
        band.rows[row].clone().map(move |column| {
            std::array::from_fn(|shape| {
                start(row, column, SHAPES[shape]).map_or(0.0, |_| score([row, column], shape))
            })
        })
    };
    let mut scores: Vec<[f32; SHAPES.len()]> = vec![[0.0; SHAPES.len()]; band.nodes()];
    let mut rest = &mut scores[..];
    let rows = Vec::from_iter(band.rows.iter().filter_map(|row| rest.split_off_mut(..row.len())));
    rows.into_par_iter().enumerate().for_each(|(row, own)| {
        own.iter_mut().zip(of_row(row)).for_each(|(own, scores)| *own = scores);
    });
    let nodes = || {
        band.rows
            .iter()
            .enumerate()
            .flat_map(|(row, columns)| columns.clone().map(move |column| (row, column)))
    };
    let sweep = |nodes: &mut dyn Iterator<Item = (usize, usize)>, is_forward: bool| {
        let mut ways = vec![Ways { all: 0.0, gaps: [NEVER; 2] }; band.nodes()];
        for (row, column) in nodes.skip(1) {
            let Some(here) = band.node(row, column) else { continue };
            let beside = |step: [usize; 2]| {
                if is_forward {
                    start(row, column, step)
                } else {
                    band.node(row + step[0], column + step[1])
                }
            };
            let gaps = [0, 1].map(|side| {
                let Some(next) = beside([1 - side, side]).map(|next| ways[next]) else {
                    return NEVER;
                };
                sum([next.all + f64::from(OPEN), next.gaps[side] + f64::from(EXTEND)])
            });
            let mut terms = [NEVER; SHAPES.len() + 2];
            for (shape, &step) in SHAPES.iter().enumerate() {
                if let Some(next) = beside(step) {
                    terms[shape] = ways[next].all
                        + f64::from(scores[if is_forward { here } else { next }][shape]);
                }
            }
            terms[SHAPES.len()..].copy_from_slice(&gaps);
            ways[here] = Ways { all: sum(terms), gaps };
        }
        Vec::from_iter(ways.into_iter().map(|ways| ways.all))
    };
    let (before, after) =
        rayon::join(|| sweep(&mut nodes(), true), || sweep(&mut nodes().rev(), false));
    let mut groups = Vec::new();
    for (end, (row, column)) in
        nodes().enumerate().filter(|&(end, _)| before[end] + after[end] - after[0] > FAINT)
    {
        for (&score, [down, across]) in scores[end].iter().zip(SHAPES) {
            let Some(start) = start(row, column, [down, across]) else { continue };
            let odds = before[start] + f64::from(score) + after[end] - after[0];
            if odds > FAINT {
                groups.push(Candidate {
                    units: [row - down..row, column - across..column],
                    weight: odds.exp().min(1.0) as f32,
                });
            }
        }
    }
    groups
}

#[inline]
fn sum<const N: usize>(logarithms: [f64; N]) -> f64 {
    let greatest =
        logarithms.into_iter().fold(NEVER, |most, term| if term > most { term } else { most });
    let shares =
        logarithms.into_iter().map(|term| term - greatest).filter(|&term| term > NEGLIGIBLE);
    greatest + f64::from(shares.map(|term| (term as f32).exp()).sum::<f32>().ln())
}

#[cfg(test)]
mod tests {
    use foldhash::HashMap;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    type Weights = HashMap<([usize; 2], usize), f64>;

    /// Walks every way on from `at`, and gives their summed weight. `weight` is that of the way so far.
    fn walk(
        at: [usize; 2],
        end: [usize; 2],
        gap: Option<usize>,
        weight: f64,
        score: &dyn Fn([usize; 2], usize) -> f32,
        groups: &mut Weights,
    ) -> f64 {
        let mut total = if at == end { weight } else { 0.0 };
        let fits = |to: &[usize; 2]| to[0] <= end[0] && to[1] <= end[1];
        for side in 0..2 {
            let to = [at[0] + 1 - side, at[1] + side];
            let cost = OPEN.exp() + if gap == Some(side) { EXTEND.exp() } else { 0.0 };
            total += if fits(&to) {
                walk(to, end, Some(side), weight * f64::from(cost), score, groups)
            } else {
                0.0
            };
        }
        for (shape, step) in SHAPES.iter().enumerate() {
            let to = [at[0] + step[0], at[1] + step[1]];
            if fits(&to) {
                let through =
                    walk(to, end, None, weight * f64::from(score(to, shape)).exp(), score, groups);
                *groups.entry((to, shape)).or_default() += through;
                total += through;
            }
        }
        total
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn the_probabilities_are_those_of_all_ways(rows in 1..5_usize, columns in 1..6_usize, phase in 0.0..6.0_f32) {
            let score = |end: [usize; 2], shape: usize| 4.0 * (phase * (end[0] * 31 + end[1] * 7 + shape) as f32).sin() - 2.0;
            let mut plain = Weights::default();
            let total = walk([0, 0], [rows, columns], None, 1.0, &score, &mut plain);
            let found = probable_groups(&Band::along(&[], [rows, columns]), score);
            for ((end, shape), weight) in plain {
                let units = [0, 1].map(|side| end[side] - SHAPES[shape][side]..end[side]);
                let chance = found.iter().find(|group| group.units == units).map_or(0.0, |group| group.weight);
                let tolerance = if chance > 0.0 { 1e-3 } else { 1e-2 };
                prop_assert!((weight / total - f64::from(chance)).abs() < tolerance);
            }
        }
    }
}
