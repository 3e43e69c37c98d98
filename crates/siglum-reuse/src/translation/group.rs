//! Units of the two texts that answer to each other.

use std::ops::Range;

/// The most units on one side of a group.
pub(super) const LARGEST: usize = 5;
/// The numbers of units on the two sides.
pub(super) const SHAPES: [[usize; 2]; 13] = [
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [3, 1],
    [1, 3],
    [3, 2],
    [2, 3],
    [4, 1],
    [1, 4],
    [3, 3],
    [5, 1],
    [1, 5],
];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Candidate {
    /// Of the source, and of the target.
    pub(super) units: [Range<usize>; 2],
    pub(super) weight: f32,
}

/// At `most` so many of the `groups`, from all parts of the text.
pub(super) fn sample(groups: &[Candidate], most: usize) -> Vec<Candidate> {
    groups.iter().step_by(groups.len().div_ceil(most).max(1)).cloned().collect()
}

/// The positions of the heaviest of the `candidates` that follow each other in both texts.
pub(super) fn heaviest_chain(candidates: &[Candidate]) -> Vec<usize> {
    let sorted = |key: fn(&Candidate) -> usize| {
        let mut order = Vec::from_iter(0..candidates.len());
        order.sort_by_key(|&at| key(&candidates[at]));
        order.into_iter().peekable()
    };
    let (starting, mut ended) = (sorted(|it| it.units[0].start), sorted(|it| it.units[0].end));
    // A Fenwick tree of the heaviest chain that ends by each target unit.
    let mut tree =
        vec![(0.0, None); 1 + candidates.iter().map(|it| it.units[1].end).max().unwrap_or(0)];
    let mut chains = vec![(0.0, None); candidates.len()];
    let heavier = |a: (f64, Option<usize>), b: (f64, _)| if b.0 > a.0 { b } else { a };
    for at in starting {
        let Candidate { units: [source, target], weight } = &candidates[at];
        while let Some(before) =
            ended.next_if(|&before| candidates[before].units[0].end <= source.start)
        {
            let mut node = candidates[before].units[1].end;
            while node < tree.len() {
                tree[node] = heavier(tree[node], (chains[before].0, Some(before)));
                node += 1 << node.trailing_zeros();
            }
        }
        let nodes = std::iter::successors(Some(target.start), |&node| {
            (node > 0).then(|| node & (node - 1))
        });
        let (before, previous) = nodes.map(|node| tree[node]).fold((0.0, None), heavier);
        chains[at] = (before + f64::from(*weight), previous);
    }
    let last = (0..chains.len()).map(|at| (chains[at].0, Some(at))).fold((0.0, None), heavier).1;
    let mut chain = Vec::from_iter(std::iter::successors(last, |&at| chains[at].1));
    chain.reverse();
    chain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_subset_in_order_is_heavier(drawn in prop::collection::vec((0..12_usize, 1..3_usize, 0..12_usize, 1..3_usize, -1..5_i8), 0..9)) {
            let mut all = Vec::from_iter(drawn.into_iter().map(|(a, m, b, n, weight)| Candidate { units: [a..a + m, b..b + n], weight: weight.into() }));
            all.sort_by_key(|it| it.units[0].start);
            let weight = |chosen: Vec<usize>| {
                let follows = |two: &[usize]| (0..2).all(|side| all[two[0]].units[side].end <= all[two[1]].units[side].start);
                chosen.windows(2).all(follows).then(|| chosen.iter().map(|&at| all[at].weight as i32).sum::<i32>())
            };
            let subsets = (0..1 << all.len()).map(|mask: usize| (0..all.len()).filter(|at| mask >> at & 1 == 1).collect());
            prop_assert_eq!(weight(heaviest_chain(&all)), subsets.filter_map(weight).max());
        }
    }
}
