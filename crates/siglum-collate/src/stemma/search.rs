//! The search for the tree, in which a reading that arises often counts for little.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::parsimony::{Sets, Tree};
use crate::characters::{Character, UNKNOWN};

/// The weight of a variation that fits the tree.
pub(super) const FULL: f64 = 16.0;
const REWEIGHINGS: usize = 2;
const MOST_STARTS: usize = 8;
/// Starts are tried while the witnesses squared times the patterns stay below this.
const AFFORDABLE: usize = 1 << 26;

pub(super) fn sets(states: impl Iterator<Item = u8>) -> Sets {
    states.map(|state| if state == UNKNOWN { u16::MAX } else { 1 << state }).collect()
}

/// The weight of a variation that takes so many `changes`.
pub(super) fn weight(states: &[u8], changes: u32) -> u16 {
    let fewest = states.iter().filter(|&&state| state != UNKNOWN).unique().count() as u32 - 1;
    (FULL / f64::from(1 + changes.saturating_sub(fewest))).ceil() as u16
}

pub(super) fn best_tree(characters: &[Character], witnesses: usize) -> Tree {
    // Only what two witnesses share against two others can favour a tree.
    let divides = |states: &&Vec<u8>| {
        states.iter().filter(|&&it| it != UNKNOWN).duplicates().nth(1).is_some()
    };
    let mut patterns = BTreeMap::<_, u32>::new();
    characters
        .iter()
        .map(|it| &it.states)
        .filter(divides)
        .for_each(|it| *patterns.entry(it).or_default() += 1);
    let leaves = Vec::from_iter(
        (0..witnesses).map(|witness| sets(patterns.keys().map(|states| states[witness]))),
    );
    let scaled =
        |weight: u16, count: u32| u16::try_from(u32::from(weight) * count).unwrap_or(u16::MAX);
    let weights = |tree: &Tree| {
        let all = patterns.iter().zip(tree.changes(&leaves));
        Vec::from_iter(
            all.map(|((states, &count), changes)| scaled(weight(states, changes), count)),
        )
    };
    let known = |witness: usize| {
        std::cmp::Reverse(leaves[witness].iter().filter(|&&set| set != u16::MAX).count())
    };
    let equal = Vec::from_iter(patterns.values().map(|&count| scaled(1, count)));
    let start = |number: usize| {
        // The fullest witnesses go first, or in the later starts any.
        let mut order = Vec::from_iter((0..witnesses).sorted_by_key(|&witness| known(witness)));
        order.rotate_left(number * witnesses / MOST_STARTS);
        let mut tree = Tree::grown(&order, &leaves, &equal);
        for _ in 0..REWEIGHINGS {
            tree.improve(&leaves, &weights(&tree));
        }
        // The reweighing lowers this sum, which grows ever less with a variation's changes.
        let changes = patterns.values().zip(tree.changes(&leaves));
        (
            changes
                .map(|(&count, changes)| f64::from(count) * f64::from(changes).ln())
                .sum::<f64>(),
            tree,
        )
    };
    let starts = (AFFORDABLE / (1 + witnesses * witnesses * patterns.len())).clamp(1, MOST_STARTS);
    let trees = Vec::from_par_iter((0..starts).into_par_iter().map(start));
    let best = trees.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(|| start(0).1, |(_, tree)| tree)
}
