//! Witnesses that one place in the tree does not explain.

use itertools::izip;

use super::parsimony::{Sets, Tree, best_edge, joined};

/// A second source accounts for so many readings, and this share of those in which the two differ.
const FEWEST_READINGS: usize = 6;
const LEAST_SHARE: f64 = 0.25;

/// The witnesses nearest to a leaf's two sources, and how many of its readings follow each.
pub(super) fn sources(
    tree: &Tree,
    leaf: usize,
    leaves: &[Sets],
    weights: &[u16],
) -> Option<([usize; 2], [usize; 2])> {
    let mut rest = tree.clone();
    let (near, _) = rest.prune(tree.neighbours[leaf][0], leaf);
    let (sides, own) = (rest.sides(rest.leaf_from(near, leaves.len()), leaves), &leaves[leaf]);
    let states =
        |(node, parent): (usize, usize)| joined(sides.of(node, parent), sides.of(parent, node));
    let (first, _) = best_edge(&sides, own, weights);
    let firsts = states(first);
    let follow = |second: &Sets| {
        izip!(own, &firsts, second).fold([0, 0], |[a, b], (own, first, second)| {
            let fits = [first, second].map(|source| own & source != 0);
            [a + usize::from(fits == [true, false]), b + usize::from(fits == [false, true])]
        })
    };
    let is_source = |[first, second]: [usize; 2]| {
        first.min(second) >= FEWEST_READINGS
            && second as f64 >= LEAST_SHARE * (first + second) as f64
    };
    let others = sides
        .edges
        .iter()
        .map(|&edge| (follow(&states(edge)), edge))
        .filter(|(counts, _)| is_source(*counts));
    let (counts, second) =
        others.min_by_key(|&([first, second], _)| (std::cmp::Reverse(second), first))?;
    let nearest = |source: &Sets, not: Option<usize>| {
        let distance = |other: &Sets| {
            other
                .iter()
                .zip(source)
                .filter(|&(&set, own)| set == u16::MAX || set & own == 0)
                .count()
        };
        (0..leaves.len())
            .filter(|&it| it != leaf && Some(it) != not)
            .min_by_key(|&it| distance(&leaves[it]))
    };
    let witness = |(a, b): (usize, usize), not: Option<usize>| {
        let own = Some(a.min(b)).filter(|&end| end < leaves.len() && Some(end) != not);
        own.or_else(|| nearest(&states((a, b)), not))
    };
    let one = witness(first, None)?;
    Some(([one, witness(second, Some(one))?], counts))
}
